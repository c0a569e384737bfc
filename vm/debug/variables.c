/* Which variables a debugger is told that a method has: those of its own table or inferred ones,
 * its operands, and those that control time. */
#include "internal.h"
#include "vitro/explain/explain.h"
#include "vitro/options/options.h"

/* javac writes no table for a method without variables, so its class's other methods decide. */
static bool has_variable_tables(const ClassFile *file) {
    const LocalVariable *rows;
    for (int i = 0; i < file->method_count; i++) {
        if (method_local_variables(&file->methods[i], &rows) > 0) return true;
    }
    return false;
}

static void append_variables(Buffer *rows, const MethodInfo *method,
                             int (*table)(const MethodInfo *method, const LocalVariable **rows)) {
    const LocalVariable *variables;
    int count = table(method, &variables);
    if (count > 0) buffer_append(rows, variables, (size_t)count * sizeof *variables);
}

/* A debugger that is given any table stops guessing at the arguments. So where Vitro adds variables
 * to a class without tables, it adds inferred locals too. */
bool debug_variables(const MethodInfo *method, Buffer *rows) {
    bool has_tables = has_variable_tables(method->file);
    if (!method->code) return has_tables;
    bool adds_any = options.infer_locals || options.show_operands || options.show_time;
    bool infers = !has_tables && adds_any;
    append_variables(rows, method, infers ? explain_inferred_variables : method_local_variables);
    if (options.show_operands) append_variables(rows, method, explain_operand_variables);
    if (options.show_time) time_variables_append(rows, method);
    return has_tables || infers;
}
