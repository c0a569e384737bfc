/* Defines builtins, and binds them to the native methods of the class library. */
#ifndef VITRO_JDK_BUILTINS_H
#define VITRO_JDK_BUILTINS_H

#include "vitro/base/release.h"
#include "vitro/exec/builtin.h"

/* Defines a builtin; most need only one of the parameters. */
#define BUILTIN(name)                                                                              \
    static Slot name(__attribute__((unused)) Thread *thread,                                       \
                     __attribute__((unused)) Slot *arguments)

typedef struct BuiltinRow {
    const char *name; /* NULL stands for every signature-polymorphic method of the class */
    const char *descriptor;
    Builtin function;
    Releases releases;
} BuiltinRow;

typedef struct BuiltinTable {
    const char *class_name;
    const BuiltinRow *rows;
    size_t count;
    struct BuiltinTable *next;
} BuiltinTable;

/* Binds an array of BuiltinRows to the native methods of one boot class. */
#define REGISTER_BUILTINS(class_name, rows)                                                        \
    __attribute__((constructor)) static void register_##rows(void) {                               \
        static BuiltinTable table = {class_name, rows, COUNT_OF(rows), NULL};                      \
        builtins_register(&table);                                                                 \
    }

void builtins_register(BuiltinTable *table);
/* The first of all the tables, for tests. */
const BuiltinTable *builtin_tables(void);

/* For registerNatives and its like. Its result is 0, false or null. */
Slot builtin_do_nothing(Thread *thread, Slot *arguments);
Slot builtin_answer_true(Thread *thread, Slot *arguments);

#endif
