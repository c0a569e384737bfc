/* Which variables a method has: those of its own table, or inferred ones, and its operands. */
#include "internal.h"

/* javac writes no table for a method without variables, so its class's other methods decide. */
static bool has_variable_tables(const ClassFile *file) {
    const LocalVariable *rows;
    for (int i = 0; i < file->method_count; i++) {
        if (method_local_variables(&file->methods[i], &rows) > 0) return true;
    }
    return false;
}

bool debug_variables(const MethodInfo *method, Buffer *rows) {
    const LocalVariable *variables;
    int count = method_local_variables(method, &variables);
    if (count > 0) buffer_append(rows, variables, (size_t)count * sizeof *variables);
    return count > 0 || has_variable_tables(method->file);
}

const LocalVariable *variable_at(const MethodInfo *method, int slot, int bytecode_index) {
    return method_variable_at(method, slot, bytecode_index);
}
