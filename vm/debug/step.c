/* Where a step ends.
 *
 * A step watches one frame. Only that frame has a probe at every bytecode, so what it calls runs at
 * full speed. When it returns or is unwound, its caller is watched instead, and the next bytecode
 * there ends the step. A step into also has a probe at the start of each method that its filters
 * admit, and a step out needs only the returns of the watched frame's method.
 *
 * HotSpot does not single-step through code where a step cannot end, and when it comes out of such
 * code into a callback or an exception handler, it misses the first bytecode there. Debuggers and
 * their users know where that makes a step end, so Vitro passes over the same bytecode. */
#include <stdlib.h>

#include "step.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/exec/probes.h"
#include "vitro/runtime/observer.h"

enum { NO_LINE = -1 };

List steps = {.outside = true};

static int64_t line_at(Step *step, const Frame *frame, uint32_t index) {
    /* A debugger cannot ask for the lines of an obsolete method. */
    if (frame->method->is_obsolete || frame->method->is_removed) return NO_LINE;
    const MethodInfo *method = frame->method->info;
    if (step->lines_of != method) {
        step->lines.length = 0;
        stratum_lines(method, &step->lines);
        step->lines_of = method;
    }
    const SourceLine *lines = (const SourceLine *)step->lines.data;
    const SourceLine *nearest = NULL;
    for (size_t i = 0; i < step->lines.length / sizeof *lines; i++) {
        if (lines[i].start > index) continue;
        if (!nearest || lines[i].start >= nearest->start) nearest = &lines[i];
    }
    if (nearest) return nearest->line;
    /* What comes before the first line, as Kotlin's checks of arguments do, belongs to it. */
    return step->lines.length > 0 ? lines[0].line : NO_LINE;
}

int64_t step_line_of(Step *step, const Frame *frame) {
    return line_at(step, frame, (uint32_t)frame_bytecode_index(frame));
}

/* ---- Planning ---- */

static bool may_stop_on_entering(const Step *step, const Method *method) {
    if (!method->info->code) return false;
    if (step->is_in_c) return true;
    if (step->depth != STEP_INTO || !step->filter(method->owner->record, step->context)) {
        return false;
    }
    const LineNumber *rows;
    return step->size == STEP_BYTECODE || method_line_numbers(method->info, &rows) > 0;
}

static bool awaits_return(const Step *step) {
    return step->depth == STEP_OUT && !step->has_left;
}

static bool awaits_return_of(const Step *step, const Method *method) {
    return awaits_return(step) && step->frame && step->frame->method == method;
}

bool steps_want_method(const Method *method) {
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        if (awaits_return_of(step, method) || may_stop_on_entering(step, method)) return true;
    }
    return false;
}

bool steps_want_bytecode(const Method *method, int index) {
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        if (index == 0 && may_stop_on_entering(step, method)) return true;
        if (awaits_return_of(step, method) && is_return_at(method->info, index)) return true;
    }
    return false;
}

bool steps_want_frame(const Thread *thread, const Frame *frame) {
    (void)thread;
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = steps.items[i];
        if (step->frame == frame && !awaits_return(step)) return true;
    }
    return false;
}

/* The part of a step that decides its probes. */
typedef struct Plan {
    Frame *frame;
    Method *awaited; /* whose returns have probes */
    bool is_in_c;
} Plan;

static Plan plan_of(const Step *step) {
    Method *awaited = awaits_return(step) && step->frame ? step->frame->method : NULL;
    return (Plan){step->frame, awaited, step->is_in_c};
}

static void replan(Thread *thread, Plan before, Plan after) {
    if (before.is_in_c != after.is_in_c) probes_replan_all();
    if (before.awaited != after.awaited) {
        if (before.awaited) probes_replan(before.awaited);
        if (after.awaited) probes_replan(after.awaited);
    } else if (before.frame == after.frame) {
        return;
    }
    if (before.frame) probes_replan_frame(thread, before.frame);
    if (after.frame) probes_replan_frame(thread, after.frame);
}

/* ---- Following the thread ---- */

static Frame *moved(const Frame *frame, ptrdiff_t distance) {
    return frame ? (Frame *)((uintptr_t)frame + (uintptr_t)distance) : NULL;
}

void step_follow_stack(Step *step) {
    const Thread *thread = thread_by_number(step->thread_number);
    if (!thread) step->frame = NULL;
    if (!thread || !thread->stack_base) return;
    ptrdiff_t distance = (const char *)thread->stack_base - (const char *)step->stack_base;
    step->stack_base = thread->stack_base;
    step->frame = moved(step->frame, distance);
    step->back.target = moved(step->back.target, distance);
    step->back.hidden_call = moved(step->back.hidden_call, distance);
}

void steps_follow_stack(Thread *thread) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->thread_number == thread->number) step_follow_stack(step);
    }
}

/* A step does not stop in what the VM calls on a bytecode's behalf, such as a class loader or a
 * bootstrap method, nor in what a debugger invokes. As on HotSpot, it does stop in the class
 * initialiser that a `new` runs. */
bool step_is_hidden_call(const Frame *frame) {
    const Frame *caller = frame_caller(frame);
    if (!frame_called_from_c(frame) || !caller || frame_is_native(caller)) return false;
    int opcode = caller->method->info->code[frame_bytecode_index(caller)];
    return opcode != OPCODE_NEW || frame->method->name != SYMBOL("<clinit>");
}

/* Moves on to the nearest Java frame below the watched one. */
static void watch_caller(Step *step) {
    step->has_left = true;
    do {
        if (frame_called_from_c(step->frame)) step->is_in_c = true;
        step->frame = frame_caller(step->frame);
    } while (step->frame && frame_is_native(step->frame));
}

void step_watch(Step *step, Frame *frame) {
    step->frame = frame;
    step->has_left = false;
    step->passes_next = false;
    step->is_in_c = false;
    if (frame && frame_is_native(frame)) {
        watch_caller(step);
    } else if (frame && step->size == STEP_LINE) {
        step->line = step_line_of(step, frame);
    }
}

/* After a pop, and while a monitor is being entered, the debugger sees the frame at a bytecode that
 * is yet to be reported. The step begins there, and so does not end there. */
static void pass_shown_bytecode(Step *step, const Thread *thread) {
    if (!step->frame || step->frame != thread->frame || step->depth == STEP_OUT) return;
    int64_t shown = debug_frame_location(thread, step->frame).index;
    step->passes_next = frames_were_popped(thread) || shown != frame_bytecode_index(step->frame);
    if (step->passes_next) step->line = line_at(step, step->frame, (uint32_t)shown);
}

static void begin_at_top(Step *step, Thread *thread, Plan before) {
    step_watch(step, frame_top(thread));
    pass_shown_bytecode(step, thread);
    if (!frame_top(thread)) step->is_in_c = step->depth == STEP_INTO;
    replan(thread, before, plan_of(step));
}

void step_begin_again(Step *step, Thread *thread) {
    begin_at_top(step, thread, plan_of(step));
}

void steps_leave_frame(Thread *thread, const Frame *frame) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->frame != frame) continue;
        Plan before = plan_of(step);
        before.frame = NULL; /* its form no longer matters */
        watch_caller(step);
        replan(thread, before, plan_of(step));
    }
}

/* Whether HotSpot would be running, not single-stepping, as an exception leaves this frame. */
static bool is_unseen(const Step *step, const Frame *frame) {
    if (awaits_return(step)) return true;
    if (frame == step->frame) return step->is_unwinding_unseen;
    if (step->depth == STEP_INTO && step->size == STEP_BYTECODE) return false;
    return frame_is_native(frame) ? step->depth == STEP_INTO : !step_is_hidden_call(frame);
}

void steps_unwind_frame(Thread *thread, const Frame *frame) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->thread_number != thread->number) continue;
        step->is_unwinding_unseen = is_unseen(step, frame);
    }
    steps_leave_frame(thread, frame);
}

void steps_catch_exception(Thread *thread, Frame *frame, int row) {
    (void)row;
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->thread_number != thread->number) continue;
        if (frame == step->frame && !awaits_return(step)) {
            step->passes_next = step->is_unwinding_unseen;
        }
        step->is_unwinding_unseen = false;
    }
}

void steps_restart(Thread *thread) {
    /* No step may be asked about a popped frame while another one is planned. */
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->thread_number == thread->number) step->frame = NULL;
    }
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->thread_number != thread->number) continue;
        step_begin_again(step, thread);
        probes_replan_all();
    }
}

void steps_follow_new_lines(const Class *class) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        step_follow_stack(step);
        bool is_affected = step->frame && step->frame->method->owner == class;
        if (is_affected && step->size == STEP_LINE) step->line = step_line_of(step, step->frame);
    }
}

Step *debug_step_begin(Thread *thread, StepSize size, StepDepth depth, StepFilter filter,
                       void *context) {
    Step *step = malloc(sizeof *step);
    *step = (Step){
        .thread_number = thread->number,
        .stack_base = thread->stack_base,
        .size = size,
        .depth = depth,
        .filter = filter,
        .context = context,
        .lines.outside = true,
    };
    list_add(&steps, step);
    step_note_start(step);
    begin_at_top(step, thread, (Plan){0});
    if (depth == STEP_INTO) probes_replan_all();
    return step;
}

void debug_step_end(Step *step) {
    list_remove(&steps, step);
    step_follow_stack(step);
    replan(thread_by_number(step->thread_number), plan_of(step), (Plan){0});
    if (step->depth == STEP_INTO) probes_replan_all();
    buffer_clear(&step->lines);
    free(step);
}

static bool may_end_in_callee(const Step *step, const Frame *frame) {
    if (!may_stop_on_entering(step, frame->method)) return false;
    for (; frame && frame != step->frame; frame = frame_caller(frame)) {
        if (step_is_hidden_call(frame) && frame > step->back.hidden_call) return false;
    }
    return true;
}

/* Whether the step comes to this frame through Java code where it could not end. */
static bool is_callback(const Step *step, const Frame *frame) {
    if (step->is_in_c || step->size == STEP_BYTECODE) return false;
    do {
        frame = frame_caller(frame);
    } while (frame && frame_is_native(frame));
    return frame != step->frame;
}

static bool ends_in_callee(Step *step, const Event *event) {
    Frame *frame = event->frame;
    if (!may_end_in_callee(step, frame)) return false;
    /* HotSpot sends a method's entry and the step in one composite, which needs one location. */
    if (event->is_entry || !is_callback(step, frame)) return true;
    if (is_return_at(frame->method->info, frame_bytecode_index(frame))) return false;
    Plan before = plan_of(step);
    step->frame = frame;
    step->has_left = true;
    replan(event->thread, before, plan_of(step));
    return false;
}

static bool ends_in_watched_frame(Step *step) {
    bool is_passed = step->passes_next;
    step->passes_next = false;
    step->is_unwinding_unseen = false;
    if (is_passed) return false;
    if (step->has_left) return true;
    if (step->depth == STEP_OUT) return false;
    if (step->size == STEP_BYTECODE || step->line == NO_LINE) return true;
    return step_line_of(step, step->frame) != step->line;
}

bool step_goes_on_to(Step *step, const Event *event) {
    bool ends =
        event->frame == step->frame ? ends_in_watched_frame(step) : ends_in_callee(step, event);
    if (ends) step_begin_again(step, event->thread);
    return ends;
}

bool debug_step_completes(Step *step, const Event *event) {
    if (event->thread->number != step->thread_number) return false;
    if (history_activity() != ACTIVITY_RUNNING) return step_has_come_back(step);
    return !step->back.has_set_out && step_goes_on_to(step, event);
}
