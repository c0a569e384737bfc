/* Run-time modules and packages, which the class library declares and resolution obeys. They live
 * in the world. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_MODULE_H
#define VITRO_RUNTIME_MODULE_H

#include "vitro/class/class.h"

struct Module {
    const Symbol *name; /* NULL for a loader's unnamed module */
    const Symbol *version;
    const Symbol *location;
    Loader *loader;
    Handle object; /* NULL until the library has made its java.lang.Module */
    Table reads;
    bool is_open;
    bool reads_all_unnamed;
    bool reads_agents; /* since one has transformed a class of it */
};

struct Package {
    const Symbol *name; /* "java/lang"; empty for the unnamed package */
    Module *module;
    Table exported_to; /* Modules */
    bool is_exported_to_all;
    bool is_exported_to_unnamed;
    const char *boot_source; /* where the boot loader first found a class of it */
};

static inline Module *class_module(const Class *class) {
    return class->package->module;
}

static inline Object *module_object(const Module *module) {
    return module->object ? *module->object : NULL;
}

/* It has every boot class until the library has defined it. */
Module *module_java_base(void);
Module *module_unnamed(Loader *loader);
Module *module_create(Loader *loader, const Symbol *name);
/* Gives the module its java.lang.Module, which the library keeps as long as the loader lives. */
void module_attach(Module *module, Object *object);
Module *module_find(const Loader *loader, const Symbol *name);
/* Of Module, oldest first. One whose loader was collected has no object. */
const List *modules_all(void);

void module_add_reads(Module *from, Module *to);
bool module_reads(const Module *from, const Module *to);

const Symbol *package_name_of(const Symbol *class_name);
Package *package_find(const Loader *loader, const Symbol *name);
Package *package_create(Module *module, const Symbol *name);
/* The package that a class of that name has, or would have, in that loader. */
Package *package_for_class(Loader *loader, const Symbol *class_name);
void package_export(Package *package, Module *to);
bool package_is_exported(const Package *package, const Module *to);
/* Of Package: those in which the boot loader has found a class, in that order. */
const List *packages_of_boot_classes(void);

/* The Module behind a java.lang.Module. */
Module *jdk_module_of(Object *module);

#endif
