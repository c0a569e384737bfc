/* The places where a thread stops between two bytecodes: the end of a slice, and a probe. */
#include "compiler/compiler.h"
#include "executable.h"
#include "fusion.h"
#include "redirect.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/outside/tuning.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

void await_tick(Thread *thread) {
    if (thread_end_slice(thread)) return;
    tuning_pass_overflow(thread);
    throw_stack_overflow(thread);
}

Resumption slow_end_slice(Thread *thread, __attribute__((unused)) Frame *frame) {
    compiler_sample(thread);
    Redirection outer = stop_begin(thread);
    await_tick(thread);
    Resumption resumption = resume_again(thread);
    stop_end(thread, outer, &resumption);
    return resumption;
}

/* Whether a frame that no longer needs probes can return to the fast form. That is safe at a loop's
 * head, where no operand is pending. Only a backward goto is used, because it is taken whatever a
 * debugger changed during the stop; javac ends nearly every loop with one. */
static bool can_return_to_fast_form(const Thread *thread, const Frame *frame) {
    return frame->position->operation == OP_JUMP_BACK && translation_of(frame)->form != FORM_FAST &&
           planned_form(thread, frame) == FORM_FAST;
}

Resumption slow_end_slice_in_loop(Thread *thread, Frame *frame) {
    /* The loop is hot, so fuse it. Fuse its jump again too, since the instructions at its target
     * may have been linked since. */
    Translation *translation = translation_of(frame);
    fuse_all(translation);
    translation_rewrite(translation, frame->position, frame->position->operation);
    Resumption resumption = slow_end_slice(thread, frame);
    if (thread->exception || thread->frame != frame || !can_return_to_fast_form(thread, frame)) {
        return resumption;
    }
    const Translation *fast = translation_in_form(frame->method, FORM_FAST);
    thread->ticks_left--;
    return resume_at(thread, translation_find(fast, frame->position->target->bytecode_index));
}

Resumption slow_leave_subroutine(Thread *thread, Frame *frame) {
    if (thread->ticks_left == 0) return slow_end_slice(thread, frame);
    thread->ticks_left--;
    int return_address = frame_slot(frame, frame->position->left)->as_int;
    return resume_at(thread, translation_find(translation_of(frame), return_address));
}

static bool is_at_field_access(const Frame *frame) {
    int opcode = frame->method->info->code[frame->position->bytecode_index];
    return opcode >= OPCODE_GETSTATIC && opcode <= OPCODE_PUTFIELD;
}

Resumption slow_probe(Thread *thread, Frame *frame) {
    bool uses_field = is_at_field_access(frame);
    Redirection outer = stop_begin(thread);
    NOTIFY(bytecode_reached, thread, thread->frame);
    /* Only the linker knows which field an instruction uses, so run it again to report the
     * access. */
    Resumption resumption =
        uses_field ? (Resumption){operation_handlers[OP_UNLINKED]} : resume_again(thread);
    stop_end(thread, outer, &resumption);
    return resumption;
}

bool report_field_access(Thread *thread, Field *field, Resumption *resumption) {
    Redirection outer = stop_begin(thread);
    NOTIFY(field_reached, thread, thread->frame, field);
    return !stop_end(thread, outer, resumption) && !thread->exception;
}

Resumption slow_entry_probe(Thread *thread, __attribute__((unused)) Frame *frame) {
    Redirection outer = stop_begin(thread);
    NOTIFY(method_entered, thread, thread->frame);
    Resumption resumption = resume_again(thread);
    stop_end(thread, outer, &resumption);
    return resumption;
}
