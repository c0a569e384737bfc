/* Going to a moment that is known only by its name. The name gives the tick, so the program replays
 * up to that tick at full speed. It then runs that one tick with a probe at every bytecode, until
 * it comes to a report of that name. */
#include "travel.h"

#include "vitro/class/class.h"
#include "vitro/exec/moment_name.h"
#include "vitro/exec/probes.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t bookmark;
static bool is_near;

static uint64_t present_tick(void) {
    return position.is_past ? timeline_last()->moment.tick : position.now.tick;
}

/* The replay of a file can go beyond its present, since its future is in the file. */
static const char *why_unreachable(uint64_t tick) {
    if (!timeline_first()) return "no history is kept yet";
    if (tick < timeline_first()->moment.tick) return "it is before the start of history";
    if (tick > present_tick() && !options.replay_file) return "it is after the present";
    return NULL;
}

bool history_set_bookmark(uint64_t name) {
    const char *problem = why_unreachable((int64_t)name < 0 ? 0 : moment_name_tick(name));
    if (problem && name != 0) {
        fprintf(stderr, "vitro: cannot go to the moment %" PRId64 ": %s\n", (int64_t)name, problem);
        return false;
    }
    bookmark = name;
    return true;
}

uint64_t history_bookmark(void) {
    return bookmark;
}

bool bookmark_is_near(void) {
    return is_near;
}

void bookmark_clear(void) {
    bookmark = 0;
    is_near = false;
}

void bookmark_set_out(void) {
    uint64_t tick = moment_name_tick(bookmark);
    is_near = false;
    hooks->depart();
    position_leave_present();
    travel_jump(STAGE_TO_BOOKMARK, timeline_before_tick(tick));
}

static void arrive(void) {
    bookmark_clear();
    travel_arrive(STOP_BOOKMARK);
}

/* A Java method's entry has the same name as its first bytecode, which is where debuggers stop. */
static bool is_entry_of_java_method(Moment moment) {
    return moment.phase == PHASE_ENTRY && method_by_number(moment.method)->info->code;
}

/* The ticks of a debugger's invocations are never replayed, so the tick may be skipped. */
void bookmark_note_report(void) {
    if (!is_near || is_entry_of_java_method(position.now)) return;
    if (position.now.tick > moment_name_tick(bookmark) || history_is_at(bookmark)) arrive();
}

/* A name that no report has, such as that of a pause, stands for the end of its tick. */
static bool has_passed(uint64_t tick) {
    if (position.now.phase == PHASE_END_OF_TICK && position.now.tick >= tick) return true;
    return !position.is_past && !options.replay_file;
}

void bookmark_move(void) {
    uint64_t tick = moment_name_tick(bookmark);
    if (!position.is_past && replay_ending()) {
        bookmark_clear();
        travel.stage = STAGE_RUNNING;
    } else if (has_passed(tick)) {
        arrive();
    } else if (is_near) {
        position_run_to_end_of(larger_size(tick, scheduler_ticks()));
    } else if (scheduler_ticks() + 1 >= tick) {
        is_near = true;
        probes_replan_all();
    } else if (!travel_approach(tick - 1)) {
        position_run_to_end_of(tick - 1);
    }
}
