#include "redirect.h"

#include "executable.h"
#include "locking.h"
#include "vitro/runtime/observer.h"

Redirection stop_begin(Thread *thread) {
    Redirection outer = thread->redirection;
    thread->redirection.stopped_frame = thread->frame;
    thread->redirection.request = REDIRECT_NONE;
    return outer;
}

bool frames_can_redirect(const Thread *thread) {
    return thread->frame && thread->frame->method &&
           thread->redirection.stopped_frame == thread->frame;
}

void drop_top_frame(Thread *thread) {
    Frame *frame = thread->frame;
    if (thread->lock_count) release_top_frame_locks(thread);
    thread->frame = frame->caller;
}

/* Prepares the arguments of a popped frame to be the caller's operands again. The method may have
 * stored a primitive in a reference parameter's slot, which the collector would then follow, so
 * such slots are cleared. */
static void give_back_arguments(Frame *frame) {
    const MethodInfo *info = frame->method->info;
    const uint8_t *kinds = frame_kinds(frame, NULL).locals;
    Slot *locals = frame_locals(frame);
    int slot = 0;
    if (!method_is_static(frame->method) && kinds[slot++] != KIND_REFERENCE) locals[0] = NO_VALUE;
    for (const char *at = info->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        if (type == TYPE_OBJECT && kinds[slot] != KIND_REFERENCE) locals[slot] = NO_VALUE;
        slot += type_slots(type);
    }
}

void frames_pop(Thread *thread, Frame *frame) {
    while (thread->frame != frame)
        drop_top_frame(thread);
    Method *method = frame->method;
    Slot *after_arguments = frame_locals(frame) + method->info->argument_slots;
    give_back_arguments(frame);
    drop_top_frame(thread);
    /* The callee's frame has overwritten linkTo's MemberName: see slow_missing_member. */
    *after_arguments = NO_VALUE;
    Redirection *redirection = &thread->redirection;
    redirection->popped_method = method;
    redirection->stopped_frame = thread->frame;
    redirection->request = REDIRECT_POPPED;
}

/* Reached when a linkTo call has no MemberName. If its callee was popped, which erases that
 * argument, the call is repeated with a new frame for the same method. */
Resumption slow_missing_member(Thread *thread, Frame *frame) {
    Method *method = thread->redirection.popped_method;
    if (!method) return slow_null_pointer(thread, frame);
    thread->redirection.popped_method = NULL;
    if (method->is_obsolete) {
        Method *current = class_declared_method(method->owner, method->name, method->descriptor);
        if (current) method = current;
    }
    char *arguments = (char *)frame_slot(frame, frame->position->left);
    Frame *callee = (Frame *)(arguments + method->callable.locals_size);
    if ((char *)callee + method->callable.frame_size > thread->stack_limit) {
        return slow_stack_overflow(thread, frame);
    }
    *callee = (Frame){.method = method, .caller = frame};
    thread->frame = callee;
    return resume_at(thread, method->callable.entry);
}

void frames_force_return(Thread *thread, Slot value) {
    Redirection *redirection = &thread->redirection;
    redirection->request = REDIRECT_RETURN;
    redirection->forced_value = value;
    if (thread->frame->method->info->result == TYPE_OBJECT) {
        redirection->forced_object = value.as_object;
    }
}

static Slot forced_value(const Thread *thread, Type type) {
    const Redirection *redirection = &thread->redirection;
    return type == TYPE_OBJECT ? object_value(redirection->forced_object)
                               : redirection->forced_value;
}

static Resumption return_early(Thread *thread) {
    Type type = thread->frame->method->info->result;
    thread->redirection.stopped_frame = NULL;
    NOTIFY(method_leaving, thread, thread->frame, forced_value(thread, type));
    if (thread->exception) return THROWN;
    drop_top_frame(thread);
    Frame *caller = thread->frame;
    if (type != TYPE_VOID)
        *frame_slot(caller, caller->position->result) = forced_value(thread, type);
    thread->redirection.forced_object = NULL;
    return resume_after(thread);
}

/* As on HotSpot, a breakpoint on the call is hit anew. */
static Resumption repeat_call(const Thread *thread) {
    const Instruction *call = thread->frame->position;
    return call->handler == handle_probe ? resume_at(thread, call) : resume_again(thread);
}

bool frames_were_popped(const Thread *thread) {
    return thread->redirection.request == REDIRECT_POPPED;
}

bool stop_end(Thread *thread, Redirection outer, Resumption *resumption) {
    int request = thread->redirection.request;
    if (request != REDIRECT_NONE) thread->exception = NULL;
    if (request == REDIRECT_POPPED) *resumption = repeat_call(thread);
    if (request == REDIRECT_RETURN) *resumption = return_early(thread);
    thread->redirection.stopped_frame = outer.stopped_frame;
    thread->redirection.request = outer.request;
    return request != REDIRECT_NONE;
}
