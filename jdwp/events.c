#include "events.h"

#include <uv.h>

#include "commands/commands.h"
#include "connection.h"
#include "thread_ids.h"
#include "threads.h"

enum { EVENT_COMMAND_SET = 64, COMPOSITE_COMMAND = 100 };

/* An Event.Composite command that is being built. One occurrence in the VM can match several
 * requests, and each match adds an event. */
typedef struct Composite {
    const Event *event;
    SuspendPolicy policy;
    int32_t count;
    Writer events;
} Composite;

static bool are_held;
static Writer held = {.outside = true};
static int32_t last_packet_id;
/* The ClassRecords of unloaded classes. The VM reports those during a collection, when no thread
 * can be suspended, so their events are sent later. */
static List unloaded = {.outside = true};
static uv_timer_t unload_timer;

/* ---- One event's bytes ---- */

static void write_field_details(Writer *out, const Event *event) {
    write_location(out, event->location);
    write_tagged_class(out, event->field.owner);
    write_u64(out, event->field.number);
    write_tagged_object(out, event->object);
    if (event->kind == EVENT_FIELD_MODIFICATION) write_value(out, event->value);
}

static void write_details(Writer *out, EventKind kind, const Event *event) {
    switch (kind) {
    case EVENT_SINGLE_STEP:
    case EVENT_BREAKPOINT:
    case EVENT_METHOD_ENTRY:
    case EVENT_METHOD_EXIT: write_location(out, event->location); break;
    case EVENT_METHOD_EXIT_WITH_RETURN_VALUE:
        write_location(out, event->location);
        write_value(out, event->value);
        break;
    case EVENT_EXCEPTION:
        write_location(out, event->location);
        write_tagged_object(out, event->object);
        write_location(out, event->catch_location);
        break;
    case EVENT_CLASS_PREPARE:
        write_tagged_class(out, event->class);
        write_signature(out, event->class);
        write_i32(out, debug_class_status(event->class));
        break;
    case EVENT_CLASS_UNLOAD: write_signature(out, event->class); break;
    case EVENT_FIELD_ACCESS:
    case EVENT_FIELD_MODIFICATION: write_field_details(out, event); break;
    case EVENT_MONITOR_CONTENDED_ENTER:
    case EVENT_MONITOR_CONTENDED_ENTERED:
    case EVENT_MONITOR_WAIT:
    case EVENT_MONITOR_WAITED:
        write_tagged_object(out, event->object);
        write_location(out, event->location);
        write_untagged_value(out, event->value);
        break;
    default: break;
    }
}

static void add_event(Composite *composite, EventKind kind, int32_t request, SuspendPolicy policy) {
    Writer *out = &composite->events;
    write_u8(out, kind);
    write_i32(out, request);
    if (kind != EVENT_CLASS_UNLOAD && kind != EVENT_VM_DEATH) {
        write_thread(out, composite->event->thread);
    }
    write_details(out, kind, composite->event);
    composite->count++;
    if (policy > composite->policy) composite->policy = policy;
}

static void add_requested(const EventRequest *request, void *composite) {
    /* HotSpot never suspends for an unloaded class, so clients do not resume after one. */
    SuspendPolicy policy = request->kind == EVENT_CLASS_UNLOAD ? SUSPEND_NONE : request->policy;
    add_event(composite, request->kind, request->id, policy);
}

/* ---- Sending ---- */

static void suspend_for(const Composite *composite) {
    const Event *event = composite->event;
    if (composite->policy == SUSPEND_NONE) return;
    Object *thread_object = debug_thread_object(event->thread);
    bool can_invoke = event->kind != EVENT_VM_START && !event->cannot_invoke;
    bool is_suspended = thread_object && threads_note_event(thread_object, can_invoke);
    /* VMDeath names no thread, so any policy that suspends must suspend them all. */
    if (composite->policy == SUSPEND_ALL || event->kind == EVENT_VM_DEATH) {
        threads_suspend_all();
    } else if (is_suspended) {
        threads_hold_time_for(thread_object);
    } else {
        threads_suspend(thread_object);
    }
}

static void write_packet(Writer *out, const Composite *composite) {
    size_t start = reserve_i32(out);
    last_packet_id = last_packet_id % INT32_MAX + 1;
    write_i32(out, last_packet_id);
    write_u8(out, 0); /* the flags */
    write_u8(out, EVENT_COMMAND_SET);
    write_u8(out, COMPOSITE_COMMAND);
    write_u8(out, composite->policy);
    write_i32(out, composite->count);
    buffer_append(out, composite->events.data, composite->events.length);
    patch_i32(out, start, (int32_t)(out->length - start));
}

static void send_composite(Composite *composite) {
    if (composite->count == 0) return;
    const Event *event = composite->event;
    bool keeps_policy = debug_thread_object(event->thread) || event->kind == EVENT_VM_DEATH;
    if (!keeps_policy && composite->policy == SUSPEND_EVENT_THREAD) composite->policy = SUSPEND_ALL;
    suspend_for(composite);
    write_packet(&held, composite);
    buffer_clear(&composite->events);
    events_hold(are_held);
}

void events_hold(bool is_held) {
    are_held = is_held;
    if (!is_held) {
        connection_send(&held);
        held.length = 0;
    }
    threads_pause_for(PAUSE_HELD_EVENTS, held.length > BACKLOG_LIMIT);
}

void events_forget(void) {
    buffer_clear(&held);
    list_clear(&unloaded);
    events_hold(false);
}

void events_greet(const Event *event, SuspendPolicy policy) {
    Composite composite = {.event = event, .events.outside = true};
    are_held = true;
    add_event(&composite, event->kind, 0, policy);
    send_composite(&composite);
}

/* ---- Matching ---- */

static void add_matches(Composite *composite, EventKind kind) {
    requests_match(kind, composite->event, add_requested, composite);
}

static void report_to_requests(const Event *event) {
    Composite composite = {.event = event, .events.outside = true};
    if (event->kind == EVENT_BYTECODE) {
        if (event->is_entry) add_matches(&composite, EVENT_METHOD_ENTRY);
        add_matches(&composite, EVENT_SINGLE_STEP);
        add_matches(&composite, EVENT_BREAKPOINT);
    } else {
        add_matches(&composite, event->kind);
    }
    if (event->kind == EVENT_METHOD_EXIT) {
        add_matches(&composite, EVENT_METHOD_EXIT_WITH_RETURN_VALUE);
    }
    if (event->kind == EVENT_VM_DEATH) add_event(&composite, EVENT_VM_DEATH, 0, SUSPEND_NONE);
    if (event->kind == EVENT_THREAD_DEATH && composite.count > 0) {
        thread_ids_note_death(debug_object_id(debug_thread_object(event->thread)));
    }
    send_composite(&composite);
}

void events_report_as(const Event *event, const List *requests) {
    Composite composite = {.event = event, .events.outside = true};
    for (uint32_t i = 0; i < requests->count; i++) {
        add_requested(requests->items[i], &composite);
    }
    send_composite(&composite);
}

typedef struct Announcement {
    Composite composite;
    uint64_t thread_id;
} Announcement;

static void add_announcement(const EventRequest *request, void *context) {
    Announcement *announcement = context;
    Writer *out = &announcement->composite.events;
    write_u8(out, request->kind);
    write_i32(out, request->id);
    write_u64(out, id_to_wire(announcement->thread_id));
    announcement->composite.count++;
}

void events_announce_thread(EventKind kind, uint64_t thread_id, bool is_virtual) {
    Announcement announcement = {{.event = &(Event){.kind = kind}, .events.outside = true},
                                 thread_id};
    if (kind == EVENT_THREAD_START) thread_ids_note_start(thread_id);
    requests_match_thread(kind, thread_id, is_virtual, add_announcement, &announcement);
    if (kind == EVENT_THREAD_DEATH && announcement.composite.count > 0) {
        thread_ids_note_death(thread_id);
    }
    send_composite(&announcement.composite);
}

static void report_unloaded(void) {
    for (uint32_t i = 0; i < unloaded.count; i++) {
        report_to_requests(&(Event){.kind = EVENT_CLASS_UNLOAD, .class = unloaded.items[i]});
    }
    list_clear(&unloaded);
}

static void on_unload_timer(uv_timer_t *timer) {
    (void)timer;
    report_unloaded();
}

static void queue_unloaded(const ClassRecord *class) {
    list_add(&unloaded, (void *)class);
    if (!unload_timer.loop) uv_timer_init(debug_loop(), &unload_timer);
    uv_timer_start(&unload_timer, on_unload_timer, 0, 0);
}

void events_report(const Event *event) {
    if (event->kind == EVENT_CLASS_UNLOAD) {
        queue_unloaded(event->class);
        return;
    }
    if (unloaded.count > 0) report_unloaded();
    switch (event->kind) {
    case EVENT_INVOKED: invocation_finish(event); break;
    case EVENT_CLASS_REPLACED: requests_clear_breakpoints(event->class); break;
    case EVENT_REDEFINED: redefinition_finish(event); break;
    case EVENT_THREAD_START:
        thread_ids_note_start(debug_object_id(debug_thread_object(event->thread)));
        threads_admit(event->thread);
        report_to_requests(event);
        break;
    case EVENT_VM_DEATH:
        report_to_requests(event);
        events_hold(false);
        connection_drain();
        break;
    default: report_to_requests(event); break;
    }
}
