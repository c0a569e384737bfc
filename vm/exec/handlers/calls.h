/* Calls and returns. `left` is the first argument, which becomes the callee's first local. A return
 * puts its value where the `result` of the caller's instruction says. */
#ifndef VITRO_EXEC_HANDLERS_CALLS_H
#define VITRO_EXEC_HANDLERS_CALLS_H

#include "../method_cache.h"
#include "machine.h"
#include "vitro/corelib/method_handles.h"

/* Nothing has changed when this leaves for a slow path, so the call can simply run again. */
INLINE SlowPath enter(Machine vm, Method *method) {
    const Callable *callable = &method->callable;
    Frame *callee = (Frame *)((char *)left(vm) + callable->locals_size);
    if (UNLIKELY(vm.ticks == 0)) return leave_for(vm, slow_end_slice);
    if (UNLIKELY((char *)callee + callable->frame_size > vm.thread->stack_limit)) {
        return leave_for(vm, slow_stack_overflow);
    }
    const Instruction *entry = callable->entry;
    vm.frame->position = vm.instruction;
    callee->method = method;
    callee->caller = vm.frame;
    vm.frame = callee;
    vm.ticks--;
    return go_to(vm, entry);
}

INLINE Object *receiver(Machine vm) {
    return left(vm)->as_object;
}

OPERATION(CALL_STATIC) {
    return enter(vm, vm.instruction->method);
}

OPERATION(CALL_DIRECT) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    return enter(vm, vm.instruction->method);
}

/* `method` is what is selected on the one class, in `right`, that the site has seen. */
OPERATION(CALL_MONOMORPHIC) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    if (UNLIKELY(short_address(receiver(vm)->class) != (uint32_t)vm.instruction->right)) {
        return leave_for(vm, slow_link_call);
    }
    return enter(vm, vm.instruction->method);
}

INLINE SlowPath enter_selected(Machine vm, uint32_t subject, SlowPath select) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    uint64_t key = cache_key(receiver(vm)->class, subject);
    const CacheEntry *cached = method_cache_row(key);
    if (UNLIKELY(cached->key != key)) return leave_for(vm, select);
    return enter(vm, cached->selected);
}

/* `right` is the subject of the key to the method cache. */
OPERATION(CALL_POLYMORPHIC) {
    return enter_selected(vm, (uint32_t)vm.instruction->right, slow_select);
}

/* `right` is the slot above the arguments, for the appendix. */
OPERATION(CALL_DYNAMIC) {
    const Adapter *adapter = vm.instruction->adapter;
    *right(vm) = object_value(*adapter->appendix);
    return enter(vm, adapter->method);
}

/* The same, for a method of a MethodHandle or a VarHandle. */
OPERATION(CALL_ADAPTER) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    return run_CALL_DYNAMIC(vm);
}

/* MethodHandle.invokeBasic. It and the three below go straight to their target, with no frame. */
OPERATION(CALL_HANDLE) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    return enter(vm, method_handle_entry(receiver(vm)));
}

/* MethodHandle.linkToStatic and its kin. `right` is the last argument, a MemberName, which the
 * callee does not get. */
OPERATION(CALL_MEMBER_STATIC) {
    if (UNLIKELY(!right(vm)->as_object)) return leave_for(vm, slow_missing_member);
    return enter(vm, member_name_method(right(vm)->as_object));
}

OPERATION(CALL_MEMBER_DIRECT) {
    if (UNLIKELY(!receiver(vm))) return leave_for(vm, slow_null_pointer);
    return run_CALL_MEMBER_STATIC(vm);
}

OPERATION(CALL_MEMBER_VIRTUAL) {
    if (UNLIKELY(!right(vm)->as_object)) return leave_for(vm, slow_missing_member);
    const Method *resolved = member_name_method(right(vm)->as_object);
    return enter_selected(vm, short_address(resolved), slow_select_member);
}

INLINE SlowPath return_value(Machine vm, Slot value) {
    vm.frame = vm.frame->caller;
    vm.instruction = vm.frame->position;
    *result(vm) = value;
    return go_to(vm, vm.instruction + 1);
}

OPERATION(RETURN) {
    return return_value(vm, *left(vm));
}

OPERATION(RETURN_CONSTANT) {
    return return_value(vm, vm.instruction->constant);
}

/* Of a boolean or a char; `right` is a mask. */
OPERATION(RETURN_MASKED) {
    return return_value(vm, int_value(left(vm)->as_int & vm.instruction->right));
}

/* Of a byte or a short; `right` is how many bits of an int it lacks. */
OPERATION(RETURN_NARROWED) {
    int spare_bits = vm.instruction->right;
    int32_t raised = (int32_t)((uint32_t)left(vm)->as_int << spare_bits);
    return return_value(vm, int_value(raised >> spare_bits));
}

OPERATION(RETURN_VOID) {
    vm.frame = vm.frame->caller;
    return go_to(vm, vm.frame->position + 1);
}

/* Follows the call in an entry frame. */
OPERATION(RETURN_TO_C) {
    return leave_for(vm, NULL);
}

#endif
