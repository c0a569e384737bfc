#include "replay.h"

#include "expression/isolation.h"
#include "request.h"
#include "rows.h"
#include "scope.h"
#include "vitro/ask/ask.h"
#include "vitro/exec/probes.h"
#include "vitro/history/revisit.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"
#include "vitro/recording/mark.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FLUSH_INTERVAL = 50 * NANOSECONDS_PER_MILLISECOND,
    PROGRESS_DELAY = NANOSECONDS_PER_SECOND,
    /* Each step of `why` replays about one gap between checkpoints. */
    CHECKPOINTS = 24,
    SMALLEST_GAP_TICKS = 2 * 1000 * 1000, /* replaying so many costs as much as a checkpoint */
    APPROACH_FACTOR = 16,
    STARTUP_TICKS = 1,
};

static Observer current;
static bool is_stopped;
static void (*finish_at_end)(void);
static const Survey *current_survey;

static uint64_t checkpoint_gap; /* in ticks; 0 while none are taken */
static uint64_t next_checkpoint = UINT64_MAX;

static uint64_t start_time;
static uint64_t flush_time;

uint64_t name_now(const Thread *thread, Progress progress) {
    return moment_name(scheduler_ticks(), thread, progress);
}

void replay_observe(const Observer *observer) {
    current = observer ? *observer : (Observer){0};
    probes_replan_all();
}

/* ---- Progress ---- */

/* 0 for format 1, which has no marks. */
static uint64_t recorded_ticks(void) {
    static uint64_t ticks;
    Bytes marks = ticks ? (Bytes){0} : replay_marks();
    for (Mark mark; mark_take(&marks, &mark);)
        ticks = larger_size(ticks, mark.tick);
    return ticks;
}

static void show_progress(void) {
    enum { WHOLE = 100, MILLION = 1000 * 1000 };
    char text[WHOLE];
    const char *verb = journal_is_first_pass() ? "replaying" : "searching backward";
    if (recorded_ticks()) {
        snprintf(text, sizeof text, "%s, at %zu%% of the run", verb,
                 smaller_size(scheduler_ticks() * WHOLE / recorded_ticks(), WHOLE));
    } else {
        snprintf(text, sizeof text, "%s, at %" PRIu64 " million ticks", verb,
                 scheduler_ticks() / MILLION);
    }
    rows_show_progress(text);
}

static void attend_to_user(void) {
    uint64_t now = uv_hrtime();
    if (now - flush_time < FLUSH_INTERVAL) return;
    flush_time = now;
    rows_flush();
    if (now - start_time > PROGRESS_DELAY && isatty(STDERR_FILENO)) show_progress();
}

/* ---- Running ---- */

static bool is_at_end_of(uint64_t tick) {
    return scheduler_ticks() >= tick && scheduler_is_at_end_of_tick();
}

static void take_checkpoint(void) {
    revisit_save();
    while (revisit_count() > 2 * (size_t)CHECKPOINTS ||
           (revisit_is_full() && revisit_count() > 2)) {
        revisit_thin();
        checkpoint_gap *= 2;
    }
    next_checkpoint = scheduler_ticks() + checkpoint_gap;
}

static void run_slice(uint64_t last_tick) {
    scheduler_set_alarm(larger_size(last_tick, scheduler_ticks()));
    loop_run_slice();
    scheduler_set_alarm(NO_ALARM);
    isolation_follow_slice();
    rows_release_late();
    attend_to_user();
}

bool replay_run_to(uint64_t tick) {
    is_stopped = false;
    while (!is_stopped && !is_at_end_of(tick)) {
        run_slice(smaller_size(tick, next_checkpoint));
        if (is_at_end_of(next_checkpoint)) take_checkpoint();
    }
    return !is_stopped;
}

void replay_stop(Thread *thread) {
    is_stopped = true;
    thread_return_to_loop(thread);
}

void replay_keep_checkpoints(uint64_t last_tick) {
    if (checkpoint_gap) return;
    checkpoint_gap =
        larger_size((last_tick ? last_tick : recorded_ticks()) / CHECKPOINTS, SMALLEST_GAP_TICKS);
    next_checkpoint = STARTUP_TICKS;
}

/* The next return is likely to end a little before this one, so checkpoints are left ever closer
 * to the goal. */
void replay_return_to(uint64_t tick) {
    next_checkpoint = UINT64_MAX;
    revisit_restore_before(tick + 1);
    replay_observe(NULL);
    while (tick > scheduler_ticks() + SMALLEST_GAP_TICKS / 2 && !revisit_is_full()) {
        replay_run_to(tick - (tick - scheduler_ticks()) / APPROACH_FACTOR);
        revisit_save();
    }
    replay_run_to(tick);
}

/* ---- The end ---- */

void replay_on_end(void (*finish)(void)) {
    finish_at_end = finish;
}

/* The status is the program's, which says nothing about the answer. */
static void at_exit(__attribute__((unused)) int status, __attribute__((unused)) void *unused) {
    if (journal_has_diverged()) end_answer(EXIT_FAILURE);
    if (finish_at_end) finish_at_end();
    end_answer(EXIT_SUCCESS);
}

static void finish_survey(void) {
    current_survey->finish(true);
    scope_require_names();
    if (moment_name_tick(query.from) > scheduler_ticks()) {
        refuse("the moment %" PRIu64 " is after the end of the recording, which is %" PRIu64,
               query.from, moment_name_at_end_of(scheduler_ticks()));
    }
}

void replay_survey(const Survey *survey) {
    current_survey = survey;
    replay_on_end(finish_survey);
    uint64_t first_tick = moment_name_tick(query.from);
    if (first_tick > 0) replay_run_to(first_tick - 1);
    if (survey->start) survey->start();
    replay_observe(&survey->observer);
    replay_run_to(scope_last_tick());
    while (survey->has_open_rows && survey->has_open_rows())
        run_slice(NO_ALARM);
    survey->finish(false);
}

/* ---- The start ---- */

static void ignore_output(__attribute__((unused)) int fd, __attribute__((unused)) Bytes bytes) {
}

static void answer(void) {
    start_time = uv_hrtime();
    on_exit(at_exit, NULL);
    scope_start();
    query.answer((char **)query.arguments.items);
    end_answer(EXIT_SUCCESS);
}

static bool has_work(void) {
    return true;
}

void ask_create(void) {
    if (!options.question) return;
    if (!options.replay_file || options.jdwp) refuse("ask with vitro --ask");
    query_parse(options.question);
    /* The VM handles this signal on libuv's loop, which does not turn again. */
    signal(SIGQUIT, SIG_DFL);
    outside_divert_output(ignore_output);
    observer_add(&current);
    loop_set_slice_runner(answer, has_work);
}
