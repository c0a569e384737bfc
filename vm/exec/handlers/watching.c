/* The handlers that take the place of the ordinary ones while actions are watched. Each ends by
 * jumping to the ordinary handler, which also deals with a null or an index out of bounds. */
#include "../actions.h"
#include "../locking.h"
#include "objects.h"

static Handler ordinary_handlers[OPERATION_COUNT];

#define WATCHING_HANDLER(name)                                                                     \
    static SlowPath watch_##name(const Instruction *instruction, Frame *frame, Thread *thread,     \
                                 int64_t ticks, double last)
#define MACHINE ((Machine){instruction, frame, thread, ticks, last, NULL})
#define RUN_ORDINARY(name) ordinary_handlers[OP_##name](instruction, frame, thread, ticks, last)

/* `proceeds` is evaluated with the interpreter's state stored, and only if `is_action` holds. */
#define WATCH_ACTION(name, is_action, proceeds)                                                    \
    WATCHING_HANDLER(name) {                                                                       \
        if (actions_have_started && (is_action)) {                                                 \
            SlowPath wait = leave_for(MACHINE, slow_wait_before_action);                           \
            if (!(proceeds)) return wait;                                                          \
        }                                                                                          \
        return RUN_ORDINARY(name);                                                                 \
    }

/* ---- Fields and elements ---- */

#define WATCH_FIELD(name, is_write)                                                                \
    WATCH_ACTION(name, left(MACHINE)->as_object,                                                   \
                 field_action_proceeds(thread, instruction->field, is_write))
#define WATCH_STATIC(name, is_write)                                                               \
    WATCH_ACTION(name, true,                                                                       \
                 field_action_proceeds(thread, watched_static_field(instruction), is_write))
#define WATCH_GET_FIELD(name) WATCH_FIELD(name, false)
#define WATCH_PUT_FIELD(name) WATCH_FIELD(name, true)
#define WATCH_GET_STATIC(name) WATCH_STATIC(name, false)
#define WATCH_PUT_STATIC(name) WATCH_STATIC(name, true)

READS(WATCH_GET_FIELD, GET_FIELD)
WRITES(WATCH_PUT_FIELD, PUT_FIELD)
READS(WATCH_GET_STATIC, GET_STATIC)
WRITES(WATCH_PUT_STATIC, PUT_STATIC)

INLINE bool has_element(Machine vm) {
    const Array *array = (const Array *)left(vm)->as_object;
    return array && (uint32_t)right(vm)->as_int < (uint32_t)array->length;
}

/* Otherwise the ordinary handler takes a slow path, and the instruction then runs again. */
INLINE bool is_known_to_fit(Machine vm) {
    const Object *value = written(vm).as_object;
    const Class *component = left(vm)->as_object->class->component;
    return !value || class_extends(value->class, component) ||
           is_known_subtype(value->class, component);
}

#define WATCH_GET_ELEMENT(name)                                                                    \
    WATCH_ACTION(name, has_element(MACHINE), element_action_proceeds(thread, false))
#define WATCH_PUT_ELEMENT(name)                                                                    \
    WATCH_ACTION(name, has_element(MACHINE), element_action_proceeds(thread, true))
#define PRIMITIVE_ELEMENT_WRITES(X)                                                                \
    X(PUT_ELEMENT_BYTE) X(PUT_ELEMENT_SHORT) X(PUT_ELEMENT_INT) X(PUT_ELEMENT_LONG)

READS(WATCH_GET_ELEMENT, GET_ELEMENT)
PRIMITIVE_ELEMENT_WRITES(WATCH_PUT_ELEMENT)
WATCH_ACTION(PUT_ELEMENT_REFERENCE, has_element(MACHINE) && is_known_to_fit(MACHINE),
             element_action_proceeds(thread, true))

/* ---- Monitors ---- */

/* Every entry and exit takes the slow path, since only that tells monitors_observe. */
INLINE SlowPath lock(Machine vm, Object *object, SlowPath enter) {
    SlowPath wait = leave_for(vm, slow_wait_before_action);
    return lock_action_proceeds(vm.thread, object) ? enter : wait;
}

WATCHING_HANDLER(LOCK) {
    Object *object = left(MACHINE)->as_object;
    return actions_have_started && object ? lock(MACHINE, object, slow_lock) : RUN_ORDINARY(LOCK);
}

WATCHING_HANDLER(LOCK_METHOD) {
    if (!actions_have_started) return RUN_ORDINARY(LOCK_METHOD);
    return lock(MACHINE, method_monitor(frame), slow_lock_method);
}

WATCHING_HANDLER(UNLOCK) {
    if (!actions_have_started || !left(MACHINE)->as_object) return RUN_ORDINARY(UNLOCK);
    return leave_for(MACHINE, slow_unlock);
}

WATCHING_HANDLER(UNLOCK_METHOD) {
    if (!actions_have_started) return RUN_ORDINARY(UNLOCK_METHOD);
    return leave_for(MACHINE, slow_unlock_method);
}

/* ---- Calls ---- */

/* A call from C is made by an entry frame, and the frame below that may have moved on too. */
#define WATCH_CALL(name)                                                                           \
    WATCHING_HANDLER(name) {                                                                       \
        const Frame *caller = frame->method ? frame : frame->caller;                               \
        if (caller < lowest_calling_frame) lowest_calling_frame = caller;                          \
        return RUN_ORDINARY(name);                                                                 \
    }

CALL_OPERATIONS(WATCH_CALL)
REPLACED_CALL_OPERATIONS(WATCH_CALL)

/* ---- Exchanging the handlers ---- */

static void exchange(Operation operation, Handler watching) {
    ordinary_handlers[operation] = operation_handlers[operation];
    operation_handlers[operation] = watching;
}

#define EXCHANGE(name) exchange(OP_##name, watch_##name);

void watch_action_handlers(void) {
    FIELD_OPERATIONS(EXCHANGE)
    READS(EXCHANGE, GET_ELEMENT)
    PRIMITIVE_ELEMENT_WRITES(EXCHANGE)
    EXCHANGE(PUT_ELEMENT_REFERENCE)
    MONITOR_OPERATIONS(EXCHANGE)
}

void watch_call_handlers(void) {
    CALL_OPERATIONS(EXCHANGE)
    REPLACED_CALL_OPERATIONS(EXCHANGE)
}

bool operation_is_watched(Operation operation) {
    return ordinary_handlers[operation] != NULL;
}
