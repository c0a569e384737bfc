/* The Method command set. */
#include "commands.h"

static const MethodInfo *read_java_method(Reader *in) {
    const MethodInfo *method = read_method(in, read_class(in)).info;
    if (method && (method->access & ACCESS_NATIVE)) reader_fail(in, ERROR_NATIVE_METHOD);
    return method;
}

COMMAND(method_line_table) {
    const MethodInfo *method = read_java_method(in);
    if (in->error) return in->error;
    const LineNumber *rows = NULL;
    int count = method_line_numbers(method, &rows);
    write_u64(out, method->code ? 0 : UINT64_MAX);
    write_u64(out, (uint64_t)method->code_length - 1);
    write_i32(out, count < 0 ? 0 : count);
    for (int i = 0; i < count; i++) {
        write_u64(out, rows[i].start);
        write_i32(out, rows[i].line);
    }
    return ERROR_NONE;
}

static DebugError write_variables(Reader *in, Writer *out, bool with_generic) {
    const MethodInfo *method = read_java_method(in);
    if (in->error) return in->error;
    SCOPED_BUFFER(rows);
    if (!debug_variables(method, &rows)) return ERROR_ABSENT_INFORMATION;
    const LocalVariable *variables = (const LocalVariable *)rows.data;
    size_t count = rows.length / sizeof *variables;
    write_i32(out, method->argument_slots);
    write_i32(out, (int32_t)count);
    for (size_t i = 0; i < count; i++) {
        write_u64(out, variables[i].start);
        write_symbol(out, variables[i].name);
        write_symbol(out, variables[i].descriptor);
        if (with_generic) write_symbol(out, variables[i].signature);
        write_i32(out, variables[i].length);
        write_i32(out, variables[i].slot);
    }
    return ERROR_NONE;
}

COMMAND(method_variable_table) {
    return write_variables(in, out, false);
}

COMMAND(method_variable_table_with_generic) {
    return write_variables(in, out, true);
}

COMMAND(method_bytecodes) {
    const MethodInfo *method = read_method(in, read_class(in)).info;
    if (in->error) return in->error;
    write_bytes(out, method->code, method->code_length);
    return ERROR_NONE;
}

/* A redefined method keeps its id, and every obsolete one has the id 0. */
COMMAND(method_is_obsolete) {
    const ClassRecord *class = read_class(in);
    uint64_t number = read_u64(in);
    if (in->error) return in->error;
    if (number != 0 && !debug_method(class, number).owner) return ERROR_INVALID_METHODID;
    write_u8(out, number == 0);
    return ERROR_NONE;
}
