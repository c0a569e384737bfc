/* Branches. A backward one takes a tick; with none left it ends the slice, and then runs again. */
#ifndef VITRO_EXEC_HANDLERS_CONTROL_H
#define VITRO_EXEC_HANDLERS_CONTROL_H

#include "machine.h"

INLINE SlowPath branch_back(Machine vm, const Instruction *target) {
    if (UNLIKELY(vm.ticks == 0)) return leave_for(vm, slow_end_slice_in_loop);
    vm.ticks--;
    return go_to(vm, target);
}

OPERATION(JUMP) {
    return proceed_to(vm, vm.instruction->target);
}

OPERATION(JUMP_BACK) {
    if (UNLIKELY(vm.ticks == 0)) return leave_for(vm, slow_end_slice_in_loop);
    vm.ticks--;
    return proceed_to(vm, vm.instruction->target);
}

#define BRANCH(name, condition)                                                                    \
    OPERATION(name) {                                                                              \
        if (condition) return go_to(vm, vm.instruction->target);                                   \
        return proceed(vm);                                                                        \
    }                                                                                              \
    OPERATION(name##_BACK) {                                                                       \
        if (condition) return branch_back(vm, vm.instruction->target);                             \
        return proceed(vm);                                                                        \
    }

/* There is no IF_GREATER or IF_AT_MOST: the translator swaps the operands instead. */
BRANCH(IF_EQUAL, left(vm)->as_int == right(vm)->as_int)
BRANCH(IF_UNEQUAL, left(vm)->as_int != right(vm)->as_int)
BRANCH(IF_LESS, left(vm)->as_int < right(vm)->as_int)
BRANCH(IF_AT_LEAST, left(vm)->as_int >= right(vm)->as_int)

/* Here `right` is the constant itself. */
BRANCH(IF_EQUAL_CONSTANT, left(vm)->as_int == vm.instruction->right)
BRANCH(IF_UNEQUAL_CONSTANT, left(vm)->as_int != vm.instruction->right)
BRANCH(IF_LESS_CONSTANT, left(vm)->as_int < vm.instruction->right)
BRANCH(IF_AT_LEAST_CONSTANT, left(vm)->as_int >= vm.instruction->right)
BRANCH(IF_GREATER_CONSTANT, left(vm)->as_int > vm.instruction->right)
BRANCH(IF_AT_MOST_CONSTANT, left(vm)->as_int <= vm.instruction->right)

BRANCH(IF_SAME, left(vm)->as_object == right(vm)->as_object)
BRANCH(IF_NOT_SAME, left(vm)->as_object != right(vm)->as_object)
BRANCH(IF_NULL, left(vm)->as_object == NULL)
BRANCH(IF_NOT_NULL, left(vm)->as_object != NULL)

INLINE SlowPath branch_either_way(Machine vm, const Instruction *target) {
    if (UNLIKELY(target <= vm.instruction)) return branch_back(vm, target);
    return go_to(vm, target);
}

/* `right` is the least key. */
OPERATION(TABLE_SWITCH) {
    const SwitchTable *table = vm.instruction->table;
    uint32_t row = (uint32_t)(left(vm)->as_int - vm.instruction->right);
    return branch_either_way(vm, row < table->count ? table->rows[row].target : table->otherwise);
}

OPERATION(LOOKUP_SWITCH) {
    const SwitchTable *table = vm.instruction->table;
    int32_t key = left(vm)->as_int;
    const SwitchRow *row = table->rows;
    uint32_t count = table->count;
    for (; count > 1; count -= count / 2) {
        if (row[count / 2].key <= key) row += count / 2;
    }
    return branch_either_way(vm, count == 1 && row->key == key ? row->target : table->otherwise);
}

/* jsr. The return address, in `right`, is a bytecode index, so that it holds in either form. */
OPERATION(ENTER_SUBROUTINE) {
    *result(vm) = int_value(vm.instruction->right);
    return branch_either_way(vm, vm.instruction->target);
}

OPERATION(LEAVE_SUBROUTINE) {
    return leave_for(vm, slow_leave_subroutine);
}

/* Precedes an intrinsic's call of a helper, and adds the tick that the call takes, so it is
 * free. */
OPERATION(GRANT_TICK) {
    vm.ticks++;
    return proceed(vm);
}

OPERATION(THROW) {
    return leave_for(vm, slow_throw);
}

#endif
