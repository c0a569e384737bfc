/* Going backward. The program can only run forward, so finding the latest stop before a moment
 * takes a search.
 *
 * The search takes the window of time that ends at that moment, restores the checkpoint before it,
 * replays to the window's start at full speed, and then replays the window with probes. If that
 * found no stop, it tries an earlier and longer window. Once it has a stop it restores and replays
 * once more, up to that stop, where the report is made as if for the first time. */
#include "travel.h"

#include "vitro/exec/probes.h"
#include "vitro/outside/journal.h"
#include "vitro/thread/thread.h"

enum {
    FIRST_WINDOW_TICKS = 1024, /* probes are slow, and most stops are near */
    WINDOW_GROWTH = 16,
};

static struct {
    Moment origin;
    Moment window_start;
    Moment window_end; /* all that follows it has been searched */
    uint64_t span;     /* of the window, in ticks, unless a checkpoint is nearer */
    Moment stop;
} search;

static bool is_for_debugger(void) {
    return travel.cause == STOP_REQUESTED;
}

static void search_before(Moment end) {
    const Checkpoint *earlier = timeline_before(end);
    search.window_end = end;
    travel_jump(earlier ? STAGE_TO_WINDOW : STAGE_TO_START, earlier ? earlier : timeline_first());
}

void search_begin(Moment origin) {
    search.origin = origin;
    search.span = FIRST_WINDOW_TICKS;
    position_leave_present();
    search_before(origin);
}

static const Checkpoint *checkpoint_at_or_before(Moment moment) {
    const Checkpoint *exact = timeline_at(moment);
    return exact ? exact : timeline_before(moment);
}

static void move_to_window(void) {
    uint64_t start = search.window_end.tick - smaller_size(search.span, search.window_end.tick);
    if (travel_approach(start)) return;
    if (scheduler_ticks() < start) {
        position_run_to_end_of(start);
        return;
    }
    travel.stage = STAGE_IN_WINDOW;
    search.window_start = position.now;
    if (is_for_debugger()) hooks->begin_window();
    probes_replan_all();
}

static Verdict judge_window(void) {
    if (is_for_debugger()) return hooks->end_window(&search.stop);
    if (!final_stop_moment()) return VERDICT_NOTHING;
    search.stop = *final_stop_moment();
    return VERDICT_STOP;
}

static void end_window(void) {
    switch (judge_window()) {
    case VERDICT_STOP:
        if (moment_compare(search.stop, search.origin) == 0) travel.cause = STOP_START_OF_THREAD;
        travel_jump(STAGE_TO_STOP, timeline_before(search.stop));
        break;
    case VERDICT_UNSURE:
        search.window_end = search.origin;
        search.span = search.origin.tick - search.window_start.tick;
        travel_jump(STAGE_TO_WINDOW, checkpoint_at_or_before(search.window_start));
        break;
    case VERDICT_NOTHING:
        if (search.span < search.origin.tick) search.span *= WINDOW_GROWTH;
        search_before(search.window_start);
        break;
    }
}

static void move_through_window(void) {
    if (!search_is_at_window_end()) position_run_toward(search.window_end);
    if (search_is_at_window_end()) end_window();
}

static void move_to_stop(void) {
    if (!travel_approach(search.stop.tick)) position_run_toward(search.stop);
    if (travel.stage == STAGE_TO_STOP && position_has_reached(search.stop)) {
        journal_diverged("it has missed the place that it went back to");
    }
}

void search_move(void) {
    switch (travel.stage) {
    case STAGE_TO_WINDOW: move_to_window(); break;
    case STAGE_IN_WINDOW: move_through_window(); break;
    default: move_to_stop(); break;
    }
}

/* A checkpoint is taken after its moment's report, so a window that ends at a checkpoint includes
 * that report. Only the window that ends at the origin must leave it out. */
bool search_note_report(void) {
    if (travel.stage == STAGE_TO_STOP && moment_compare(position.now, search.stop) == 0) {
        travel_arrive(travel.cause);
    }
    if (travel.stage != STAGE_IN_WINDOW) return false;
    if (position_has_reached(search.origin)) return true;
    if (!is_for_debugger()) final_stop_note_report();
    return false;
}

bool search_is_at_window_end(void) {
    return position_has_reached(search.window_end);
}

void search_go_to_frontier(void) {
    travel_jump(STAGE_TO_FRONTIER, checkpoint_at_or_before(search.window_end));
    while (!search_is_at_window_end()) {
        position_run_toward(search.window_end);
    }
}
