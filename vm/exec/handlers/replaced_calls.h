/* Calls that the fast form makes without a frame. Each takes the tick that the entry would. */
#ifndef VITRO_EXEC_HANDLERS_REPLACED_CALLS_H
#define VITRO_EXEC_HANDLERS_REPLACED_CALLS_H

#include "../executable.h"
#include "calls.h"
#include "fields.h"

/* Calls a getter, by reading its field. `right` is as for CALL_MONOMORPHIC. */
#define GETTER(width)                                                                              \
    OPERATION(CALL_GETTER_##width) {                                                               \
        const Instruction *call = vm.instruction;                                                  \
        const Object *object = receiver(vm);                                                       \
        if (UNLIKELY(!object)) return leave_for(vm, slow_null_pointer);                            \
        uint32_t difference = short_address(object->class) ^ (uint32_t)call->right;                \
        if (UNLIKELY(difference & call->getter.class_mask)) return leave_for(vm, slow_link_call);  \
        if (UNLIKELY(vm.ticks == 0)) return leave_for(vm, slow_end_slice);                         \
        vm.ticks--;                                                                                \
        return produce(vm, read_##width((const char *)object + call->getter.field_offset));        \
    }

GETTER(BYTE)
GETTER(CHAR)
GETTER(SHORT)
GETTER(INT)
GETTER(LONG)

/* Skips the call of an empty instance method. Object's constructor is not empty for an object with
 * a finalizer. */
OPERATION(CALL_EMPTY) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    if (UNLIKELY(vm.ticks == 0 || receiver(vm)->class->has_finalizer)) {
        return enter(vm, vm.instruction->method);
    }
    vm.ticks--;
    return proceed(vm);
}

OPERATION(CALL_STATIC_INTRINSIC) {
    const Executable *callee = vm.instruction->method->callable.executable;
    if (UNLIKELY(vm.ticks == 0 ||
                 !callee->intrinsic(vm.thread, left(vm), result(vm), callee->builtin))) {
        return enter(vm, vm.instruction->method);
    }
    vm.ticks--;
    return proceed(vm);
}

/* The handler of intrinsic_entry. The callee's frame is already pushed. */
INLINE SlowPath try_intrinsic(Machine vm) {
    Frame *caller = vm.frame->caller;
    const Executable *executable = vm.frame->method->callable.executable;
    const Translation *body = executable->forms[FORM_FAST];
    Slot *place = frame_slot(caller, caller->position->result);
    if (!executable->intrinsic(vm.thread, frame_locals(vm.frame), place, executable->builtin)) {
        Instruction *call = (Instruction *)caller->position;
        if (!(call->marks & MARK_DECLINED)) call->marks |= MARK_DECLINED;
        return go_to(vm, body ? body->instructions : &native_entry);
    }
    vm.frame = caller;
    return go_to(vm, caller->position + 1);
}

/* `right` is as for CALL_MONOMORPHIC, or 0 where any receiver will do. */
OPERATION(CALL_INTRINSIC) {
    uint32_t expected = (uint32_t)vm.instruction->right;
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    if (expected && UNLIKELY(short_address(receiver(vm)->class) != expected)) {
        return leave_for(vm, slow_link_call);
    }
    return run_CALL_STATIC_INTRINSIC(vm);
}

#endif
