/* Reading and changing a thread's frames. */
#include <string.h>

#include "internal.h"
#include "vitro/options.h"

void debug_frames(const Thread *thread, List *frames) {
    for (Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        list_add(frames, frame);
    }
}

/* As on HotSpot, a thread that has begun to enter a monitor stands after its monitorenter. */
Location debug_frame_location(const Thread *thread, const Frame *frame) {
    int index = frame_bytecode_index(frame);
    bool is_under_way = frame == thread->frame && index >= 0 && !frames_can_redirect(thread);
    if (is_under_way && frame->method->info->code[index] == OPCODE_MONITORENTER) index++;
    return (Location){debug_method_of(frame->method), index};
}

Object *debug_frame_this(const Frame *frame) {
    if (method_is_static(frame->method)) return NULL;
    bool holds_reference =
        frame_is_native(frame) || frame_kinds(frame, NULL).locals[0] == KIND_REFERENCE;
    return holds_reference ? frame_locals(frame)[0].as_object : NULL;
}

/* ---- Slots ---- */

static SlotKind kind_of_type(Type type) {
    switch (type) {
    case TYPE_LONG: return KIND_LONG;
    case TYPE_FLOAT: return KIND_FLOAT;
    case TYPE_DOUBLE: return KIND_DOUBLE;
    case TYPE_OBJECT: return KIND_REFERENCE;
    case TYPE_VOID: return KIND_NONE;
    default: return KIND_INT;
    }
}

/* A local or an operand. */
typedef struct Place {
    Slot *slot;
    SlotKind kind;
    bool is_passed_on; /* an operand that has become the callee's local */
} Place;

static Place find_operand(const Frame *frame, const Frame *callee, int position) {
    FrameKinds kinds = frame_kinds(frame, callee);
    Slot *slot = &frame_operands(frame)[position];
    if (position < kinds.depth) return (Place){slot, kinds.operands[position], false};
    if (!callee || callee->caller != frame) return (Place){0};
    int local = position - kinds.depth;
    if (local >= callee->method->info->argument_slots) return (Place){0};
    /* A native method leaves its arguments as they were. */
    SlotKind kind = frame_is_native(callee) ? frame_kinds(frame, NULL).operands[position]
                                            : frame_kinds(callee, NULL).locals[local];
    return (Place){slot, kind, true};
}

static Place find_place(const Frame *frame, const Frame *callee, int slot) {
    int local_count = frame->method->info->max_locals;
    if (slot >= local_count) return find_operand(frame, callee, slot - local_count);
    return (Place){&frame_locals(frame)[slot], frame_kinds(frame, NULL).locals[slot], false};
}

/* As on HotSpot, a method's own table says which slots there are, and of what types. Without one a
 * debugger has to guess, and the type flow says whether it guessed right. */
static DebugError check_slot(const Frame *frame, const Frame *callee, int32_t slot, Type type,
                             Place *place) {
    if (frame_is_native(frame)) return ERROR_OPAQUE_FRAME;
    const MethodInfo *method = frame->method->info;
    int limit = method->max_locals + (options.show_operands ? method->max_stack : 0);
    if (slot < 0 || slot >= limit) return ERROR_INVALID_SLOT;
    const LocalVariable *declared = NULL;
    if (slot >= method->max_locals || method_local_variables(method, &declared) > 0) {
        declared = variable_at(method, slot, frame_bytecode_index(frame));
        if (!declared) return ERROR_INVALID_SLOT;
        *place = find_place(frame, callee, slot);
        Type declared_type = type_of_descriptor(declared->descriptor->text);
        return kind_of_type(declared_type) == kind_of_type(type) ? ERROR_NONE : ERROR_TYPE_MISMATCH;
    }
    *place = find_place(frame, callee, slot);
    if (place->kind == KIND_NONE) return ERROR_INVALID_SLOT;
    return place->kind == kind_of_type(type) ? ERROR_NONE : ERROR_TYPE_MISMATCH;
}

DebugError debug_slot_value(const Frame *frame, const Frame *callee, int32_t slot, Type type,
                            Value *value) {
    Place place;
    DebugError error = check_slot(frame, callee, slot, type, &place);
    if (error) return error;
    /* Some compilers put a variable in scope before it has a value. */
    *value = (Value){type, place.slot && place.kind == kind_of_type(type) ? *place.slot : NO_VALUE};
    return ERROR_NONE;
}

/* NULL if the stack is not so deep. */
static Frame *frame_at(const Thread *thread, int32_t depth, Frame **callee) {
    Frame *frame = frame_top(thread);
    *callee = NULL;
    for (; frame && depth > 0; depth--) {
        *callee = frame;
        frame = frame_caller(frame);
    }
    return frame;
}

DebugError change_set_slot(const Change *change, Thread *thread) {
    Frame *callee;
    Frame *frame = frame_at(thread, change->depth, &callee);
    if (!frame) return ERROR_INVALID_FRAMEID;
    Type type = change_value_type(change, 0);
    Place place;
    DebugError error = check_slot(frame, callee, change->index, type, &place);
    if (error) return error;
    if (!place.slot || place.is_passed_on || place.kind != kind_of_type(type)) {
        return ERROR_INVALID_SLOT;
    }
    const char primitive[] = {(char)type, '\0'};
    const char *descriptor = primitive;
    if (type == TYPE_OBJECT) {
        const LocalVariable *variable =
            variable_at(frame->method->info, change->index, frame_bytecode_index(frame));
        if (!variable) return ERROR_INVALID_SLOT;
        descriptor = variable->descriptor->text;
    }
    Slot value;
    error = change_value(change, 0, frame->method->owner, descriptor, &value);
    if (error) return error;
    frame_leave_fast_form(frame);
    *place.slot = value;
    thread->frames_may_be_young = true;
    return ERROR_NONE;
}

/* ---- Leaving frames early ---- */

DebugError change_pop_frames(const Change *change, Thread *thread) {
    Frame *callee;
    Frame *last = frame_at(thread, change->depth, &callee);
    if (!last) return ERROR_INVALID_FRAMEID;
    if (!frame_caller(last)) return ERROR_NO_MORE_FRAMES;
    if (!frames_can_redirect(thread)) return ERROR_OPAQUE_FRAME;
    for (const Frame *frame = thread->frame; frame != last->caller; frame = frame->caller) {
        if (frame_is_native(frame) || frame_called_from_c(frame)) return ERROR_OPAQUE_FRAME;
    }
    frames_pop(thread, last);
    steps_restart(thread);
    return ERROR_NONE;
}

DebugError change_force_return(const Change *change, Thread *thread) {
    const Frame *frame = frame_top(thread);
    if (!frame) return ERROR_NO_MORE_FRAMES;
    if (frame_is_native(frame)) return ERROR_OPAQUE_FRAME;
    const Method *method = frame->method;
    Slot value;
    DebugError error =
        change_value(change, 0, method->owner, descriptor_result(method->descriptor->text), &value);
    if (error) return error;
    if (!frames_can_redirect(thread)) return ERROR_OPAQUE_FRAME;
    frames_force_return(thread, value);
    thread->frames_may_be_young = true;
    return ERROR_NONE;
}
