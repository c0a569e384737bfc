/* Makes a replay overflow the stack exactly where the recorded run did, whatever its frames'
 * size. */
#include "vitro/heap/heap.h"
#include "vitro/outside/tuning.h"
#include "vitro/thread/thread.h"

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
