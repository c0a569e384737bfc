/* Which variables a method has: those of its own table, or inferred ones, and its operands. */
#include "internal.h"

bool debug_variables(const MethodInfo *method, Buffer *rows) {
    const LocalVariable *variables;
    int count = method_local_variables(method, &variables);
    if (count > 0) buffer_append(rows, variables, (size_t)count * sizeof *variables);
    return count >= 0;
}

const LocalVariable *variable_at(const MethodInfo *method, int slot, int bytecode_index) {
    return method_variable_at(method, slot, bytecode_index);
}
