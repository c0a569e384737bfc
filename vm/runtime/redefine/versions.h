/* What a redefined class remembers of its earlier class files. Nothing here collects or switches
 * threads. */
#ifndef VITRO_RUNTIME_REDEFINE_VERSIONS_H
#define VITRO_RUNTIME_REDEFINE_VERSIONS_H

#include "vitro/runtime/redefine.h"

typedef struct ClassVersions {
    ConstantPool *first_pool;
    Table pools;              /* by version */
    List later_constants;     /* those that annotations number after the first pool's */
    Table later_indexes;      /* the same, by their bytes */
    bool has_renamed_lambdas; /* so their names no longer say which is which */
} ClassVersions;

/* Made on first use. */
ClassVersions *class_versions(Class *class);
/* Makes this the class's file, with a new constant pool. */
void class_begin_version(Class *class, const ClassFile *file);

#endif
