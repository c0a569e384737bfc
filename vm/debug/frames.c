/* Reading and changing a thread's frames. */
#include "internal.h"
#include "vitro/explain/explain.h"
#include "vitro/jdk/inspection.h"
#include "vitro/options/options.h"
#include "vitro/thread/virtual.h"

Frame *shown_top_frame(const Thread *thread) {
    Frame *frame = frame_top(thread);
    if (!thread->is_virtual && !thread->mounted) return frame;
    while (frame && jdk_method_switches_stacks(frame->method))
        frame = frame_caller(frame);
    return frame;
}

void debug_frames(const Thread *thread, List *frames) {
    for (Frame *frame = shown_top_frame(thread); frame; frame = frame_caller(frame)) {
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

/* A local or an operand. */
typedef struct Place {
    Slot *slot; /* NULL if the value is no longer to be had */
    SlotKind kind;
    bool is_passed_on; /* an operand that has become the callee's local */
} Place;

static Place find_operand(const Frame *frame, const Frame *callee, int position) {
    FrameKinds before_call = frame_kinds(frame, NULL);
    if (position >= before_call.depth) return (Place){0};
    Place place = {&frame_operands(frame)[position], before_call.operands[position], false};
    int local = position - frame_kinds(frame, callee).depth;
    if (local < 0) return place;
    place.is_passed_on = true;
    /* A native method leaves its arguments as they were. Another may store anything there. */
    bool is_argument = callee->caller == frame && local < callee->method->info->argument_slots;
    if (!is_argument ||
        (!frame_is_native(callee) && frame_kinds(callee, NULL).locals[local] != place.kind)) {
        place.slot = NULL;
    }
    return place;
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
    *place = find_place(frame, callee, slot);
    SlotKind kind = place->kind;
    const LocalVariable *declared;
    if (slot < method->max_locals && method_local_variables(method, &declared) > 0) {
        declared = method_variable_at(method, slot, frame_bytecode_index(frame));
        kind = declared ? slot_kind_of(type_of_descriptor(declared->descriptor->text)) : KIND_NONE;
    }
    if (kind == KIND_NONE) return ERROR_INVALID_SLOT;
    return kind == slot_kind_of(type) ? ERROR_NONE : ERROR_TYPE_MISMATCH;
}

DebugError debug_slot_value(const Frame *frame, const Frame *callee, int32_t slot, Type type,
                            Value *value) {
    Place place;
    DebugError error = check_slot(frame, callee, slot, type, &place);
    if (error) return error;
    /* Some compilers put a variable in scope before it has a value. */
    *value = (Value){type, place.slot && place.kind == slot_kind_of(type) ? *place.slot : NO_VALUE};
    return ERROR_NONE;
}

Frame *frame_at_depth(const Thread *thread, int32_t depth, Frame **callee) {
    Frame *frame = frame_top(thread);
    for (const Frame *shown = shown_top_frame(thread); frame != shown; frame = frame_caller(frame))
        depth++;
    frame = frame_top(thread);
    *callee = NULL;
    for (; frame && depth > 0; depth--) {
        *callee = frame;
        frame = frame_caller(frame);
    }
    return frame;
}

/* The class that the code counts on in that slot; NULL if only null is safe there. */
static const Symbol *reference_type(const Frame *frame, int slot) {
    const MethodInfo *method = frame->method->info;
    int index = frame_bytecode_index(frame);
    const LocalVariable *declared = method_variable_at(method, slot, index);
    return declared ? declared->descriptor : explain_reference_type(method, index, slot);
}

static DebugError slot_value(const Change *change, const Frame *frame, Slot *value) {
    Type type = change_value_type(change, 0);
    const Class *user = frame->method->owner;
    if (type != TYPE_OBJECT) return change_value(change, 0, user, (char[]){(char)type, 0}, value);
    const Symbol *descriptor = reference_type(frame, change->index);
    DebugError error =
        change_value(change, 0, user, descriptor ? descriptor->text : "Ljava/lang/Object;", value);
    if (error) return error;
    bool is_this = change->index == 0 && !method_is_static(frame->method);
    bool is_safe = value->as_object ? descriptor != NULL : !is_this;
    return is_safe ? ERROR_NONE : ERROR_TYPE_MISMATCH;
}

DebugError change_set_slot(const Change *change, Thread *thread) {
    Frame *callee;
    Frame *frame = frame_at_depth(thread, change->depth, &callee);
    if (!frame) return ERROR_INVALID_FRAMEID;
    Type type = change_value_type(change, 0);
    Place place;
    DebugError error = check_slot(frame, callee, change->index, type, &place);
    if (error) return error;
    if (!place.slot || place.is_passed_on || place.kind != slot_kind_of(type)) {
        return ERROR_INVALID_SLOT;
    }
    Slot value;
    error = slot_value(change, frame, &value);
    if (error) return error;
    frame_leave_fast_form(frame);
    *place.slot = value;
    thread_set_may_be_young(thread, true);
    return ERROR_NONE;
}

/* ---- Leaving frames early ---- */

DebugError change_pop_frames(const Change *change, Thread *thread) {
    Frame *callee;
    Frame *last = frame_at_depth(thread, change->depth, &callee);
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
    thread_set_may_be_young(thread, true);
    return ERROR_NONE;
}
