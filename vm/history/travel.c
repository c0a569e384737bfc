/* Decides at each turn of the loop what to do about time: run on, begin a jump, continue one, or
 * tell the debugger that one has ended. */
#include "travel.h"

#include "vitro/exec/compiler.h"
#include "vitro/exec/moment_name.h"
#include "vitro/exec/probes.h"
#include "vitro/history/late_start.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/late_journal.h"
#include "vitro/outside/loop.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/observer_order.h"
#include "vitro/thread/thread.h"

enum {
    CHEAP_TICKS = 100 * 1000, /* replaying so many costs less than a checkpoint */
    APPROACH_FACTOR = 16,     /* each checkpoint on the way is so many times nearer to the goal */
};

Travel travel;
const TravelHooks *hooks;

static uint32_t turning_thread;
static uint64_t next_checkpoint_tick; /* of an approach */

void history_set_hooks(const TravelHooks *chosen) {
    static const Observer placeholder;
    hooks = chosen;
    /* History may yet begin while the debugger has a thread stopped. */
    if (!position.is_kept && !history_is_wanted()) observer_set_first(&placeholder);
}

Direction history_direction(void) {
    return travel.direction;
}

void history_turn(Direction direction, uint32_t thread_number) {
    travel.direction = direction;
    turning_thread = thread_number;
}

static bool is_at_unrequested_stop(void) {
    return travel.stage == STAGE_ARRIVED && travel.cause != STOP_REQUESTED;
}

Activity history_activity(void) {
    if (travel.stage == STAGE_RUNNING || history_has_invocations()) return ACTIVITY_RUNNING;
    if (travel.cause != STOP_REQUESTED) return ACTIVITY_SKIPPING;
    if (travel.stage == STAGE_IN_WINDOW) return ACTIVITY_SEARCHING;
    return travel.stage == STAGE_ARRIVED ? ACTIVITY_ARRIVED : ACTIVITY_SKIPPING;
}

void history_describe_stop(Buffer *text) {
    switch (travel.cause) {
    case STOP_START_OF_HISTORY:
        buffer_format(text, "reached the start of history; time runs forward again");
        break;
    case STOP_START_OF_THREAD: buffer_format(text, "reached the start of this thread"); break;
    case STOP_BOOKMARK: buffer_format(text, "reached the chosen moment"); break;
    default: final_stop_describe(text); break;
    }
}

/* ---- In reports ---- */

void travel_arrive(StopCause cause) {
    travel.stage = STAGE_ARRIVED;
    travel.cause = cause;
}

bool travel_probes_all_of(const Method *method) {
    switch (travel.stage) {
    case STAGE_TO_START: return true;
    case STAGE_TO_BOOKMARK: return bookmark_is_near();
    case STAGE_IN_WINDOW: return travel.cause != STOP_REQUESTED && final_stop_may_be_in(method);
    default: return false;
    }
}

static bool is_at_final_stop(void) {
    return final_stop_moment() && moment_compare(position.now, *final_stop_moment()) == 0;
}

bool travel_stops_before_report(void) {
    switch (travel.stage) {
    case STAGE_RUNNING:
        if (is_at_final_stop()) travel_arrive(final_stop_cause());
        return false;
    case STAGE_TO_START:
        if (position.now.phase != PHASE_BYTECODE) return false;
        travel.direction = FORWARD;
        travel_arrive(STOP_START_OF_HISTORY);
        return false;
    case STAGE_TO_BOOKMARK: bookmark_note_report(); return false;
    default: return search_note_report();
    }
}

bool travel_stops_after_report(void) {
    if (travel.stage == STAGE_ARRIVED || position_is_at_era_end()) return true;
    bool has_window = travel.stage == STAGE_IN_WINDOW || travel.stage == STAGE_TO_FRONTIER;
    return has_window && search_is_at_window_end();
}

bool travel_is_at_start(void) {
    return travel.stage == STAGE_ARRIVED && travel.cause == STOP_START_OF_HISTORY;
}

bool history_yield_if_stopped(Thread *thread) {
    if (!is_at_unrequested_stop() || history_has_invocations()) return false;
    thread_return_to_loop(thread);
    return true;
}

/* ---- Jumping ---- */

void travel_jump(Stage stage, const Checkpoint *from) {
    travel.stage = stage;
    next_checkpoint_tick = 0;
    position_restore(from);
}

bool travel_approach(uint64_t tick) {
    uint64_t ticks = scheduler_ticks();
    if (ticks >= next_checkpoint_tick) {
        if (tick < ticks + CHEAP_TICKS) return false;
        next_checkpoint_tick = tick - (tick - ticks) / APPROACH_FACTOR;
    }
    position_run_to_end_of(next_checkpoint_tick);
    if (scheduler_ticks() >= next_checkpoint_tick) position_save();
    return true;
}

static void remove_travel_probes(void) {
    moments_watch(NULL);
    probes_replan_all();
}

static bool is_searching(void) {
    return travel.stage >= STAGE_TO_WINDOW && travel.stage <= STAGE_TO_STOP;
}

/* A bookmark stays set, so the next resumption goes on toward it. Beyond the present, where the
 * agent suspends threads for the classes that are loaded, there is nothing to interrupt. */
void history_interrupt(void) {
    bool is_jumping = is_searching() || travel.stage == STAGE_TO_START ||
                      (travel.stage == STAGE_TO_BOOKMARK && position.is_past);
    if (!is_jumping || thread_current()) return;
    scratch_drop();
    if (is_searching()) search_go_to_frontier();
    travel.stage = STAGE_RUNNING;
    remove_travel_probes();
    hooks->interrupted();
}

void history_set_attended(bool is_attended) {
    final_stop_set_attended(is_attended);
    if (is_attended) return;
    scratch_drop();
    bookmark_clear();
    travel.direction = FORWARD;
    travel.stage = STAGE_RUNNING;
    if (position.is_past) position_restore(timeline_last());
}

/* ---- Turns of the loop ---- */

static void set_out(void) {
    if (history_bookmark()) {
        travel.cause = STOP_BOOKMARK;
        bookmark_set_out();
    } else if (travel.direction == BACKWARD) {
        travel.cause = STOP_REQUESTED;
        hooks->depart();
        search_begin(hooks->begin_search(turning_thread));
    } else if (final_stop_is_due()) {
        final_stop_set_out();
    }
    turning_thread = 0;
}

static void run_forward(void) {
    const Moment *final = final_stop_moment();
    if (position.is_past && final && !position_has_reached(*final)) {
        position_run_toward(*final);
    } else {
        position_run_to_end_of(NO_ALARM);
    }
}

static void move(void) {
    if (travel.stage == STAGE_TO_BOOKMARK) {
        bookmark_move();
    } else if (is_searching()) {
        search_move();
    } else if (travel.stage != STAGE_ARRIVED) {
        run_forward();
    }
}

static bool is_at_present_moment(void) {
    return position_is_at_era_end() && timeline_at(position.era_end) == timeline_last();
}

/* A bookmark at a stop where the debugger changed something leads to the state after the change. */
static void finish_unrequested_stop(void) {
    if (travel.cause != STOP_BOOKMARK && travel.cause != STOP_START_OF_THREAD) {
        final_stop_note_shown();
    }
    if (travel.cause == STOP_BOOKMARK && position_is_at_era_end()) position_enter_next_era();
    if (!history_is_read_only()) travel.stage = STAGE_RUNNING;
    hooks->stopped();
}

static void finish_move(void) {
    if (travel.stage == STAGE_ARRIVED) remove_travel_probes();
    if (is_at_unrequested_stop()) {
        finish_unrequested_stop();
    } else if (travel.stage == STAGE_RUNNING && is_at_present_moment()) {
        position_enter_next_era();
    }
}

static void travel_on(void) {
    scratch_drop();
    if (travel.stage == STAGE_ARRIVED) travel.stage = STAGE_RUNNING;
    hooks->time_moves();
    if (travel.stage == STAGE_RUNNING) set_out();
    if (travel.stage != STAGE_ARRIVED && position_is_at_era_end()) position_enter_next_era();
    move();
    finish_move();
}

static bool must_jump(void) {
    return travel.direction == BACKWARD || travel.stage != STAGE_RUNNING || history_bookmark() ||
           final_stop_is_due();
}

static void heed_start_moment(void) {
    static bool has_set;
    if (has_set || !options.start_moment || !timeline_first()) return;
    has_set = true;
    history_set_bookmark(
        larger_size(options.start_moment, moment_name_at_end_of(timeline_first()->moment.tick)));
}

static void take_turn(void) {
    heed_start_moment();
    if (!position.is_kept) {
        loop_run_slice();
        if (replay_ending()) replay_exit_at_ending();
    } else if (scheduler_is_paused()) {
        return;
    } else if (history_has_invocations() && history_is_scratch()) {
        scratch_run_invocation();
    } else if (hooks && !history_has_invocations() && (history_is_read_only() || must_jump())) {
        travel_on();
    } else {
        position_run_to_end_of(NO_ALARM);
    }
}

static bool has_work(void) {
    if (!position.is_kept) return loop_has_work();
    if (scheduler_is_paused()) return false;
    if (history_has_invocations()) return history_is_scratch() || loop_has_work();
    return position.is_past || history_is_scratch() || must_jump() || loop_has_work();
}

bool history_is_wanted(void) {
    return options.rewind || (options.replay_file && options.jdwp);
}

void history_create(void) {
    if (!history_is_wanted()) return;
    moments_observe_first();
    loop_set_slice_runner(take_turn, has_work);
}

void history_finish_creating(void) {
    if (history_is_wanted()) moments_observe_last();
}

/* The first checkpoint needs a moment, and the end of a slice has one that takes no report. */
static void take_turn_until_started(void) {
    if (!scheduler_is_paused() && !scheduler_is_mid_slice()) {
        journal_keep_from_now();
        position.is_kept = true;
        position.now = moment_at_end_of_tick();
        history_create();
        history_finish_creating();
    }
    take_turn();
}

void history_start_late(void) {
    if (history_is_wanted()) return;
    options.rewind = true;
    compiler_distrust_memory();
    loop_set_slice_runner(take_turn_until_started, has_work);
}
