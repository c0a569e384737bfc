/* Stack overflows, which a replay has where they were recorded, however big its frames are. */
#include "vitro/heap.h"
#include "vitro/thread.h"
#include "vitro/tuning.h"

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
static bool replay_overflow(void) {
    uint64_t place[2];
    if (journal_peek() != ENTRY_OVERFLOW) return false;
    journal_peek_numbers(place, COUNT_OF(place));
    if (place[0] != scheduler_ticks() || place[1] != heap_next_number()) return false;
    journal_take(ENTRY_OVERFLOW);
    journal_get_number();
    journal_get_number();
    return true;
}

bool tuning_settle_overflow(bool is_full) {
    if (journal_mode == JOURNAL_REPLAYING) {
        if (replay_overflow()) return true;
        if (is_full) refuse_own_overflow();
        return false;
    }
    if (journal_mode == JOURNAL_RECORDING) {
        journal_begin(ENTRY_OVERFLOW);
        journal_put_number(scheduler_ticks());
        journal_put_number(heap_next_number());
    }
    return true;
}
