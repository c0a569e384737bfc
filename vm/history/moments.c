/* Keeps track of the moment that the program is at, with two observers. The first gets each report
 * before any other observer, and works out the moment. The second gets it last. Either can hand the
 * processor back to the loop, when a replay has come to where it was bound. */
#include "travel.h"

#include "vitro/base/world.h"
#include "vitro/class/class.h"
#include "vitro/exec/frame.h"
#include "vitro/exec/moment_name.h"
#include "vitro/runtime/observer_order.h"
#include "vitro/thread/thread.h"

/* A moment's path packs the frame's bytecode index, and then an index for each of up to four nested
 * helpers, the short methods that the body of an intrinsic calls (see intrinsic.h). */
enum { FIRST_PATH_STEP_SHIFT = 47, PATH_STEP_BITS = 10 };

typedef struct Watch {
    uint32_t method; /* 0 for none */
    int32_t bytecode_index;
} Watch;

static WORLD_STATE(uint64_t, report_count);
static WORLD_STATE(Table, held_stops); /* Moments, by thread number */
static Watch watch;

#define COMPARE(first, second) (((first) > (second)) - ((first) < (second)))

int moment_compare(Moment first, Moment second) {
    if (first.reports != second.reports) return COMPARE(first.reports, second.reports);
    if (first.tick != second.tick) return COMPARE(first.tick, second.tick);
    if (first.depth != second.depth) return COMPARE(second.depth, first.depth);
    if (first.path != second.path) return COMPARE(first.path, second.path);
    return COMPARE(first.phase, second.phase);
}

Moment moment_at_end_of_tick(void) {
    return (Moment){*report_count, scheduler_ticks(), .depth = -1, .phase = PHASE_END_OF_TICK};
}

/* Indexes count from 1, so that a helper's first bytecode comes after the call that leads to it. */
static void place_in_frame(Moment *moment, const Thread *thread, const Frame *frame) {
    uint64_t path = 0;
    for (;; frame = frame->caller) {
        uint64_t step = frame_is_native(frame) ? 1 : (uint64_t)frame_bytecode_index(frame) + 1;
        path = step << FIRST_PATH_STEP_SHIFT | path >> PATH_STEP_BITS;
        if (!frame_is_helper(frame)) break;
    }
    moment->depth = (const char *)frame - (const char *)thread->stack_base;
    moment->path = path;
}

static bool follows_entry(Moment moment) {
    if (moment.phase != PHASE_BYTECODE) return false;
    moment.phase = PHASE_ENTRY;
    return moment_compare(moment, position.now) == 0;
}

static Moment moment_in_report(const Thread *thread, Phase phase) {
    Moment moment = {*report_count, scheduler_ticks(), .phase = phase, .thread = thread->number};
    /* Such a report raises the count, so it precedes every other moment with the new count. */
    if (phase == PHASE_OTHER) {
        moment.depth = INT64_MAX;
        return moment;
    }
    const Frame *frame = frame_top(thread);
    place_in_frame(&moment, thread, frame);
    moment.method = frame->method->number;
    moment.bytecode_index = frame_bytecode_index(frame);
    moment.is_entry = phase == PHASE_ENTRY || follows_entry(moment);
    return moment;
}

/* ---- Names ---- */

static Progress progress_at(Phase phase) {
    if (phase == PHASE_ENTRY || phase == PHASE_BYTECODE) return PROGRESS_BEFORE;
    return phase == PHASE_FIELD ? PROGRESS_AT_FIELD : PROGRESS_UNDER_WAY;
}

uint64_t moments_name_now(void) {
    Moment *now = &position.now;
    if (now->name) return now->name;
    const Thread *thread = thread_by_number(now->thread);
    now->name = thread ? moment_name(now->tick, thread, progress_at(now->phase))
                       : moment_name_at_end_of(now->tick);
    return now->name;
}

bool history_is_at(uint64_t name) {
    return moment_name_tick(name) == position.now.tick && moments_name_now() == name;
}

/* ---- Threads that are held in a report ---- */

void moments_remember_stop(void) {
    if (position.now.phase == PHASE_END_OF_TICK) return;
    Moment *stop = world_reallocate(table_get(held_stops, position.now.thread), sizeof *stop);
    *stop = position.now;
    table_put(held_stops, stop->thread, stop);
}

Moment history_moment_of(uint32_t thread_number) {
    const Moment *stop = table_get(held_stops, thread_number);
    return stop ? *stop : position.now;
}

uint64_t history_name_moment_of(uint32_t thread_number) {
    const Moment *stop = table_get(held_stops, thread_number);
    return stop ? stop->name : moments_name_now();
}

/* ---- Probes ---- */

static bool wants_method(const Method *method) {
    return travel_probes_all_of(method) || watch.method == method->number;
}

static bool wants_bytecode(const Method *method, int bytecode_index) {
    bool is_watched = watch.method == method->number && watch.bytecode_index == bytecode_index;
    return is_watched || travel_probes_all_of(method);
}

bool moments_watch(const Moment *moment) {
    Watch before = watch;
    watch = moment ? (Watch){moment->method, moment->bytecode_index} : (Watch){0};
    return before.method != watch.method || before.bytecode_index != watch.bytecode_index;
}

/* ---- Reports ---- */

static bool time_stands_still(void) {
    return !position.is_kept || position.is_between_eras || history_is_scratch();
}

static void before_report(Thread *thread, Phase phase) {
    *report_count += phase == PHASE_OTHER;
    if (time_stands_still()) return;
    position.now = moment_in_report(thread, phase);
    if (travel_stops_before_report()) thread_return_to_loop(thread);
}

static void after_report(Thread *thread) {
    if (time_stands_still()) return;
    if (held_stops->count > 0) world_free(table_remove(held_stops, thread->number));
    if (!travel_stops_after_report()) return;
    thread_return_to_loop(thread);
    /* If travel has ended here, the debugger may have had the thread invoke a method. */
    thread_stand_while_suspended(thread);
}

#define UNUSED(Type, name) , __attribute__((unused)) Type name

/* Each report in which a thread may stop, with its parameters after the thread. */
#define REPORTS(X)                                                                                 \
    X(method_entered, PHASE_ENTRY, UNUSED(Frame *, frame))                                         \
    X(bytecode_reached, PHASE_BYTECODE, UNUSED(Frame *, frame))                                    \
    X(field_reached, PHASE_FIELD, UNUSED(Frame *, frame) UNUSED(Field *, field))                   \
    X(method_leaving, PHASE_LEAVING, UNUSED(Frame *, frame) UNUSED(Slot, result))                  \
    X(exception_thrown, PHASE_OTHER, UNUSED(Frame *, catcher) UNUSED(int, handler_index))          \
    X(class_prepared, PHASE_OTHER, UNUSED(Class *, class))                                         \
    X(thread_started, PHASE_OTHER, )                                                               \
    X(thread_ending, PHASE_OTHER, )                                                                \
    X(monitor_contended, PHASE_OTHER, UNUSED(Object *, object))                                    \
    X(monitor_entered, PHASE_OTHER, UNUSED(Object *, object))                                      \
    X(monitor_waiting, PHASE_OTHER, UNUSED(Object *, object) UNUSED(int64_t, milliseconds))        \
    X(monitor_waited, PHASE_OTHER, UNUSED(Object *, object) UNUSED(bool, timed_out))               \
    X(vm_dying, PHASE_OTHER, )

#define DEFINE_REPORTS(name, phase, ...)                                                           \
    static void before_##name(Thread *thread __VA_ARGS__) {                                        \
        before_report(thread, phase);                                                              \
    }                                                                                              \
    static void after_##name(Thread *thread __VA_ARGS__) {                                         \
        after_report(thread);                                                                      \
    }
#define BEFORE_MEMBER(name, ...) .name = before_##name,
#define AFTER_MEMBER(name, ...) .name = after_##name,

REPORTS(DEFINE_REPORTS)

/* A replay leaves out a native method's reads of primitive fields, so they can have no moment. */
static bool is_replayed_access(const Field *field, const Slot *new_value) {
    return new_value || field->type == TYPE_OBJECT;
}

static void before_foreign_field(Thread *thread, const Field *field UNUSED(Object *, object),
                                 const Slot *new_value) {
    if (is_replayed_access(field, new_value)) before_report(thread, PHASE_OTHER);
}

static void after_foreign_field(Thread *thread, const Field *field UNUSED(Object *, object),
                                const Slot *new_value) {
    if (is_replayed_access(field, new_value)) after_report(thread);
}

/* History begins once the class library is up. */
static void before_vm_started(Thread *thread) {
    position.is_kept = true;
    before_report(thread, PHASE_OTHER);
}

/* The loop takes the first checkpoint. */
static void after_vm_started(Thread *thread) {
    if (!timeline_first()) thread_return_to_loop(thread);
    after_report(thread);
}

void moments_observe_first(void) {
    static const Observer first = {.wants_method = wants_method,
                                   .wants_bytecode = wants_bytecode,
                                   .vm_started = before_vm_started,
                                   .foreign_field_reached = before_foreign_field,
                                   REPORTS(BEFORE_MEMBER)};
    observer_set_first(&first);
}

void moments_observe_last(void) {
    static const Observer last = {.vm_started = after_vm_started,
                                  .foreign_field_reached = after_foreign_field,
                                  REPORTS(AFTER_MEMBER)};
    observer_set_last(&last);
}
