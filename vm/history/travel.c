/* Decides what each turn of the loop does about time: run on, search a window, or make for a stop.
 *
 * To go backward from a moment, it takes the window of time that ends there, restores the
 * checkpoint before it, skips to the window's start, and replays it for the reverse search to look
 * through. That is repeated with earlier and longer windows until the reverse search has a stop.
 * Then it restores and skips again, to that stop, where the report is made as if for the first
 * time. */
#include "position.h"

#include "vitro/exec/probes.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/thread.h"

#include <stdio.h>

enum {
    FIRST_WINDOW_TICKS = 1024, /* probes are slow, and most stops are near */
    GROWTH = 16,
    CHEAP_TICKS = 100 * 1000, /* replaying so many costs less than a checkpoint */
};

typedef enum Stage {
    STAGE_RUNNING,
    STAGE_TO_WINDOW,
    STAGE_IN_WINDOW,
    STAGE_TO_STOP,
    STAGE_TO_FRONTIER, /* of a search that was interrupted */
    STAGE_TO_START,
    STAGE_ARRIVED,
    STAGE_AT_START,
} Stage;

static struct {
    Direction direction;
    uint32_t turning_thread;
    Stage stage;
    Moment origin;
    Moment window_start;
    Moment window_end; /* all that follows it has been searched */
    Moment stop;
    uint64_t span;  /* of the window, in ticks, unless a checkpoint is nearer */
    uint64_t relay; /* the tick at which a skip takes its next checkpoint */
} travel;

const ReverseSearch *reverse_search;

void history_set_reverse_search(const ReverseSearch *chosen) {
    reverse_search = chosen;
}

Direction history_direction(void) {
    return travel.direction;
}

void travel_turn(Direction direction, uint32_t turning_thread) {
    travel.direction = direction;
    travel.turning_thread = turning_thread;
}

bool travel_seeks_start(void) {
    return travel.stage == STAGE_TO_START;
}

bool travel_is_at_start(void) {
    return travel.stage == STAGE_AT_START;
}

Activity history_activity(void) {
    if (history_has_invocations()) return ACTIVITY_RUNNING;
    switch (travel.stage) {
    case STAGE_RUNNING: return ACTIVITY_RUNNING;
    case STAGE_IN_WINDOW: return ACTIVITY_SEARCHING;
    case STAGE_ARRIVED: return ACTIVITY_ARRIVED;
    case STAGE_AT_START: return ACTIVITY_AT_START;
    default: return ACTIVITY_SKIPPING;
    }
}

static bool has_arrived(void) {
    return travel.stage == STAGE_ARRIVED || travel.stage == STAGE_AT_START;
}

/* ---- In reports ---- */

/* A checkpoint is taken after its moment's report, so a window that ends at one includes it. */
bool travel_stops_before_report(void) {
    if (travel.stage == STAGE_IN_WINDOW) return position_has_reached(travel.origin);
    if (travel.stage == STAGE_TO_STOP && moment_compare(position.now, travel.stop) == 0) {
        travel.stage = STAGE_ARRIVED;
    }
    if (travel.stage == STAGE_TO_START && position.now.phase == PHASE_BYTECODE) {
        fputs("vitro: reached the start of history; time runs forward again\n", stderr);
        travel.stage = STAGE_AT_START;
        travel.direction = FORWARD;
    }
    return false;
}

bool travel_stops_after_report(void) {
    if (has_arrived() || position_is_at_era_end()) return true;
    bool has_end = travel.stage == STAGE_IN_WINDOW || travel.stage == STAGE_TO_FRONTIER;
    return has_end && position_has_reached(travel.window_end);
}

/* ---- Skipping ---- */

static void begin_skip(Stage stage, const Checkpoint *from) {
    travel.stage = stage;
    travel.relay = 0;
    position_restore(from);
}

/* Leaves checkpoints ever closer to that tick, since the next move is likely to be near it. False
 * once it is so near that no more are worth taking. */
static bool relay_toward(uint64_t tick) {
    uint64_t ticks = scheduler_ticks();
    if (ticks >= travel.relay) {
        if (tick < ticks + CHEAP_TICKS) return false;
        travel.relay = tick - (tick - ticks) / GROWTH;
    }
    position_run_to_end_of(travel.relay);
    if (scheduler_ticks() >= travel.relay) position_save();
    return true;
}

static void skip_to_stop(void) {
    if (!relay_toward(travel.stop.tick)) position_run_toward(travel.stop);
    if (travel.stage == STAGE_TO_STOP && position_has_reached(travel.stop)) {
        journal_diverged("it has missed the place that it went back to");
    }
}

/* ---- Searching ---- */

static void skip_to_window(void) {
    uint64_t start = travel.window_end.tick - smaller_size(travel.span, travel.window_end.tick);
    if (relay_toward(start)) return;
    if (scheduler_ticks() < start) {
        position_run_to_end_of(start);
        return;
    }
    travel.stage = STAGE_IN_WINDOW;
    travel.window_start = position.now;
    reverse_search->begin_window();
    probes_replan_all();
}

static void search_before(Moment end) {
    const Checkpoint *earlier = timeline_before(end);
    travel.window_end = end;
    begin_skip(earlier ? STAGE_TO_WINDOW : STAGE_TO_START, earlier ? earlier : timeline_first());
}

static void begin_search(void) {
    travel.origin = reverse_search->begin_search(travel.turning_thread);
    travel.turning_thread = 0;
    travel.span = FIRST_WINDOW_TICKS;
    position_leave_present();
    search_before(travel.origin);
}

static void search_up_to_origin(void) {
    const Checkpoint *from = timeline_at(travel.window_start);
    travel.window_end = travel.origin;
    travel.span = travel.origin.tick - travel.window_start.tick;
    begin_skip(STAGE_TO_WINDOW, from ? from : timeline_before(travel.window_start));
}

static void end_window(void) {
    switch (reverse_search->end_window(&travel.stop)) {
    case VERDICT_STOP: begin_skip(STAGE_TO_STOP, timeline_before(travel.stop)); break;
    case VERDICT_UNSURE: search_up_to_origin(); break;
    case VERDICT_NOTHING:
        if (travel.span < travel.origin.tick) travel.span *= GROWTH;
        search_before(travel.window_start);
        break;
    }
}

static void search_window(void) {
    if (!position_has_reached(travel.window_end)) position_run_toward(travel.window_end);
    if (position_has_reached(travel.window_end)) end_window();
}

/* The program goes to the window's end, so that a search from there misses nothing. */
void history_interrupt(void) {
    if (travel.stage == STAGE_RUNNING || travel.stage == STAGE_TO_FRONTIER || has_arrived()) return;
    if (thread_current()) return;
    scratch_drop();
    if (travel.stage != STAGE_TO_START) {
        const Checkpoint *frontier = timeline_at(travel.window_end);
        begin_skip(STAGE_TO_FRONTIER, frontier ? frontier : timeline_before(travel.window_end));
        while (!position_has_reached(travel.window_end)) {
            position_run_toward(travel.window_end);
        }
    }
    travel.stage = STAGE_RUNNING;
    moments_watch(NULL);
    probes_replan_all();
    reverse_search->interrupted();
}

void history_return(void) {
    scratch_drop();
    travel.direction = FORWARD;
    travel.stage = STAGE_RUNNING;
    if (position.is_past) position_restore(timeline_last());
}

/* ---- Turns of the loop ---- */

static void run_forward(void) {
    if (position.is_past) {
        position_run_toward(position.era_end);
    } else {
        position_run_in_present();
    }
}

static void move(void) {
    switch (travel.stage) {
    case STAGE_TO_WINDOW: skip_to_window(); break;
    case STAGE_IN_WINDOW: search_window(); break;
    case STAGE_TO_STOP: skip_to_stop(); break;
    default: run_forward(); break;
    }
}

/* A stop at the present's moment is a stop in the present. */
static void settle(void) {
    if (has_arrived()) {
        moments_watch(NULL);
        probes_replan_all();
    } else if (travel.stage == STAGE_RUNNING && position_is_at_era_end() &&
               timeline_at(position.era_end) == timeline_last()) {
        position_enter_next_era();
    }
}

static void travel_on(void) {
    scratch_drop();
    if (has_arrived()) travel.stage = STAGE_RUNNING;
    reverse_search->time_moves();
    if (travel.stage == STAGE_RUNNING && travel.direction == BACKWARD) begin_search();
    if (position_is_at_era_end()) position_enter_next_era();
    move();
    settle();
}

static bool is_moving_in_time(void) {
    if (!reverse_search) return false;
    return history_is_read_only() || travel.direction == BACKWARD || travel.stage != STAGE_RUNNING;
}

static void take_turn(void) {
    if (!position.is_kept) {
        loop_run_slice();
    } else if (scheduler_is_paused()) {
        return;
    } else if (history_has_invocations() && history_is_scratch()) {
        scratch_run_invocation();
    } else if (is_moving_in_time() && !history_has_invocations()) {
        travel_on();
    } else {
        position_run_in_present();
    }
}

static bool has_work(void) {
    if (!position.is_kept) return loop_has_work();
    if (scheduler_is_paused()) return false;
    if (history_has_invocations()) return history_is_scratch() || loop_has_work();
    return position.is_past || history_is_scratch() || travel.direction == BACKWARD ||
           loop_has_work();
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
