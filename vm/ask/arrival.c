/* A moment's name gives its tick. So the replay runs up to that tick at full speed, and through it
 * with a probe at every bytecode, until it comes to a report of that name. */
#include "arrival.h"

#include "request.h"
#include "rows.h"
#include "vitro/exec/frame.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <string.h>

#define UNUSED __attribute__((unused))

static Arrival goal;
static void (*answer_there)(Arrival arrival);
static uint64_t nearest;
static uint32_t latest_thread;
static bool is_final;
static bool wants_end;

static uint64_t distance_to_goal(uint64_t name) {
    return name > goal.name ? name - goal.name : goal.name - name;
}

static void note(Thread *thread, Progress progress) {
    uint64_t name = name_now(thread, progress);
    latest_thread = thread->number;
    if (distance_to_goal(name) < distance_to_goal(nearest)) nearest = name;
    if (name != goal.name) return;
    goal = (Arrival){name, thread, progress};
    replay_stop(thread);
}

static bool wants_method(UNUSED const Method *method) {
    return true;
}

static bool wants_bytecode(UNUSED const Method *method, UNUSED int bytecode_index) {
    return true;
}

static void method_entered(Thread *thread, Frame *frame) {
    if (frame_is_native(frame)) note(thread, PROGRESS_BEFORE);
}

static void bytecode_reached(Thread *thread, UNUSED Frame *frame) {
    note(thread, PROGRESS_BEFORE);
}

static void field_reached(Thread *thread, UNUSED Frame *frame, UNUSED Field *field) {
    note(thread, PROGRESS_AT_FIELD);
}

static void foreign_field_reached(Thread *thread, UNUSED const Field *field, UNUSED Object *object,
                                  UNUSED const Slot *new_value) {
    note(thread, PROGRESS_UNDER_WAY);
}

static void method_leaving(Thread *thread, UNUSED Frame *frame, UNUSED Slot result) {
    note(thread, PROGRESS_UNDER_WAY);
}

static void exception_thrown(Thread *thread, UNUSED Frame *catcher, UNUSED int handler_index) {
    note(thread, PROGRESS_UNDER_WAY);
}

static const Observer observer = {.wants_method = wants_method,
                                  .wants_bytecode = wants_bytecode,
                                  .method_entered = method_entered,
                                  .bytecode_reached = bytecode_reached,
                                  .field_reached = field_reached,
                                  .foreign_field_reached = foreign_field_reached,
                                  .method_leaving = method_leaving,
                                  .exception_thrown = exception_thrown};

static Thread *thread_to_show(void) {
    Thread *thread = thread_current() ? thread_current() : thread_by_number(latest_thread);
    return thread ? thread : thread_next(NULL);
}

/* A thread that waits, or stands at the end of its slice, has a moment that no probe reports. */
static void arrive_at_end_of_tick(void) {
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        for (Progress progress = 0; progress < PROGRESS_KINDS; progress++) {
            if (name_now(thread, progress) != goal.name) continue;
            goal = (Arrival){goal.name, thread, progress};
            return;
        }
    }
    uint64_t end = moment_name_at_end_of(moment_name_tick(goal.name));
    if (goal.name != end) {
        refuse("the run has no moment %" PRIu64 "; the nearest is %" PRIu64, goal.name,
               nearest ? nearest : end);
    }
    goal.thread = thread_to_show();
}

static void arrive_at_end(void) {
    uint64_t end = moment_name_at_end_of(scheduler_ticks());
    if (!wants_end && goal.name != end) {
        refuse("the moment %" PRIu64 " is after the end of the recording, which is %" PRIu64,
               goal.name, end);
    }
    is_final = true;
    answer_there((Arrival){end, thread_to_show(), PROGRESS_UNDER_WAY});
}

bool arrival_is_final(void) {
    return is_final;
}

static uint64_t name_of(const char *moment) {
    wants_end = strcmp(moment, "end") == 0 || strcmp(moment, "failure") == 0;
    if (!wants_end) return parse_moment(moment);
    return strcmp(moment, "end") == 0 ? INT64_MAX : find_failure();
}

void arrive_at(const char *moment, void (*answer)(Arrival arrival)) {
    answer_there = answer;
    replay_on_end(arrive_at_end);
    goal.name = name_of(moment);
    uint64_t tick = moment_name_tick(goal.name);
    if (tick == 0) refuse("the moment %s is before the start of the recording", moment);
    if (scheduler_ticks() >= tick) {
        replay_return_to(tick - 1);
    } else {
        replay_run_to(tick - 1);
    }
    replay_observe(&observer);
    if (replay_run_to(tick)) arrive_at_end_of_tick();
    answer(goal);
}
