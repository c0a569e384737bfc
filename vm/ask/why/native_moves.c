/* The moves of native methods: Unsafe, array copies, reflection, and reads from outside. */
#include "moves.h"

#include "../sites.h"
#include "vitro/corelib/fields.h"
#include "vitro/exec/upcalls.h"
#include "vitro/jdk/unsafe_access.h"
#include "vitro/thread/thread.h"

#include <string.h>

static bool is_named(const Method *method, const char *prefix) {
    return strncmp(method->name->text, prefix, strlen(prefix)) == 0;
}

static bool is_array_copy(const Method *method) {
    return is_library_method(method, SYMBOL("java/lang/System"), SYMBOL("arraycopy"));
}

static bool is_memory_copy(const Method *method) {
    return is_library_method(method, SYMBOL("jdk/internal/misc/Unsafe"), SYMBOL("copyMemory0"));
}

static bool is_array_access(const Method *method, const char *prefix) {
    return is_in_class(method, SYMBOL("java/lang/reflect/Array")) && is_named(method, prefix) &&
           method->info->argument_slots > 1;
}

static bool has_array_parameter(const Method *method) {
    return memchr(method->descriptor->text, '[', strcspn(method->descriptor->text, ")"));
}

/* Nothing says whether foreign code changes an array, so it is assumed to unless it only writes. */
static bool may_fill_arrays(const Method *method) {
    return has_array_parameter(method) && !strcasestr(method->name->text, "write") &&
           !builtin_find(method);
}

bool native_may_write(const Method *method, Location location) {
    if (is_unsafe_write(method)) {
        return (unsafe_access_type(method) == TYPE_OBJECT) == (location.type == TYPE_OBJECT);
    }
    if (location.field) return false;
    if (is_array_copy(method) || is_array_access(method, "set")) return true;
    return location.type != TYPE_OBJECT && (is_memory_copy(method) || may_fill_arrays(method));
}

static bool has_range(const Object *array, int32_t start, int32_t length) {
    return array && array->class->component && start >= 0 && length >= 0 &&
           length <= ((const Array *)array)->length - start;
}

static Location location_in(const Object *base, int64_t offset, Type type) {
    const Field *field = object_field_at(base, offset);
    return (Location){LOCATION_HEAP, type, object_number(base), offset, field ? field->name : NULL};
}

/* ---- Calls from C ---- */

static bool is_reflective_call(const Frame *frame) {
    return frame && frame_is_native(frame) &&
           (frame->method->name == SYMBOL("invoke0") ||
            frame->method->name == SYMBOL("newInstance0")) &&
           author_of(frame->method) == AUTHOR_JDK;
}

/* The interpreter of lambda forms calls a method handle's target through a native frame. */
static bool is_handle_call(const Frame *frame) {
    return frame && frame_is_native(frame) &&
           is_in_class(frame->method, SYMBOL("java/lang/invoke/MethodHandle"));
}

Location result_location(const Thread *thread, const Frame *frame) {
    if (!frame_called_from_c(frame)) return location_of_slot(thread, frame_locals(frame));
    const Frame *caller = frame_caller(frame);
    return (Location){LOCATION_RESULT, .owner = thread->number,
                      .offset = caller ? frame_depth(thread, caller) : 0};
}

static void emit_reflective_arguments(Mover mover, const Frame *caller) {
    const Method *method = mover.frame->method;
    const Slot *last = frame_locals(caller) + caller->method->info->argument_slots - 1;
    const Slot *local = frame_locals(mover.frame);
    if (!method_is_static(method)) {
        bool is_new = method->name == SYMBOL("<init>");
        emit_move(mover, move_to_slot(mover, is_new ? STEP_ALLOCATED : STEP_SILENT, local++,
                                      location_of_slot(mover.thread, last - 1)));
    }
    int32_t index = 0;
    for (const char *at = method->descriptor->text + 1;
         *at != ')' && has_range(last->as_object, index, 1); at = descriptor_skip(at)) {
        emit_move(mover, move_to_slot(mover, STEP_SILENT, local,
                                      location_of_element(last->as_object, index++)));
        local += type_slots(type_of_descriptor(at));
    }
}

void emit_arguments_from_c(Mover mover) {
    const Frame *caller = frame_caller(mover.frame);
    if (is_reflective_call(caller)) {
        emit_reflective_arguments(mover, caller);
        return;
    }
    Move move = move_to_slot(mover, STEP_FROM_VM, frame_locals(mover.frame), (Location){0});
    move.size *= mover.frame->method->info->argument_slots;
    if (is_handle_call(caller)) {
        move.step = STEP_SILENT;
        move.source = location_of_slot(mover.thread, frame_locals(caller));
    }
    emit_move(mover, move);
}

/* ---- Before a native method runs ---- */

static Move move_of_array_copy(const Slot *arguments) {
    const Object *source = arguments[0].as_object;
    const Object *target = arguments[2].as_object;
    int32_t length = arguments[4].as_int;
    if (!has_range(source, arguments[1].as_int, length) ||
        !has_range(target, arguments[3].as_int, length) ||
        source->class->element_type != target->class->element_type) {
        return (Move){0};
    }
    return (Move){STEP_COPY, .target = location_of_element(target, arguments[3].as_int),
                  .size = (int64_t)length * target->class->element_size,
                  .source = location_of_element(source, arguments[1].as_int)};
}

/* The arguments are this, two pairs of a base and an offset, and the size. */
static Move move_of_memory_copy(const Slot *arguments) {
    enum { SOURCE = 1, TARGET = 4, SIZE = 7 };
    const Object *source = arguments[SOURCE].as_object;
    const Object *target = arguments[TARGET].as_object;
    if (!target) return (Move){0};
    Move move = {source ? STEP_COPY : STEP_INPUT, .size = arguments[SIZE].as_long,
                 .target = location_in(target, arguments[TARGET + 1].as_long, TYPE_BYTE)};
    if (source) move.source = location_in(source, arguments[SOURCE + 1].as_long, TYPE_BYTE);
    return move;
}

static Move move_of_unsafe_write(Mover mover) {
    UnsafeAccess access = unsafe_access(mover.frame);
    if (!access.base || !access.value) return (Move){0};
    return with_field((Move){STEP_WRITE,
                             .target = location_in(access.base, access.offset, access.type),
                             .size = (int64_t)type_size(access.type),
                             .source = location_of_slot(mover.thread, access.value)},
                      object_field_at(access.base, access.offset));
}

static Move move_of_unsafe_read(Mover mover, UnsafeAccess access) {
    Move move = {access.base ? STEP_READ : STEP_INPUT,
                 .target = result_location(mover.thread, mover.frame), .size = sizeof(Slot)};
    if (!access.base) return move;
    move.source = location_in(access.base, access.offset, access.type);
    return with_field(move, object_field_at(access.base, access.offset));
}

static bool reads_through_unsafe(const Frame *frame) {
    return unsafe_access_type(frame->method) != TYPE_VOID && unsafe_access(frame).reads;
}

/* An exchange reads before it writes, and its result takes the place of `this`. */
void emit_native_entry(Mover mover) {
    const Method *method = mover.frame->method;
    const Slot *arguments = frame_locals(mover.frame);
    if (reads_through_unsafe(mover.frame))
        emit_move(mover, move_of_unsafe_read(mover, unsafe_access(mover.frame)));
    if (is_unsafe_write(method)) emit_move(mover, move_of_unsafe_write(mover));
    if (is_array_copy(method)) emit_move(mover, move_of_array_copy(arguments));
    if (is_memory_copy(method)) emit_move(mover, move_of_memory_copy(arguments));
    if (is_array_access(method, "set") &&
        has_range(arguments[0].as_object, arguments[1].as_int, 1)) {
        emit_move(mover,
                  (Move){STEP_WRITE,
                         .target = location_of_element(arguments[0].as_object, arguments[1].as_int),
                         .size = arguments[0].as_object->class->element_size,
                         .source = location_of_slot(mover.thread, arguments + 2)});
    }
}

/* ---- When it returns ---- */

/* An array that is followed by two ints is filled from that offset, with at most that many. */
static void emit_filled_arrays(Mover mover, Slot result) {
    const Method *method = mover.frame->method;
    const Slot *argument = frame_locals(mover.frame) + !method_is_static(method);
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        const Object *array = *at == '[' ? argument->as_object : NULL;
        if (array && array->class->element_type != TYPE_OBJECT) {
            bool has_bounds = strncmp(at + 2, "II", 2) == 0 &&
                              has_range(array, argument[1].as_int, argument[2].as_int);
            int32_t count = has_bounds ? argument[2].as_int : ((const Array *)array)->length;
            if (is_named(method, "read") && method->info->result == TYPE_INT &&
                result.as_int < count) {
                count = result.as_int;
            }
            emit_move(mover, (Move){STEP_INPUT,
                                    .target = location_of_element(
                                        array, has_bounds ? argument[1].as_int : 0),
                                    .size = (int64_t)count * array->class->element_size});
        }
        argument += type_slots(type_of_descriptor(at));
    }
}

static Step step_of_result(const Method *method) {
    if (is_named(method, "new") || is_named(method, "allocate") || is_named(method, "clone") ||
        is_named(method, "multiNew")) {
        return STEP_ALLOCATED;
    }
    bool is_clock = is_named(method, "nanoTime") || is_named(method, "currentTime") ||
                    is_named(method, "getNanoTime");
    return is_clock || !builtin_find(method) ? STEP_INPUT : STEP_COMPUTED;
}

void emit_native_exit(Mover mover, Slot result) {
    const Method *method = mover.frame->method;
    const Slot *arguments = frame_locals(mover.frame);
    if (may_fill_arrays(method)) emit_filled_arrays(mover, result);
    if (method->info->result == TYPE_VOID || reads_through_unsafe(mover.frame)) return;
    if (is_library_method(method, SYMBOL("java/lang/Object"), SYMBOL("clone"))) {
        emit_move(mover, (Move){STEP_COPY, .target = location_in(result.as_object, 0, TYPE_BYTE),
                                .size = (int64_t)heap_object_size(result.as_object),
                                .source = location_in(arguments[0].as_object, 0, TYPE_BYTE)});
    }
    Move move = {step_of_result(method), .target = result_location(mover.thread, mover.frame),
                 .size = sizeof(Slot)};
    if (is_array_access(method, "get")) {
        move.step = STEP_READ;
        move.source = location_of_element(arguments[0].as_object, arguments[1].as_int);
    } else if (is_handle_call(mover.frame) ||
               (is_reflective_call(mover.frame) && move.step != STEP_ALLOCATED)) {
        move.step = STEP_SILENT;
        move.source = position_of(mover.thread, mover.frame);
        move.source.kind = LOCATION_RESULT;
    } else if (is_in_class(method, SYMBOL("java/lang/String"))) {
        move.step = STEP_SILENT;
        move.source = location_of_slot(mover.thread, arguments);
    }
    emit_move(mover, move);
}
