/* Stands between the VM's events and the agent while time moves: what a search would stop at is
 * only noted, and a debugger is told of classes and threads so that its lists stay right. */
#include "reverse_search.h"

#include <stdio.h>

static const Listener *listener;

static struct {
    bool has_stop;
    Moment stop;
    bool is_whole;  /* the window reaches up to the origin */
    bool has_ended; /* and no step has run forward since */
} search;

/* The ids of the threads that the debugger takes to be alive, while a search is under way. */
static Table known_threads = {.outside = true};
/* The records of the classes that it may have been told of, by number. */
static Table known_classes = {.outside = true};
static uint32_t known_class_limit;

/* ---- Classes ---- */

static void note_classes(void) {
    known_class_limit = class_number_limit();
    for (const ClassRecord *class = NULL; (class = debug_next_class(class));) {
        table_put(&known_classes, class->number, (void *)class);
    }
}

const ClassRecord *reverse_search_next_class(const ClassRecord *previous) {
    uint32_t limit = history_is_past() ? known_class_limit : class_number_limit();
    for (uint32_t number = previous ? previous->number + 1 : 1; number < limit; number++) {
        const Class *class = class_by_number(number);
        if (class && class_is_listed(class)) return class->record;
        const ClassRecord *known = table_get(&known_classes, number);
        if (known) return known;
    }
    return NULL;
}

/* ---- Threads ---- */

static void note_threads(void) {
    for (Thread *thread = NULL; (thread = debug_next_thread(thread));) {
        table_put(&known_threads, object_number(thread->object), &known_threads);
    }
}

/* Leaves in `known_threads` those that are not alive now. */
static void announce_revived_threads(void) {
    for (Thread *thread = NULL; (thread = debug_next_thread(thread));) {
        if (table_remove(&known_threads, object_number(thread->object))) continue;
        listener->announce_thread(EVENT_THREAD_START, debug_share_object(thread->object));
    }
}

static void announce_vanished_threads(void) {
    for (TableEntry *entry = NULL; (entry = table_next(&known_threads, entry));) {
        listener->announce_thread(EVENT_THREAD_DEATH, entry->key);
    }
    table_clear(&known_threads);
}

/* ---- Events ---- */

void reverse_search_note_stop(Moment stop) {
    search.has_stop = true;
    search.stop = stop;
}

static bool can_stop_search(EventKind kind) {
    return kind == EVENT_BYTECODE || kind == EVENT_EXCEPTION || kind == EVENT_FIELD_ACCESS ||
           kind == EVENT_FIELD_MODIFICATION || kind == EVENT_METHOD_ENTRY ||
           kind == EVENT_METHOD_EXIT;
}

static void consider_stop(const Event *event) {
    if (!can_stop_search(event->kind) || !listener->would_stop(event)) return;
    reverse_search_note_stop(history_now());
    if (event->kind == EVENT_BYTECODE) steps_pass_breakpoint(event->thread);
}

/* What happens to a class is told once, when it happens in the present. */
static bool is_news(EventKind kind) {
    if (history_is_scratch()) return kind == EVENT_INVOKED;
    bool is_about_class =
        kind == EVENT_CLASS_PREPARE || kind == EVENT_CLASS_UNLOAD || kind == EVENT_CLASS_REPLACED;
    return !is_about_class || !history_is_past();
}

/* jdb forgets its current thread when that one dies, so the stop, which gives it another, is told
 * first. */
static void report_arrival(Event *event) {
    bool is_first = known_threads.count > 0;
    event->is_at_start = is_first && history_activity() == ACTIVITY_AT_START;
    search.has_ended = true;
    if (is_first) announce_revived_threads();
    listener->report(event);
    if (is_first) announce_vanished_threads();
}

void reverse_search_report(Event *event) {
    switch (history_activity()) {
    case ACTIVITY_SKIPPING: break;
    case ACTIVITY_SEARCHING: consider_stop(event); break;
    case ACTIVITY_ARRIVED:
    case ACTIVITY_AT_START: report_arrival(event); break;
    case ACTIVITY_RUNNING:
        if (event->kind == EVENT_INVOKED || event->kind == EVENT_REDEFINED) {
            history_end_invocation(event->thread);
        }
        if (is_news(event->kind)) listener->report(event);
        break;
    }
}

/* ---- The ReverseSearch ---- */

static Moment begin_search(uint32_t turning_thread) {
    if (!history_is_past()) note_classes();
    note_threads();
    search.has_stop = false;
    search.is_whole = true;
    return steps_begin_search(turning_thread);
}

static Verdict end_window(Moment *stop) {
    if (!search.has_stop) {
        search.is_whole = false;
        return VERDICT_NOTHING;
    }
    if (!search.is_whole && steps_may_have_missed_stop()) {
        search.is_whole = true;
        return VERDICT_UNSURE;
    }
    *stop = search.stop;
    return VERDICT_STOP;
}

static void interrupted(void) {
    search.has_ended = true;
    announce_revived_threads();
    announce_vanished_threads();
}

static void time_moves(void) {
    ids_note_time_moved();
    listener->time_moves();
    if (!search.has_ended || history_direction() != FORWARD) return;
    search.has_ended = false;
    steps_turn_forward();
}

static void world_replaced(void) {
    ids_enter_new_world();
    steps_enter_new_world();
}

static void present_reached(void) {
    table_clear(&known_classes);
    read_only_catch_up();
    listener->present_reached();
}

static void invocation_abandoned(Thread *thread) {
    fputs("vitro: a method invoked in the past waits for another thread, and cannot go on\n",
          stderr);
    listener->report(
        &(Event){.kind = EVENT_INVOKED, .thread = thread, .error = ERROR_NOT_IMPLEMENTED});
}

void reverse_search_start(const Listener *chosen) {
    static const ReverseSearch reverse_search = {
        .begin_search = begin_search,
        .begin_window = steps_begin_window,
        .end_window = end_window,
        .interrupted = interrupted,
        .time_moves = time_moves,
        .world_replaced = world_replaced,
        .present_reached = present_reached,
        .invocation_abandoned = invocation_abandoned,
    };
    listener = chosen;
    history_set_reverse_search(&reverse_search);
    if (history_is_wanted()) steps_observe_searches();
}

/* ---- For the agent ---- */

bool debug_threads_move_together(void) {
    return (history_is_read_only() || history_direction() == BACKWARD) &&
           !history_has_invocations();
}

void debug_return_to_present(void) {
    table_clear(&known_threads);
    history_return();
    history_adopt_invokes();
}

bool debug_is_time_method(DebugMethod described) {
    const Method *method = method_by_number(described.number);
    return method && history_is_time_method(method);
}

DebugError debug_call_time_method(DebugMethod method, uint32_t thread_number, Object **result) {
    Buffer line = {.outside = true};
    history_adopt_invokes();
    history_call_time_method(method_by_number(method.number), thread_number, &line);
    Change change = {.kind = CHANGE_NEW_STRING, .data = buffer_bytes(&line)};
    DebugError error = debug_change(&change, result);
    buffer_clear(&line);
    return error;
}
