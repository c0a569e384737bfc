/* A method's line numbers and local variables. A file may spread each table over several
 * attributes; they are joined on first use. */
#include "layout.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"

typedef struct DebugTables {
    LineNumber *lines; /* NULL until they are read */
    LocalVariable *variables;
    int line_count;
    int variable_count;
} DebugTables;

static DebugTables *tables_of(const MethodInfo *method) {
    if (!method->debug_tables) {
        ((MethodInfo *)method)->debug_tables = store_allocate(sizeof(DebugTables));
    }
    return method->debug_tables;
}

/* Lists where each row starts. False if the method has no attribute of that name. */
static bool find_rows(const MethodInfo *method, const char *name, size_t row_size, List *rows) {
    bool found = false;
    const uint8_t *at = method->code_attributes.first;
    for (int i = 0; i < method->code_attributes.count; i++) {
        Attribute attribute = attribute_next(&at);
        Bytes text = constant_bytes(method->file, attribute.name_index);
        if (!bytes_are(text, name) || !attribute_is_known(text, method->file->major_version))
            continue;
        found = true;
        for (size_t offset = 2; offset < attribute.body.length; offset += row_size) {
            list_add(rows, (void *)(attribute.body.data + offset));
        }
    }
    return found;
}

static void read_lines(const MethodInfo *method, DebugTables *tables) {
    List rows = {.outside = true};
    bool found = find_rows(method, "LineNumberTable", LINE_NUMBER_SIZE, &rows);
    tables->line_count = found ? (int)rows.count : -1;
    tables->lines = store_allocate((rows.count + 1) * sizeof(LineNumber));
    for (uint32_t i = 0; i < rows.count; i++) {
        const uint8_t *row = rows.items[i];
        tables->lines[i] = (LineNumber){read_u16_at(row), read_u16_at(row + 2)};
    }
    list_clear(&rows);
}

static void read_variables(const MethodInfo *method, DebugTables *tables) {
    const ClassFile *file = method->file;
    List rows = {.outside = true};
    Table by_identity = {.outside = true};
    bool found = find_rows(method, "LocalVariableTable", LOCAL_VARIABLE_SIZE, &rows);
    uint32_t count = rows.count;
    tables->variable_count = found ? (int)count : -1;
    tables->variables = store_allocate((count + 1) * sizeof(LocalVariable));
    find_rows(method, "LocalVariableTypeTable", LOCAL_VARIABLE_SIZE, &rows);
    for (uint32_t i = 0; i < rows.count; i++) {
        VariableRow row = variable_row_at(rows.items[i]);
        const Symbol *type = constant_symbol(file, row.type_index);
        if (i < count) {
            const Symbol *name = constant_symbol(file, row.name_index);
            tables->variables[i] =
                (LocalVariable){row.start, row.length, row.slot, name, type, NULL};
            table_put(&by_identity, variable_row_identity(row), &tables->variables[i]);
        } else {
            LocalVariable *variable = table_get(&by_identity, variable_row_identity(row));
            if (variable) variable->signature = type;
        }
    }
    table_clear(&by_identity);
    list_clear(&rows);
}

int method_line_numbers(const MethodInfo *method, const LineNumber **rows) {
    DebugTables *tables = tables_of(method);
    if (!tables->lines) read_lines(method, tables);
    *rows = tables->lines;
    return tables->line_count;
}

int method_local_variables(const MethodInfo *method, const LocalVariable **rows) {
    DebugTables *tables = tables_of(method);
    if (!tables->variables) read_variables(method, tables);
    *rows = tables->variables;
    return tables->variable_count;
}

const LocalVariable *method_variable_at(const MethodInfo *method, int slot, int bytecode_index) {
    const LocalVariable *rows;
    int count = method_local_variables(method, &rows);
    for (int i = 0; i < count; i++) {
        if (rows[i].slot == slot && variable_is_in_scope(&rows[i], bytecode_index)) return &rows[i];
    }
    return NULL;
}

/* The rows are in no order. Of several that start at one place, HotSpot takes the first for that
 * very bytecode, and the last for those after it. */
int method_line_at(const MethodInfo *method, int bytecode_index) {
    const LineNumber *rows;
    int count = method_line_numbers(method, &rows);
    const LineNumber *best = NULL;
    for (int i = 0; i < count; i++) {
        if (rows[i].start == bytecode_index) return rows[i].line;
        if (rows[i].start > bytecode_index) continue;
        if (!best || rows[i].start >= best->start) best = &rows[i];
    }
    return best ? best->line : -1;
}
