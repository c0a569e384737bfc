/* Ends a slice that has taken too long. Ticks are a fair measure of bytecodes, but a native call or
 * a big array counts as few ticks and can take milliseconds. Without this check, a loop of those
 * could keep timers and the debugger waiting for seconds. */
#include "slice_timeout.h"

#include "system.h"
#include "vitro/outside/journal.h"
#include "vitro/thread/policy.h"

/* About ten times what a slice of bytecodes takes. */
enum { LONGEST_SLICE = 5 * NANOSECONDS_PER_MILLISECOND };

static int64_t deadline;

/* The coarse clock costs next to nothing to read. */
static int64_t rough_time(void) {
    return clock_read(CLOCK_MONOTONIC_COARSE);
}

void slice_timeout_restart(void) {
    deadline = rough_time() + LONGEST_SLICE;
}

static bool has_timed_out(void) {
    if (journal_mode == JOURNAL_REPLAYING) return journal_take_rare_failure(ENTRY_SLICE_TIMEOUT, 0);
    if (LIKELY(rough_time() < deadline) || journal_mode == JOURNAL_SCRATCH) return false;
    journal_put_rare_failure(ENTRY_SLICE_TIMEOUT, 0);
    slice_timeout_restart();
    return true;
}

void outside_check_slice_timeout(Thread *thread) {
    /* A seeded run depends on no clock. */
    if (!scheduling_policy && has_timed_out()) thread_give_up_slice(thread);
}
