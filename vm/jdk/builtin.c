/* Finds the builtin of a native method. */
#include "vitro/jdk/builtins.h"

#include <string.h>

#include "vitro/exec/upcalls.h"
#include "vitro/runtime/agents.h"

/* Complete before the VM starts, so not part of the world. */
static BuiltinTable *tables;

void builtins_register(BuiltinTable *table) {
    table->next = tables;
    tables = table;
}

const BuiltinTable *builtin_tables(void) {
    return tables;
}

static Builtin find_in_table(const BuiltinTable *table, const Method *method) {
    for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++) {
        if (row->name && strcmp(row->name, method->name->text) != 0) continue;
        /* A signature-polymorphic method has a copy for each descriptor that it is called with. */
        bool has_descriptor = method->owner->has_polymorphic_methods ||
                              strcmp(row->descriptor, method->descriptor->text) == 0;
        if (has_descriptor && jdk_is(row->releases)) return row->function;
    }
    return NULL;
}

Builtin builtin_find(const Method *method) {
    if (method->owner->loader != loader_boot()) return NULL;
    method = jdk_native_wrapper(method);
    for (const BuiltinTable *table = tables; table; table = table->next) {
        if (strcmp(table->class_name, method->owner->name->text) != 0) continue;
        Builtin function = find_in_table(table, method);
        if (function) return function;
    }
    return NULL;
}

Slot builtin_do_nothing(Thread *thread, Slot *arguments) {
    (void)thread;
    (void)arguments;
    return NO_VALUE;
}

Slot builtin_answer_true(Thread *thread, Slot *arguments) {
    (void)thread;
    (void)arguments;
    return int_value(true);
}
