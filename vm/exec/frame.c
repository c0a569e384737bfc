/* Reads frames, for the collector and for debuggers. */
#include "vitro/exec/frame.h"

#include "executable.h"
#include "vitro/heap/upcalls.h"
#include "vitro/runtime/upcalls.h"
#include "vitro/thread/thread.h"

static Frame *skip_entry_frames(Frame *frame) {
    while (frame && !frame->method)
        frame = frame->caller;
    return frame;
}

Frame *frame_top(const Thread *thread) {
    return skip_entry_frames(thread->frame);
}

Frame *frame_caller(const Frame *frame) {
    return skip_entry_frames(frame->caller);
}

bool frame_is_helper(const Frame *frame) {
    const Method *caller = frame->caller->method;
    const Intrinsic *row = caller ? caller->callable.executable->intrinsic_row : NULL;
    return row && intrinsic_calls_helper(
                      row, caller->info,
                      bytecode_decode(caller->info, frame->caller->position->bytecode_index));
}

int frame_bytecode_index(const Frame *frame) {
    return frame_is_native(frame) ? -1 : frame->position->bytecode_index;
}

FrameKinds frame_kinds(const Frame *frame, const Frame *callee) {
    FrameKinds kinds = typeflow_at(frame->method->info, frame->position->bytecode_index,
                                   frame_locals(frame), frame_operands(frame));
    if (callee && callee->method && callee->caller == frame) {
        kinds.depth = (int)(frame_locals(callee) - frame_operands(frame));
    }
    return kinds;
}

static void visit_slots(Slot *slots, const uint8_t *kinds, int count, ReferenceVisitor visit,
                        void *context) {
    for (int i = 0; i < count; i++) {
        if (kinds[i] == KIND_REFERENCE) visit(&slots[i].as_object, context);
    }
}

static void visit_arguments(Slot *slots, const Method *method, ReferenceVisitor visit,
                            void *context) {
    if (!method_is_static(method)) visit(&slots++->as_object, context);
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        if (type == TYPE_OBJECT) visit(&slots->as_object, context);
        slots += type_slots(type);
    }
}

/* A running method's class must stay loaded. The class's own pointer to its mirror is updated
 * elsewhere, and no place may be visited twice, so the visitor gets a copy. */
static void keep_class(const Method *method, ReferenceVisitor visit, void *context) {
    Object *mirror = method->owner->mirror;
    if (!class_is_permanent(method->owner)) visit(&mirror, context);
}

static void visit_frame(Frame *frame, const Frame *callee, ReferenceVisitor visit, void *context) {
    const Method *method = frame->method;
    if (!method) {
        bool has_called = callee && callee->method;
        if (has_called) return;
        visit_arguments(frame_operands(frame), frame->position->method, visit, context);
        keep_class(frame->position->method, visit, context);
        return;
    }
    keep_class(method, visit, context);
    if (!method->info->code) {
        visit_arguments(frame_locals(frame), method, visit, context);
        return;
    }
    FrameKinds kinds = frame_kinds(frame, callee);
    visit_slots(frame_locals(frame), kinds.locals, method->info->max_locals, visit, context);
    visit_slots(frame_operands(frame), kinds.operands, kinds.depth, visit, context);
}

void frames_visit_references(Thread *thread, ReferenceVisitor visit, void *context) {
    const Frame *callee = NULL;
    for (Frame *frame = thread->frame; frame; callee = frame, frame = frame->caller) {
        visit_frame(frame, callee, visit, context);
    }
}

bool thread_is_at_invokevirtual(const Thread *thread) {
    const Frame *frame = frame_top(thread);
    if (!frame || frame_is_native(frame)) return false;
    return frame->method->info->code[frame_bytecode_index(frame)] == OPCODE_INVOKEVIRTUAL;
}
