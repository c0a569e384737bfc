/* Loads, stores, constants and the operand stack's own instructions. */
#ifndef VITRO_EXEC_HANDLERS_MOVES_H
#define VITRO_EXEC_HANDLERS_MOVES_H

#include "machine.h"

OPERATION(UNLINKED) {
    return leave_for(vm, slow_link);
}

OPERATION(NOTHING) {
    return proceed(vm);
}

OPERATION(MOVE) {
    return produce(vm, *left(vm));
}

OPERATION(CONSTANT) {
    return produce(vm, vm.instruction->constant);
}

OPERATION(REFERENCE_CONSTANT) {
    return produce(vm, object_value(*vm.instruction->reference));
}

/* The dup family. Copies the top `right` slots of the stack, which ends at `result`, and inserts
 * them under the slot `left`. */
OPERATION(DUPLICATE) {
    int count = vm.instruction->right;
    /* Volatile keeps these short loops from becoming calls of memmove. */
    volatile Slot *top = result(vm);
    volatile Slot *under = left(vm);
    for (volatile Slot *slot = top - 1; slot >= under; slot--) {
        slot[count].bits = slot->bits;
    }
    for (int i = 0; i < count; i++) {
        under[i].bits = top[i].bits;
    }
    return proceed(vm);
}

OPERATION(SWAP) {
    Slot upper = *right(vm);
    *right(vm) = *left(vm);
    *left(vm) = upper;
    return proceed(vm);
}

#endif
