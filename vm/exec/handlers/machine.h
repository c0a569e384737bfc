/* The building blocks of operations.
 *
 * An operation is an inline function that ends by saying where to go: to the following instruction,
 * to another one, or out to a slow path. The following instruction's handler is a parameter. So one
 * definition yields both the operation's own handler and its part in every fused handler. */
#ifndef VITRO_EXEC_MACHINE_H
#define VITRO_EXEC_MACHINE_H

#include "../slow_paths.h"

#define INLINE static inline __attribute__((always_inline))

/* The interpreter's state. It stays in registers, because every function that takes one is
 * inlined. */
typedef struct Machine {
    const Instruction *instruction;
    Frame *frame;
    Thread *thread;
    int64_t ticks;
    double last;
    Handler following; /* the handler of the instruction that follows, if it is known; else NULL */
} Machine;

#define OPERATION(name) INLINE SlowPath run_##name(Machine vm)

INLINE Slot *result(Machine vm) {
    return frame_slot(vm.frame, vm.instruction->result);
}

INLINE Slot *left(Machine vm) {
    return frame_slot(vm.frame, vm.instruction->left);
}

INLINE Slot *right(Machine vm) {
    return frame_slot(vm.frame, vm.instruction->right);
}

/* The value that a field or element write stores. */
INLINE Slot written(Machine vm) {
    return *result(vm);
}

INLINE SlowPath go_to(Machine vm, const Instruction *target) {
    return target->handler(target, vm.frame, vm.thread, vm.ticks, vm.last);
}

/* Goes to the one instruction that this one always leads to. */
INLINE SlowPath proceed_to(Machine vm, const Instruction *following) {
    if (!vm.following) return go_to(vm, following);
    return vm.following(following, vm.frame, vm.thread, vm.ticks, vm.last);
}

INLINE SlowPath proceed(Machine vm) {
    return proceed_to(vm, vm.instruction + 1);
}

/* A result is always stored whole: reading eight bytes just after writing four would stall. */
INLINE SlowPath produce(Machine vm, Slot value) {
    *result(vm) = value;
    return proceed(vm);
}

INLINE SlowPath leave_for(Machine vm, SlowPath slow_path) {
    vm.frame->position = vm.instruction;
    vm.thread->frame = vm.frame;
    vm.thread->ticks_left = vm.ticks;
    return slow_path;
}

#endif
