/* Finds where a step ends when time runs backward. While history replays a window of time, each
 * step notes every moment at which it could end. The last such moment is where it does end.
 *
 * A step into imitates a user who steps forward again and again through the window. A step over or
 * out can end only in one frame, its target, which is chosen when the step sets out. */
#include "reverse_search.h"
#include "step.h"
#include "vitro/exec/probes.h"
#include "vitro/runtime/observer.h"

/* The method entries at which the user began a step: method numbers, by tick. Forward stepping
 * skips the first bytecode of a callback or a class initialiser. But a breakpoint may have stopped
 * there, and stepping back from the next line should then return to it. */
static Table step_starts = {.outside = true};

static Thread *thread_of(const Step *step) {
    return thread_by_number(step->thread_number);
}

static bool is_admitted(const Step *step, const Frame *frame) {
    return !frame_is_native(frame) && step->filter(frame->method->owner->record, step->context);
}

static bool can_end_in(const Step *step, const Frame *frame) {
    const LineNumber *rows;
    return is_admitted(step, frame) &&
           (step->size == STEP_BYTECODE || method_line_numbers(frame->method->info, &rows) > 0);
}

static Frame *first_to_end_in(const Step *step, Frame *frame) {
    while (frame && !can_end_in(step, frame)) {
        frame = frame_caller(frame);
    }
    return frame;
}

/* ---- Setting out ---- */

void step_note_start(const Step *step) {
    Moment start = history_moment_of(step->thread_number);
    if (start.is_entry && start.thread == step->thread_number) {
        table_put(&step_starts, start.tick, (void *)(uintptr_t)start.method);
    }
}

static bool is_at_step_start(void) {
    Moment now = history_now();
    return now.is_entry && (uintptr_t)table_get(&step_starts, now.tick) == now.method;
}

static void choose_target(Step *step, Frame *top, Moment origin) {
    /* The debugger may have popped the frame that the thread stopped in, so compare the methods. */
    bool is_at_entry = top && origin.is_entry && origin.thread == step->thread_number &&
                       origin.method == top->method->number;
    Frame *first = top && (step->depth == STEP_OUT || is_at_entry) ? frame_caller(top) : top;
    step->back.target = first_to_end_in(step, first);
    step->back.target_method = step->back.target ? step->back.target->method->number : 0;
}

/* Chooses the step's frames. This is done once: a step that is interrupted by a breakpoint and then
 * resumed keeps them. */
static void set_out(Step *step, Moment origin) {
    const Thread *thread = thread_of(step);
    Frame *frame = thread ? frame_top(thread) : NULL;
    step->back.has_set_out = true;
    if (step->depth != STEP_INTO) choose_target(step, frame, origin);
    while (frame && !step_is_hidden_call(frame)) {
        frame = frame_caller(frame);
    }
    step->back.hidden_call = frame;
}

static bool can_end_at(const Step *step, Moment moment) {
    if (moment.thread != step->thread_number || moment.phase != PHASE_BYTECODE) return false;
    const Method *method = method_by_number(moment.method);
    return method && step->filter(method->owner->record, step->context);
}

Moment steps_begin_search(uint32_t turning_thread) {
    const Step *newest = steps.count > 0 ? steps.items[steps.count - 1] : NULL;
    Moment origin =
        history_moment_of(turning_thread && newest ? newest->thread_number : turning_thread);
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (!step->back.has_set_out) set_out(step, origin);
        step->back.origin = origin;
        step->back.can_stay = can_end_at(step, origin);
        step->back.has_stop = false;
        step->back.has_run = false;
        step->back.has_run_later = false;
    }
    return origin;
}

/* ---- A window ---- */

static bool is_target(const Step *step, const Frame *frame) {
    return frame == step->back.target && frame->method->number == step->back.target_method;
}

static Frame *find_target(const Step *step, Frame *frame) {
    while (frame && frame > step->back.target) {
        frame = frame_caller(frame);
    }
    return frame && is_target(step, frame) ? frame : NULL;
}

/* Returns the innermost frame in which a step can stop. Frames of calls that the VM itself made,
 * such as a class loader's, are skipped. */
static Frame *find_watched(const Step *step, Frame *top) {
    Frame *visible = top;
    for (Frame *frame = top; frame && frame > step->back.hidden_call; frame = frame_caller(frame)) {
        if (step_is_hidden_call(frame)) visible = frame_caller(frame);
    }
    return first_to_end_in(step, visible);
}

void steps_begin_window(void) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        Frame *top = thread_of(step) ? frame_top(thread_of(step)) : NULL;
        step->back.has_run_later |= step->back.has_run;
        if (step->depth == STEP_INTO) {
            step_watch(step, find_watched(step, top));
        } else if (find_target(step, top)) {
            step->line = step_line_of(step, step->back.target);
        }
    }
}

bool steps_may_have_missed_stop(void) {
    for (uint32_t i = 0; i < steps.count; i++) {
        if (((const Step *)steps.items[i])->back.has_run_later) return true;
    }
    return false;
}

static bool ends_in_target(Step *step, const Frame *frame) {
    if (step->depth == STEP_OUT || step->size == STEP_BYTECODE) return true;
    int64_t previous_line = step->line;
    step->line = step_line_of(step, frame);
    return history_now().is_entry || step->line != previous_line;
}

static bool could_end(Step *step, Thread *thread, Frame *frame) {
    if (step->depth != STEP_INTO) return is_target(step, frame) && ends_in_target(step, frame);
    step->back.has_run |= frame == step->frame;
    Event event = {.kind = EVENT_BYTECODE, .thread = thread, .frame = frame};
    if (!is_at_step_start()) return step_goes_on_to(step, &event) && is_admitted(step, frame);
    step_begin_again(step, thread);
    return is_admitted(step, frame);
}

void steps_pass_breakpoint(Thread *thread) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        if (step->depth == STEP_INTO && step->thread_number == thread->number) {
            step_begin_again(step, thread);
        }
    }
}

static bool is_searching(void) {
    return history_activity() == ACTIVITY_SEARCHING;
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    if (thread->is_switching) return;
    for (uint32_t i = 0; i < steps.count && is_searching(); i++) {
        Step *step = steps.items[i];
        if (step->thread_number != thread->number || !could_end(step, thread, frame)) continue;
        step->back.has_stop = true;
        step->back.stop = history_now();
        reverse_search_note_stop(history_now());
    }
}

/* A step cannot go back beyond the start of its thread, so it falls back on staying where it is.
 * Any real stop in this window comes later, and replaces that. */
static void thread_started(Thread *thread) {
    for (uint32_t i = 0; i < steps.count && is_searching(); i++) {
        Step *step = steps.items[i];
        if (step->thread_number != thread->number || !step->back.can_stay) continue;
        step->back.has_stop = true;
        step->back.stop = step->back.origin;
        reverse_search_note_stop(step->back.stop);
    }
}

/* The target may be entered within the window, so each call of its method gets an entry probe. */
static bool wants_method(const Method *method) {
    for (uint32_t i = 0; i < steps.count && is_searching(); i++) {
        if (((const Step *)steps.items[i])->back.target_method == method->number) return true;
    }
    return false;
}

static bool wants_frame(const Thread *thread, const Frame *frame) {
    (void)thread;
    for (uint32_t i = 0; i < steps.count && is_searching(); i++) {
        if (is_target(steps.items[i], frame)) return true;
    }
    return false;
}

static void method_entered(Thread *thread, Frame *frame) {
    if (wants_frame(thread, frame)) probes_replan_frame(thread, frame);
}

void steps_observe_searches(void) {
    static const Observer observer = {.wants_method = wants_method,
                                      .wants_frame = wants_frame,
                                      .method_entered = method_entered,
                                      .thread_started = thread_started,
                                      .bytecode_reached = bytecode_reached};
    observer_add(&observer);
}

/* ---- Arriving ---- */

bool step_has_come_back(Step *step) {
    if (!step->back.has_stop || moment_compare(step->back.stop, history_now()) != 0) return false;
    step->back = (BackwardStep){0};
    return true;
}

static bool has_frame(const Thread *thread, const Frame *wanted) {
    const Frame *frame = thread ? frame_top(thread) : NULL;
    while (frame && frame > wanted) {
        frame = frame_caller(frame);
    }
    return frame == wanted;
}

void steps_enter_new_world(void) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        const Thread *thread = thread_of(step);
        step_follow_stack(step);
        if (history_activity() == ACTIVITY_SKIPPING || !thread) {
            step_watch(step, NULL);
        } else if (step->frame && !has_frame(thread, step->frame)) {
            step_watch(step, first_to_end_in(step, frame_top(thread)));
        }
    }
}

Thread *steps_newest_thread(void) {
    return steps.count > 0 ? thread_of(steps.items[steps.count - 1]) : NULL;
}

void steps_start_afresh(void) {
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = steps.items[i];
        Thread *thread = thread_of(step);
        step->back = (BackwardStep){0};
        if (thread) steps_restart(thread);
    }
}
