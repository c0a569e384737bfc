/* Stack overflows, which a replay has where they were recorded, however big its frames are. */
#include "vitro/heap/heap.h"
#include "vitro/outside/tuning.h"
#include "vitro/thread/thread.h"

/* So the frames of the release that replays may be this many times as big. */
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

/* C code may look many times within a tick, so the count of objects narrows the place down. */
bool tuning_settle_overflow(bool is_full) {
    if (journal_mode == JOURNAL_REPLAYING) {
        if (journal_take_rare_failure(ENTRY_OVERFLOW, heap_next_number())) return true;
        if (is_full) refuse_own_overflow();
        return false;
    }
    journal_put_rare_failure(ENTRY_OVERFLOW, heap_next_number());
    return true;
}
