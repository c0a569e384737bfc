/* Finds a method's row. */
#include "tables.h"

#include <string.h>

#include "vitro/class/class.h"

static const IntrinsicTable *const families[] = {
    native_intrinsics,     number_intrinsics,      string_intrinsics,   text_array_intrinsics,
    collection_intrinsics, big_integer_intrinsics, checksum_intrinsics,
};

/* Every method is looked up at its first call, so the many that have no table must fail quickly. */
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

static bool starts_with(const char *text, const Symbol *start) {
    return strncmp(text, start->text, start->length) == 0;
}

bool spells_method(const char *method, const Symbol *name, const Symbol *descriptor) {
    return starts_with(method, name) && strcmp(method + name->length, descriptor->text) == 0;
}

const Intrinsic *intrinsic_find(const Method *method) {
    if (intrinsics_are_set_aside()) return recorded_intrinsic_find(method);
    const Class *owner = method->owner;
    const IntrinsicTable *table = owner->loader == loader_boot() ? table_of(owner->name) : NULL;
    /* An agent or --patch-module may have given the class other bodies than the JDK's. */
    if (!table || !method->info->file->is_from_image) return NULL;
    for (const Intrinsic *row = table->rows; row < table->rows + table->count; row++) {
        if (!spells_method(row->method, method->name, method->descriptor)) continue;
        if (table->prepare) table->prepare();
        return row;
    }
    return NULL;
}

static bool has_helper(const Intrinsic *intrinsic, const Symbol *class_name, const Symbol *name,
                       const Symbol *descriptor) {
    for (int i = 0; i < MOST_HELPERS && intrinsic->helpers[i]; i++) {
        const char *helper = intrinsic->helpers[i];
        if (starts_with(helper, class_name) && helper[class_name->length] == '.' &&
            spells_method(helper + class_name->length + 1, name, descriptor)) {
            return true;
        }
    }
    return false;
}

bool intrinsic_calls_helper(const Intrinsic *intrinsic, const MethodInfo *method, Bytecode call) {
    if (call.opcode == OPCODE_INVOKEDYNAMIC) return false;
    MemberReference callee = constant_member(method->file, call.operand);
    return has_helper(intrinsic, constant_symbol(method->file, callee.class_index), callee.name,
                      callee.descriptor);
}

Method *intrinsic_helper(const char *helper) {
    const char *dot = strchr(helper, '.');
    const char *descriptor = strchr(dot, '(');
    const Class *class =
        class_find_loaded(loader_boot(), symbol_intern(helper, (size_t)(dot - helper)));
    if (!class || class->state != CLASS_INITIALIZED) return NULL;
    const Symbol *name = symbol_intern(dot + 1, (size_t)(descriptor - dot - 1));
    return class_find_method(class, name, symbol_of(descriptor));
}

static void describe_table(Buffer *text, const IntrinsicTable *table) {
    for (const Intrinsic *row = table->rows; row < table->rows + table->count; row++) {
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
