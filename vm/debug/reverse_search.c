/* Filters the VM's events while the program jumps in time. During a search, an event is not sent:
 * its moment is noted if the debugger would have stopped there. When the jump ends, the debugger is
 * told which threads have appeared and vanished, so that its list of them stays right. */
#include "reverse_search.h"

#include "vitro/class/loader_table.h"
#include "vitro/options/options.h"

#include <stdio.h>

static const Listener *listener;

static struct {
    bool has_stop;
    Moment stop;
    bool is_whole;  /* the window reaches up to the origin */
    bool has_ended; /* the running steps are still as the search left them */
} search;

static bool is_jumping;
/* During a jump: the ids of the threads that the debugger takes to be alive. Each value
 * points to whether the thread is virtual. */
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
    static const bool truths[] = {false, true};
    for (Thread *thread = NULL; (thread = debug_next_of_all_threads(thread));) {
        table_put(&known_threads, object_number(thread->object),
                  (void *)&truths[thread->is_virtual]);
    }
}

/* Leaves in `known_threads` those that are not alive now. */
static void announce_revived_threads(void) {
    for (Thread *thread = NULL; (thread = debug_next_of_all_threads(thread));) {
        if (table_remove(&known_threads, object_number(thread->object))) continue;
        listener->announce_thread(EVENT_THREAD_START, debug_share_object(thread->object),
                                  thread->is_virtual);
    }
}

static void announce_vanished_threads(void) {
    for (TableEntry *entry = NULL; (entry = table_next(&known_threads, entry));) {
        listener->announce_thread(EVENT_THREAD_DEATH, entry->key, *(const bool *)entry->value);
    }
    table_clear(&known_threads);
}

/* jdb forgets its current thread when that one dies. So the stop, which gives it another, is
 * reported between these two calls. */
static void begin_arrival(void) {
    search.has_ended = true;
    if (is_jumping) announce_revived_threads();
    is_jumping = false;
}

static void end_arrival(void) {
    announce_vanished_threads();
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

static bool is_about_class(EventKind kind) {
    return kind == EVENT_CLASS_PREPARE || kind == EVENT_CLASS_UNLOAD ||
           kind == EVENT_CLASS_REPLACED;
}

/* What happens to a class is told once, when it happens in the present. */
static bool is_news(EventKind kind) {
    if (history_is_scratch()) return kind == EVENT_INVOKED;
    return !is_about_class(kind) || !history_is_past();
}

void reverse_search_report(Event *event) {
    switch (history_activity()) {
    case ACTIVITY_SKIPPING:
        /* The way to a bookmark in a recording may lead beyond the present. */
        if (is_about_class(event->kind) && is_news(event->kind)) listener->report(event);
        break;
    case ACTIVITY_SEARCHING: consider_stop(event); break;
    case ACTIVITY_ARRIVED:
        begin_arrival();
        listener->report(event);
        end_arrival();
        break;
    case ACTIVITY_RUNNING:
        if (event->kind == EVENT_INVOKED || event->kind == EVENT_REDEFINED) {
            history_end_invocation(event->thread);
        }
        if (is_news(event->kind)) listener->report(event);
        break;
    }
}

/* ---- Stops that no request asked for ---- */

static bool can_be_shown(const Thread *thread) {
    return thread && thread_is_shown(thread) && frame_top(thread);
}

static bool runs_program_code(const Thread *thread) {
    const Frame *frame = frame_top(thread);
    while (frame && !loader_is_of_program(frame->method->owner->loader)) {
        frame = frame_caller(frame);
    }
    return frame != NULL;
}

/* Between two slices no thread is the current one, so this picks one that the user will know. */
static Thread *choose_thread_to_show(void) {
    Thread *chosen = steps_newest_thread();
    if (can_be_shown(chosen)) return chosen;
    chosen = NULL;
    for (Thread *thread = NULL; (thread = debug_next_of_all_threads(thread));) {
        if (runs_program_code(thread)) return thread;
        if (!chosen && can_be_shown(thread)) chosen = thread;
    }
    return chosen;
}

static Event event_of_stop(void) {
    Event event = {.kind = EVENT_BYTECODE, .thread = thread_by_number(history_now().thread)};
    event.cannot_invoke = !can_be_shown(event.thread);
    if (event.cannot_invoke) event.thread = choose_thread_to_show();
    event.frame = event.thread ? shown_top_frame(event.thread) : NULL;
    if (event.frame) event.location = debug_frame_location(event.thread, event.frame);
    return event;
}

static void stopped(void) {
    Buffer reason = {.outside = true};
    history_describe_stop(&reason);
    fprintf(stderr, "vitro: %s\n", reason.data);
    Event event = event_of_stop();
    steps_start_afresh();
    begin_arrival();
    listener->stopped(&event, reason.data);
    end_arrival();
    buffer_clear(&reason);
}

/* ---- The other hooks ---- */

static void depart(void) {
    if (!history_is_past()) note_classes();
    if (!is_jumping) note_threads();
    is_jumping = true;
}

static Moment begin_search(uint32_t turning_thread) {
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
    begin_arrival();
    end_arrival();
}

static void time_moves(void) {
    ids_note_time_moved();
    listener->time_moves();
    if (!search.has_ended || history_direction() != FORWARD) return;
    search.has_ended = false;
    steps_start_afresh();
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
    static const TravelHooks hooks = {
        .depart = depart,
        .begin_search = begin_search,
        .begin_window = steps_begin_window,
        .end_window = end_window,
        .interrupted = interrupted,
        .stopped = stopped,
        .time_moves = time_moves,
        .world_replaced = world_replaced,
        .present_reached = present_reached,
        .invocation_abandoned = invocation_abandoned,
    };
    listener = chosen;
    history_set_hooks(&hooks);
    steps_observe_searches();
}

void debug_set_bookmark(uint64_t name) {
    history_set_bookmark(name);
}

bool debug_is_replay(void) {
    return options.replay_file != NULL;
}

bool debug_has_start_moment(void) {
    return options.start_moment != 0;
}

void debug_set_attended(bool is_attended) {
    history_set_attended(is_attended);
    if (is_attended) return;
    table_clear(&known_threads);
    is_jumping = false;
    history_adopt_invokes();
}
