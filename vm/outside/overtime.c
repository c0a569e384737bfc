/* Ends a slice that has taken too long. Ticks are a fair measure of bytecodes, but not of natives
 * or of big arrays: a loop over those could keep timers and the debugger waiting for seconds. */
#include "overtime.h"

#include "system.h"
#include "vitro/journal.h"
#include "vitro/thread.h"

/* About ten times what a slice of bytecodes takes. */
enum { LONGEST_SLICE = 5 * NANOSECONDS_PER_MILLISECOND };

static int64_t deadline;

/* The coarse clock costs next to nothing to read. */
static int64_t rough_time(void) {
    return clock_read(CLOCK_MONOTONIC_COARSE);
}

void overtime_begin_slice(void) {
    deadline = rough_time() + LONGEST_SLICE;
}

static bool is_overtime(void) {
    if (journal_mode == JOURNAL_REPLAYING) return journal_take_mishap(ENTRY_OVERTIME, 0);
    if (LIKELY(rough_time() < deadline) || journal_mode == JOURNAL_SCRATCH) return false;
    journal_put_mishap(ENTRY_OVERTIME, 0);
    overtime_begin_slice();
    return true;
}

void outside_check_overtime(Thread *thread) {
    if (is_overtime()) thread_give_up_slice(thread);
}
