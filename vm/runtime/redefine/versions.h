/* What a redefined class remembers of its earlier class files. Nothing here collects or switches
 * threads. */
#ifndef VITRO_RUNTIME_REDEFINE_VERSIONS_H
#define VITRO_RUNTIME_REDEFINE_VERSIONS_H

#include "vitro/runtime/redefine.h"

/* The static fields that swaps have added, until they have their first values. */
typedef struct AddedStatics {
    List fields;
    List methods;        /* those added with them, which may be their initialisers' helpers */
    bool missed_clinit;  /* the class's initialisation had begun before they came */
    Thread *initializer; /* while it is at work */
    List waiting_threads;
} AddedStatics;

typedef struct ClassVersions {
    ConstantPool *first_pool;
    Table pools;          /* by version */
    List later_constants; /* those that annotations number after the first pool's */
    Table later_indexes;  /* the same, by their bytes */
    List removed_fields;
    AddedStatics added_statics;
    const ClassFile *next_file; /* while a redefinition that may change its shape is prepared */
    /* Of an anonymous class whose outer class was swapped without it: the outer class's file that
     * was compiled together with its own. */
    const ClassFile *outer_file;
    bool is_retired;
} ClassVersions;

/* Made on first use. */
ClassVersions *class_versions(Class *class);
/* Makes this the class's file, with a new constant pool. */
void class_begin_version(Class *class, const ClassFile *file);

/* The file that the class is about to get, or NULL. Verifying it may load a subclass that only this
 * file permits. */
static inline const ClassFile *class_next_file(const Class *class) {
    return class->versions ? class->versions->next_file : NULL;
}

/* Whether another class has taken over its name: see retirement.h. */
static inline bool class_is_retired(const Class *class) {
    return class->versions && class->versions->is_retired;
}

/* Whether a swap has replaced the code, which now runs only for old frames and objects. */
static inline bool method_is_old_code(const Method *method) {
    return method->is_obsolete || method->is_removed || class_is_retired(method->owner);
}

/* Old code goes on using the members that it was compiled against. These give the latest one that a
 * swap has removed, or NULL. A method counts only if it is private or a constructor. */
Field *class_removed_field(const Class *class, const Symbol *name, const Symbol *descriptor,
                           bool is_static);
Method *class_removed_method(const Class *class, const Symbol *name, const Symbol *descriptor,
                             bool is_static);

#endif
