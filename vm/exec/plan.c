/* Decides which form each method and frame runs in, and where its probes stand. */
#include "compiler/compiler.h"
#include "executable.h"
#include "fusion.h"
#include "replace.h"
#include "slow_paths.h"
#include "vitro/base/world.h"
#include "vitro/exec/probes.h"
#include "vitro/options/options.h"
#include "vitro/thread/virtual.h"

#define ANY_OBSERVER(callback, ...)                                                                \
    ({                                                                                             \
        bool answer = false;                                                                       \
        for (const Observer **observer = observers; *observer && !answer; observer++) {            \
            answer = (*observer)->callback && (*observer)->callback(__VA_ARGS__);                  \
        }                                                                                          \
        answer;                                                                                    \
    })

static void place_probes(const Method *method, Translation *translation) {
    bool is_wanted = method->callable.executable->is_wanted;
    Instruction *entry = &translation->instructions[translation->prologue_count - 1];
    entry->handler = is_wanted ? handle_entry_probe : operation_handlers[entry->operation];
    int previous_index = -1;
    for (uint32_t i = translation->prologue_count; i < translation->count; i++) {
        Instruction *instruction = &translation->instructions[i];
        int index = instruction->bytecode_index;
        /* A return that unlocks, or a helper's call, is two instructions and one probe. */
        bool is_probed =
            index != previous_index && (translation->form == FORM_STEPPED ||
                                        (is_wanted && ANY_OBSERVER(wants_bytecode, method, index)));
        instruction->handler =
            is_probed ? handle_probe : operation_handlers[instruction->operation];
        previous_index = index;
    }
}

static void update_wanted(Method *method) {
    Executable *executable = executable_of(method);
    bool is_wanted = ANY_OBSERVER(wants_method, method);
    if (is_wanted == executable->is_wanted) return;
    executable->is_wanted = is_wanted;
    reconsider_replacements(method);
}

bool method_is_wanted(Method *method) {
    if (method->callable.entry == &unplanned_entry) update_wanted(method);
    return method->callable.executable->is_wanted;
}

static Form method_form(const Method *method) {
    return method->callable.executable->is_wanted || options.exact_form ? FORM_EXACT : FORM_FAST;
}

static const Instruction *body_of(Method *method, Form form) {
    if (!method->info->code) return &native_entry;
    Translation *translation = translation_in_form(method, form);
    fuse_all(translation);
    if (form == FORM_FAST) compiler_note_plan(method);
    return translation->instructions;
}

static const Instruction *entry_of(Method *method) {
    Form form = method_form(method);
    const Instruction *body = body_of(method, form);
    return form == FORM_FAST && intrinsic_is_usable(method) ? &intrinsic_entry : body;
}

void plan_method(Method *method) {
    if (method->callable.entry != &unplanned_entry) return;
    update_wanted(method);
    method->callable.entry = entry_of(method);
    /* Frames may stay in the exact form after the method has left it. */
    Translation *exact = method->callable.executable->forms[FORM_EXACT];
    if (exact) place_probes(method, exact);
}

/* Most methods run once or twice, and fusing them would cost more than it saves. */
static bool stays_unplanned(Method *method) {
    enum { COLD_CALLS = 4 };
    Executable *executable = executable_of(method);
    if (executable->is_replaceable || !method->info->code || executable->forms[FORM_EXACT])
        return false;
    if (executable->cold_calls >= COLD_CALLS || compiler_is_eager()) return false;
    executable->cold_calls++;
    update_wanted(method);
    return method_form(method) == FORM_FAST;
}

const Instruction *plan_for_one_call(Method *method) {
    enum { MOST_WAITS = 100 };
    if (stays_unplanned(method)) return translation_in_form(method, FORM_FAST)->instructions;
    plan_method(method);
    const Instruction *entry = method->callable.entry;
    Executable *executable = method->callable.executable;
    if (executable->awaits_helper && executable->helper_waits < MOST_WAITS) {
        executable->helper_waits++;
        method->callable.entry = &unplanned_entry;
    }
    return entry;
}

Resumption slow_plan(Thread *thread, Frame *frame) {
    return resume_at(thread, plan_for_one_call(frame->method));
}

Form planned_form(const Thread *thread, const Frame *frame) {
    return ANY_OBSERVER(wants_frame, thread, frame) ? FORM_STEPPED : method_form(frame->method);
}

static const Instruction *same_place(const Translation *from, const Instruction *position,
                                     const Translation *to) {
    size_t index = (size_t)(position - from->instructions);
    if (from->form != FORM_FAST || index < from->prologue_count) return &to->instructions[index];
    const Instruction *found = translation_find(to, position->bytecode_index);
    return found->operation == OP_GRANT_TICK ? found + 1 : found;
}

static void move_to_exact_form(Frame *frame, Form form) {
    Translation *from = translation_of(frame);
    if (from->form == form) return;
    bool is_new = !frame->method->callable.executable->forms[form];
    Translation *to = translation_in_form(frame->method, form);
    if (is_new) place_probes(frame->method, to);
    frame->position = same_place(from, frame->position, to);
}

void frame_leave_fast_form(Frame *frame) {
    const Translation *translation = translation_of(frame);
    if (translation && translation->form == FORM_FAST) move_to_exact_form(frame, FORM_EXACT);
}

void probes_replan_frame(Thread *thread, Frame *frame) {
    const Translation *translation = translation_of(frame);
    if (!translation) return;
    plan_method(frame->method);
    Form form = planned_form(thread, frame);
    if (form != FORM_FAST) {
        move_to_exact_form(frame, form);
    } else if (translation->form == FORM_STEPPED) {
        /* The fast form can only be entered at the head of a loop: see slow_end_slice_in_loop. */
        move_to_exact_form(frame, FORM_EXACT);
    }
}

/* Of one method, or of all. */
static void replan_frames(const Method *only) {
    for (Thread *thread = NULL; (thread = thread_next_of_all(thread));) {
        for (Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
            if (!only || frame->method == only) probes_replan_frame(thread, frame);
        }
    }
}

/* The next call plans it again. One that is replaced gets no call, so it is asked about now. */
static void unplan(Method *method) {
    method->callable.entry = &unplanned_entry;
    units_suspend(method);
    const Executable *executable = method->callable.executable;
    if (executable && executable->is_replaceable) update_wanted(method);
}

void probes_replan(Method *method) {
    if (!method->callable.executable) return;
    unplan(method);
    replan_frames(method);
}

void probes_replan_all(void) {
    const List *methods = executable_methods();
    for (uint32_t i = 0; i < methods->count; i++) {
        Method *method = methods->items[i];
        if (!method->owner->is_unloaded) unplan(method);
    }
    replan_frames(NULL);
}
