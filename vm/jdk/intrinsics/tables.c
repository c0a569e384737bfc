/* Finds a method's row. */
#include "tables.h"

#include <string.h>

#include "vitro/class/class.h"

static const IntrinsicTable *const families[] = {
    native_intrinsics,     number_intrinsics,      string_intrinsics,   text_array_intrinsics,
    collection_intrinsics, big_integer_intrinsics, checksum_intrinsics, array_support_intrinsics,
};

/* Every method is looked up at its first call, so the many that have no table must fail quickly. A
 * class has at most one table. */
static const IntrinsicTable *table_of(const Symbol *class_name) {
    static Table by_class = {.outside = true};
    if (by_class.count == 0) {
        for (size_t i = 0; i < COUNT_OF(families); i++) {
            for (const IntrinsicTable *table = families[i]; table->class_name; table++) {
                table_put(&by_class, (uintptr_t)symbol_of(table->class_name), (void *)table);
            }
        }
    }
    return table_get(&by_class, (uintptr_t)class_name);
}

const Intrinsic *intrinsic_find(const Method *method) {
    if (intrinsics_are_set_aside()) {
        const Intrinsic *recorded = recorded_intrinsic_find(method);
        if (!recorded || !recorded_rows_are_current()) return recorded;
    }
    const Class *owner = method->owner;
    const IntrinsicTable *table = owner->loader == loader_boot() ? table_of(owner->name) : NULL;
    /* An agent or --patch-module may have given the class other bodies than the JDK's. */
    if (!table || !method->info->file->is_from_image) return NULL;
    for (const Intrinsic *row = table->rows; row < table->rows + table->count; row++) {
        if (!jdk_is(row->releases)) continue;
        if (!spells_method(row->method, method->name, method->descriptor)) continue;
        if (table->prepare) table->prepare();
        return row;
    }
    return NULL;
}

static void describe_table(Buffer *text, const IntrinsicTable *table) {
    for (const Intrinsic *row = table->rows; row < table->rows + table->count; row++) {
        if (!jdk_is(row->releases)) continue;
        buffer_format(text, "%s.%s", table->class_name, row->method);
        for (int i = 0; i < MOST_HELPERS && row->helpers[i]; i++) {
            buffer_format(text, " %s", row->helpers[i]);
        }
        buffer_format(text, "\n");
    }
}

void intrinsics_describe(Buffer *text) {
    substitutes_describe(text);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const IntrinsicTable *table = families[i]; table->class_name; table++) {
            describe_table(text, table);
        }
    }
}
