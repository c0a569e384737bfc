/* The debugger's Observer. It asks for the probes that the agent's requests and the running steps
 * need, and turns the VM's reports into Events. If an event has suspended the thread, the thread
 * waits here, in the report. */
#include "reverse_search.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/exec/probes.h"
#include "vitro/outside/loop.h"
#include "vitro/runtime/observer.h"

static const Listener *listener;
static bool is_paused;
/* A frame whose entry has yet to be reported. A method's entry, a step and a breakpoint at its
 * first bytecode must come in one composite. */
static WORLD_STATE(const Frame *, entered_frame);
/* The id of an exception that has just left Java code for C. If a native method only passes it on,
 * that is not reported as another throw. */
static WORLD_STATE(uint64_t, passing_exception);

struct uv_loop_s *debug_loop(void) {
    return loop_handle();
}

void debug_set_paused(bool paused) {
    if (paused) history_interrupt();
    is_paused = paused;
    scheduler_set_paused(paused);
}

/* ---- Planning ---- */

static int interest_in(const Method *method) {
    return listener->interest_in(debug_method_of(method));
}

/* By name alone, as resolving the field would be a change that the program could see. */
static bool may_be_watched(const MethodInfo *method, Bytecode bytecode) {
    if (bytecode.opcode < OPCODE_GETSTATIC || bytecode.opcode > OPCODE_PUTFIELD) return false;
    bool is_write = bytecode.opcode == OPCODE_PUTSTATIC || bytecode.opcode == OPCODE_PUTFIELD;
    return listener->watches_field(constant_member(method->file, bytecode.operand).name, is_write);
}

static bool uses_watched_field(const MethodInfo *method) {
    for (int index = 0; index < (int)method->code_length;) {
        Bytecode bytecode = bytecode_decode(method, index);
        if (may_be_watched(method, bytecode)) return true;
        index += bytecode.length;
    }
    return false;
}

/* Without history, watchpoints see only what they see on HotSpot. */
static bool may_write_watched_field(const Method *method) {
    return history_is_kept() && listener->watches_field(NULL, true) && is_unsafe_write(method);
}

static bool wants_method(const Method *method) {
    if (history_activity() == ACTIVITY_SKIPPING) return false;
    if (may_write_watched_field(method)) return true;
    int interest = interest_in(method);
    if (interest & ~INTEREST_FIELDS) return true;
    return (interest && uses_watched_field(method->info)) || steps_want_method(method);
}

static bool wants_bytecode(const Method *method, int index) {
    const MethodInfo *info = method->info;
    int interest = interest_in(method);
    if ((interest & INTEREST_ENTRY) && index == 0) return true;
    if ((interest & INTEREST_EXIT) && is_return_at(info, index)) return true;
    if ((interest & INTEREST_FIELDS) && may_be_watched(info, bytecode_decode(info, index))) {
        return true;
    }
    return listener->has_breakpoint(debug_method_of(method), index) ||
           steps_want_bytecode(method, index);
}

void debug_replan_method(uint32_t number) {
    Method *method = method_by_number(number);
    if (method) probes_replan(method);
}

void debug_replan_all(void) {
    probes_replan_all();
}

/* ---- Reporting ---- */

static bool is_hidden(const Event *event) {
    const Thread *thread = event->thread;
    return !thread_is_shown(thread) || (thread->is_switching && event->kind != EVENT_INVOKED);
}

void report_event(Event *event) {
    if (!listener) return;
    if (event->thread && is_hidden(event)) {
        if (event->kind != EVENT_CLASS_PREPARE && event->kind != EVENT_VM_DEATH) return;
        event->thread = NULL;
    }
    event->frame = event->thread ? shown_top_frame(event->thread) : NULL;
    if (event->frame) event->location = debug_frame_location(event->thread, event->frame);
    reverse_search_report(event);
}

static bool must_stand(const Thread *thread) {
    return is_paused || thread_is_suspended(thread);
}

/* For a place where the thread cannot throw. */
static void report_and_stand(Event event) {
    Thread *thread = event.thread;
    report_event(&event);
    if (must_stand(thread)) thread_stand_while_suspended(thread);
}

static void report_and_honour(Event event) {
    Thread *thread = event.thread;
    report_event(&event);
    if (must_stand(thread)) thread_honour_suspension(thread);
}

/* Whether the debugger has just made the thread throw, pop or return instead of going on. */
static bool is_diverted(const Thread *thread) {
    return thread->exception || thread->redirection.request;
}

static Event field_event(Thread *thread, const Field *field, Object *object,
                         const Slot *new_value) {
    return (Event){
        .kind = new_value ? EVENT_FIELD_MODIFICATION : EVENT_FIELD_ACCESS,
        .thread = thread,
        .field = debug_field_of(field),
        .object = object,
        .value = {field->type, new_value ? *new_value : NO_VALUE},
    };
}

/* A debugger may move objects or change fields at each stop, so each write is looked up afresh. */
static void report_unsafe_writes(Thread *thread, const Frame *frame) {
    FieldWrite write;
    for (size_t i = 0; !is_diverted(thread) && unsafe_write_at(frame, i, &write); i++) {
        if (!listener->watches_field(write.field->name, true)) continue;
        report_and_honour(field_event(thread, write.field, write.object, &write.value));
    }
}

static void method_entered(Thread *thread, Frame *frame) {
    bool is_of_interest = interest_in(frame->method) & INTEREST_ENTRY;
    if (!frame_is_native(frame)) {
        if (is_of_interest) *entered_frame = frame;
        return;
    }
    if (is_of_interest) report_and_honour((Event){.kind = EVENT_METHOD_ENTRY, .thread = thread});
    if (may_write_watched_field(frame->method)) report_unsafe_writes(thread, frame);
}

static void report_exit(Thread *thread, const Frame *frame, Slot result) {
    if (!(interest_in(frame->method) & INTEREST_EXIT)) return;
    Value value = {frame->method->info->result, result};
    report_and_honour((Event){.kind = EVENT_METHOD_EXIT, .thread = thread, .value = value});
}

/* The value of that type on top of the operand stack. */
static Slot *top_operand(const Frame *frame, Type type) {
    return &frame_operands(frame)[frame_kinds(frame, NULL).depth - type_slots(type)];
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    bool is_entry = *entered_frame == frame;
    *entered_frame = NULL;
    if (is_diverted(thread)) return;
    if (history_yield_if_stopped(thread)) {
        thread_honour_suspension(thread);
    } else {
        report_and_honour((Event){.kind = EVENT_BYTECODE, .thread = thread, .is_entry = is_entry});
    }
    if (is_diverted(thread)) return;
    if (!is_return_at(frame->method->info, frame_bytecode_index(frame))) return;
    Type type = frame->method->info->result;
    report_exit(thread, frame, type == TYPE_VOID ? NO_VALUE : *top_operand(frame, type));
    if (!is_diverted(thread)) steps_leave_frame(thread, frame);
}

static void method_leaving(Thread *thread, Frame *frame, Slot result) {
    report_exit(thread, frame, result);
    if (!thread->exception) steps_leave_frame(thread, frame);
}

static void field_reached(Thread *thread, Frame *frame, Field *field) {
    int opcode = frame->method->info->code[frame_bytecode_index(frame)];
    bool is_write = opcode == OPCODE_PUTSTATIC || opcode == OPCODE_PUTFIELD;
    if (is_diverted(thread) || !listener->watches_field(field->name, is_write)) return;
    const Slot *value = top_operand(frame, is_write ? field->type : TYPE_VOID);
    Object *object = NULL;
    if (!(field->access & ACCESS_STATIC)) {
        object = value[-1].as_object;
        if (!object) return; /* it is about to throw instead */
    }
    report_and_honour(field_event(thread, field, object, is_write ? value : NULL));
}

/* An event needs a location, which a thread without frames lacks. */
static void foreign_field_reached(Thread *thread, const Field *field, Object *object,
                                  const Slot *new_value) {
    if (!listener->watches_field(field->name, new_value != NULL) || !frame_top(thread)) return;
    report_and_stand(field_event(thread, field, object, new_value));
}

static void frame_unwound(Thread *thread, Frame *frame) {
    if (frame_called_from_c(frame)) *passing_exception = object_number(thread->exception);
    steps_unwind_frame(thread, frame);
}

static void exception_thrown(Thread *thread, Frame *catcher, int handler_index) {
    bool is_passing = *passing_exception == object_number(thread->exception);
    *passing_exception = 0;
    if (is_passing && frame_is_native(thread->frame)) return;
    Event event = {.kind = EVENT_EXCEPTION, .thread = thread, .object = thread->exception};
    if (catcher) event.catch_location = (Location){debug_method_of(catcher->method), handler_index};
    report_and_honour(event);
}

static void class_prepared(Thread *thread, Class *class) {
    report_and_stand(
        (Event){.kind = EVENT_CLASS_PREPARE, .thread = thread, .class = class->record});
}

static void class_redefined(Thread *thread, Class *class) {
    (void)thread;
    steps_follow_new_lines(class);
    report_event(&(Event){.kind = EVENT_CLASS_REPLACED, .class = class->record});
}

static void class_unloaded(Class *class) {
    if (class->component || class->state == CLASS_LOADED) return; /* it was never announced */
    report_event(&(Event){.kind = EVENT_CLASS_UNLOAD, .class = class->record});
}

static void thread_started(Thread *thread) {
    report_and_stand((Event){.kind = EVENT_THREAD_START, .thread = thread});
}

static void thread_ending(Thread *thread) {
    report_and_stand((Event){.kind = EVENT_THREAD_DEATH, .thread = thread});
}

static void report_monitor(EventKind kind, Thread *thread, Object *object, Value value) {
    report_and_stand((Event){.kind = kind, .thread = thread, .object = object, .value = value});
}

static void monitor_contended(Thread *thread, Object *object) {
    report_monitor(EVENT_MONITOR_CONTENDED_ENTER, thread, object, (Value){.type = TYPE_VOID});
}

static void monitor_entered(Thread *thread, Object *object) {
    report_monitor(EVENT_MONITOR_CONTENDED_ENTERED, thread, object, (Value){.type = TYPE_VOID});
}

static void monitor_waiting(Thread *thread, Object *object, int64_t milliseconds) {
    Value timeout = {TYPE_LONG, long_value(milliseconds)};
    report_monitor(EVENT_MONITOR_WAIT, thread, object, timeout);
}

static void monitor_waited(Thread *thread, Object *object, bool timed_out) {
    Value outcome = {TYPE_BOOLEAN, int_value(timed_out)};
    report_monitor(EVENT_MONITOR_WAITED, thread, object, outcome);
}

static void vm_started(Thread *thread) {
    report_and_stand((Event){.kind = EVENT_VM_START, .thread = thread});
    thread_started(thread);
}

/* A replay that comes this far goes on in the present, which reports the end. */
static void vm_dying(Thread *thread) {
    if (history_is_past()) return;
    history_hold_before_exit(thread);
    if (thread->object) thread_ending(thread);
    report_and_stand((Event){.kind = EVENT_VM_DEATH, .thread = thread});
}

static const Observer OBSERVER = {
    .wants_method = wants_method,
    .wants_bytecode = wants_bytecode,
    .wants_frame = steps_want_frame,
    .method_entered = method_entered,
    .bytecode_reached = bytecode_reached,
    .field_reached = field_reached,
    .foreign_field_reached = foreign_field_reached,
    .method_leaving = method_leaving,
    .exception_thrown = exception_thrown,
    .frame_unwound = frame_unwound,
    .exception_caught = steps_catch_exception,
    .class_prepared = class_prepared,
    .class_redefined = class_redefined,
    .thread_started = thread_started,
    .thread_ending = thread_ending,
    .thread_mounted = steps_follow_stack,
    .thread_unmounted = steps_follow_stack,
    .monitor_contended = monitor_contended,
    .monitor_entered = monitor_entered,
    .monitor_waiting = monitor_waiting,
    .monitor_waited = monitor_waited,
    .vm_started = vm_started,
    .vm_dying = vm_dying,
    .class_unloaded = class_unloaded,
};

void debug_listen(const Listener *chosen) {
    listener = chosen;
    ids_start();
    reverse_search_start(chosen);
    observer_add(&OBSERVER);
}
