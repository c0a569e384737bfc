/* Notices that a seeded run cannot go on: threads wait for each other's locks, all wait for a
 * wake-up that cannot come, or the run is endless. It says so, and ends the run. */
#include "schedule.h"

#include "../trials/trials.h"
#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/monitor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Daemons with periodic timers, such as the JDK's cleaner, never all wait for good. So the program
 * counts as stuck once only daemons have run for so many timers, and for so long. */
enum { MOST_IDLE_JUMPS = 200, MOST_SHOWN_THREADS = 12 };
#define LONGEST_IDLE_TIME (INT64_C(3600) * NANOSECONDS_PER_SECOND)

typedef struct Standstill {
    bool is_over;
    uint32_t idle_jumps;
    int64_t idle_since;
    uint32_t running_tests;
} Standstill;

static WORLD_STATE(Standstill, standstill);

/* ---- Reports ---- */

static void append_holder(Buffer *text, const Thread *thread) {
    const Thread *holder = java_thread_blocker(thread, true);
    if (!holder) return;
    buffer_format(text, ", which ");
    append_quoted_thread(text, holder);
    buffer_format(text, " holds");
}

static void append_wait(Buffer *text, const Thread *thread) {
    const Object *blocker = java_thread_park_blocker(thread);
    if (thread->awaited) {
        buffer_format(text, thread->state == THREAD_BLOCKED ? " wants " : " waits on ");
        append_lock(text, thread->awaited);
    } else if (blocker) {
        buffer_format(text, java_thread_blocker(thread, true) ? " wants " : " is parked for ");
        append_lock(text, blocker);
    } else if (thread->state == THREAD_IN_NATIVE) {
        buffer_format(text, " waits for another thread to initialise a class");
    } else {
        buffer_format(text, thread_is_runnable(thread) ? " runs" : " waits");
    }
    append_holder(text, thread);
}

static void append_thread(Buffer *text, const Thread *thread) {
    append_quoted_thread(text, thread);
    append_wait(text, thread);
    const char *separator = ", and holds ";
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        if (thread->locks[i].is_recursive) continue;
        buffer_format(text, "%s", separator);
        append_lock(text, thread->locks[i].object);
        separator = ", ";
    }
    buffer_format(text, "\n");
    append_stack(text, thread);
}

/* An idle daemon, such as a pool's worker, is none of the program's trouble. */
static bool is_worth_showing(const Thread *thread) {
    if (!thread->object || !frame_top(thread) || runner_of(thread)->is_of_tool) return false;
    return !java_thread_is_daemon(thread) || origin_of(thread).program;
}

static void append_program_threads(Buffer *text) {
    uint32_t count = 0;
    for (const Thread *thread = NULL; (thread = thread_next_of_all(thread));) {
        if (is_worth_showing(thread) && ++count <= MOST_SHOWN_THREADS) append_thread(text, thread);
    }
    if (count > MOST_SHOWN_THREADS) {
        buffer_format(text, "and %" PRIu32 " more threads\n", count - MOST_SHOWN_THREADS);
    }
}

/* ---- Ending the run ---- */

static void exit_between_slices(__attribute__((unused)) uv_idle_t *idle) {
    outside_exit(EXIT_FAILURE);
}

/* A replay finds the exit in its journal. A debugger's user will want to look around instead. */
static void give_up(ResultKind kind, const char *signature, Buffer *report) {
    static uv_idle_t exit_handle;
    standstill->is_over = true;
    if (trial_is_running()) {
        trial_fail(kind, signature, report->data);
    } else {
        outside_print(STDERR_FILENO, "vitro: %s", report->data);
    }
    buffer_clear(report);
    if (!journal_is_live() || options.jdwp) return;
    uv_idle_init(loop_handle(), &exit_handle);
    uv_idle_start(&exit_handle, exit_between_slices);
}

bool append_deadlocks(Buffer *text) {
    List cycles = {0};
    java_threads_find_deadlocks(&cycles, true);
    buffer_format(text, "deadlock: these threads wait for each other's locks\n");
    size_t length = text->length;
    for (uint32_t first = 0, end = 0; first < cycles.count; first = ++end) {
        bool is_timed = false;
        for (; cycles.items[end]; end++)
            is_timed |= ((const Thread *)cycles.items[end])->is_timed;
        for (uint32_t i = first; i < end && !is_timed; i++)
            append_thread(text, cycles.items[i]);
    }
    list_clear(&cycles);
    return text->length > length;
}

static bool report_deadlock(void) {
    Buffer report = {0};
    if (!append_deadlocks(&report)) {
        buffer_clear(&report);
        return false;
    }
    outcomes_look_for_deadlocks();
    give_up(RESULT_FAILED, "deadlock", &report);
    return true;
}

static bool all_wait_for_classes(void) {
    uint32_t count = 0;
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread))
        count += is_worth_showing(thread) && thread->state == THREAD_IN_NATIVE;
    return count > 1;
}

static void report_standstill(const Thread *last) {
    if (report_deadlock()) return;
    const char *cause = all_wait_for_classes() ? "deadlock" : "lost wake-up";
    Buffer report = {0};
    buffer_format(&report, "%s: all threads wait, and nothing can wake them\n", cause);
    append_program_threads(&report);
    recorder_add_mark(
        &(Mark){.kind = MARK_DEADLOCK, .thread = last->number, .message = report.data});
    give_up(RESULT_FAILED, cause, &report);
}

/* ---- Looking ---- */

/* Nothing can break a cycle of monitors. One of other locks may yet be interrupted. */
static bool closes_monitor_cycle(const Thread *thread) {
    const Thread *member = thread;
    for (uint32_t left = scheduler_thread_counts().live; member && left > 0; left--) {
        member = java_thread_blocker(member, false);
        if (member == thread) return true;
    }
    return false;
}

/* The first thread also waits for the launcher, and then it has no frames. */
static bool waits_for_outside(const Thread *thread) {
    if (thread->state != THREAD_IN_NATIVE) return false;
    const Frame *frame = frame_top(thread);
    if (!frame) return thread->number == 1 && !java_thread_awaits_last(thread);
    if (!frame->method->foreign && frame->method->name != SYMBOL("linkToNative")) return false;
    /* A build tool listens to its build all the time, but says nothing that a test waits for. */
    return !runner_of(thread)->is_of_tool || !(standstill->running_tests || trial_is_copy());
}

static bool outside_may_act(void) {
    if (thread_next_runnable(NULL)) return true;
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (waits_for_outside(thread)) return true;
    }
    return false;
}

static bool has_been_idle_for_good(void) {
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (thread->is_timed && thread->object && !java_thread_is_daemon(thread) &&
            !runner_of(thread)->is_of_tool) {
            standstill->idle_jumps = 0;
        }
    }
    if (standstill->idle_jumps++ == 0) standstill->idle_since = clock_monotonic_time();
    return standstill->idle_jumps > MOST_IDLE_JUMPS &&
           clock_monotonic_time() - standstill->idle_since > LONGEST_IDLE_TIME;
}

void standstill_check(Thread *thread) {
    bool may_report = !standstill->is_over && !journal_is_scratch();
    if (thread->object && !java_thread_is_daemon(thread)) standstill->idle_jumps = 0;
    if (may_report && closes_monitor_cycle(thread) && report_deadlock()) return;
    if (next_candidate(NULL) || standstill->is_over) return;
    if (outside_may_act()) {
        clock_wait_for_outside();
    } else if ((has_been_idle_for_good() || !clock_jump()) && may_report) {
        report_standstill(thread);
    }
    standstill_check_progress();
}

void standstill_check_progress(void) {
    uint64_t limit = schedule_settings()->tick_limit;
    if (!limit || schedule_ticks() < limit || standstill->is_over) return;
    if (journal_is_scratch() || report_deadlock()) return;
    Buffer report = {0};
    buffer_format(&report, "endless run: it has taken far longer than under other schedules\n");
    append_program_threads(&report);
    give_up(RESULT_ENDLESS, "endless", &report);
}

static void count_tests(const Mark *mark) {
    if (mark->kind == MARK_TEST_STARTED) standstill->running_tests++;
    if (mark->kind >= MARK_TEST_PASSED && mark->kind <= MARK_TEST_SKIPPED &&
        standstill->running_tests > 0) {
        standstill->running_tests--;
    }
}

void standstill_create(void) {
    outcomes_watch(count_tests);
}
