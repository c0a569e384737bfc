/* The VM's side of a class loader: the classes, packages and modules that it has. vm/runtime fills
 * these tables. Nothing here collects or switches threads. */
#ifndef VITRO_CLASS_LOADER_TABLE_H
#define VITRO_CLASS_LOADER_TABLE_H

#include "vitro/class/class.h"

typedef enum LoaderKind {
    LOADER_BOOT,
    LOADER_PLATFORM,
    LOADER_APPLICATION,
    LOADER_REFLECTION, /* defines one accessor, and leaves all else to its parent */
    LOADER_USER,
} LoaderKind;

struct Loader {
    LoaderKind kind;
    Handle object;     /* weak unless the loader is permanent; NULL for the boot loader */
    Table classes;     /* by name: those that it defined or initiated, but for arrays */
    Table constraints; /* by class name */
    Table packages;    /* by name */
    Table modules;     /* the named ones */
    Module *unnamed_module;
    struct Derivation *derivations; /* the classes whose supertypes are being loaded */
};

static inline uint64_t key_of(const void *pointer) {
    return (uintptr_t)pointer;
}

static inline bool loader_is_permanent(const Loader *loader) {
    return loader->kind <= LOADER_APPLICATION;
}

/* An array class's name, taken apart. */
typedef struct ArrayName {
    size_t dimensions;
    Class *primitive;      /* the element type, if it is one */
    const Symbol *element; /* else its name; NULL too if the whole is malformed */
} ArrayName;

ArrayName parse_array_name(const Symbol *name);

/* False for the loaders of the JDK's own classes. */
static inline bool loader_is_of_program(const Loader *loader) {
    return loader->kind == LOADER_APPLICATION || loader->kind == LOADER_USER;
}

#endif
