/* Makes a replay overflow the stack exactly where the recorded run did, whatever its frames'
 * size. */
#include "vitro/outside/tuning.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"
#include "vitro/thread/upcalls.h"

/* A file's replay gets this many times the recorded stack, in case its release has bigger
 * frames. */
enum { REPLAY_STACK_FACTOR = 2 };

size_t tuning_stack_size(size_t size) {
    return options.replay_file ? size * REPLAY_STACK_FACTOR : size;
}

static void refuse_own_overflow(void) {
    if (tuning_follows_file()) journal_diverged("a stack overflows, and the recorded one did not");
}

void tuning_note_overflow(void) {
    refuse_own_overflow();
    landmark_record((Landmark){scheduler_ticks(), LANDMARK_OVERFLOW, 0});
}

/* A call takes a tick. So a trap at the tick of a recorded overflow stops the interpreter just
 * before the call that overflowed. */
uint64_t outside_next_trap(uint64_t now) {
    if (LIKELY(!tuning_follows_file())) return UINT64_MAX;
    uint64_t tick = landmark_next(TRAIL_STACK).position;
    if (tick < now) journal_diverged("it has missed a stack overflow");
    return tick;
}

void tuning_pass_overflow(Thread *thread) {
    landmark_pass(TRAIL_STACK);
    thread_leave_trap(thread);
}

/* C code may check the stack many times in one tick, so the allocation count tells the checks
 * apart. */
bool tuning_settle_overflow(bool is_full) {
    if (journal_mode == JOURNAL_REPLAYING) {
        if (journal_take_rare_failure(ENTRY_OVERFLOW, heap_next_number())) return true;
        if (is_full) refuse_own_overflow();
        return false;
    }
    journal_put_rare_failure(ENTRY_OVERFLOW, heap_next_number());
    return true;
}
