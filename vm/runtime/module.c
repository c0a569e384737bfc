#include "loading.h"
#include "vitro/base/world.h"

typedef struct Modules {
    List all;
    Module *java_base;
    List boot_packages;
} Modules;

static WORLD_STATE(Modules, modules);

Module *module_create(Loader *loader, const Symbol *name) {
    Module *module = world_allocate(sizeof(Module));
    module->name = name;
    module->loader = loader;
    if (name) table_put(&loader->modules, key_of(name), module);
    list_add(&modules->all, module);
    return module;
}

void module_attach(Module *module, Object *object) {
    bool is_permanent = loader_is_permanent(module->loader);
    module->object = is_permanent ? handle_create(object) : handle_create_weak(object);
}

Module *module_java_base(void) {
    if (!modules->java_base) modules->java_base = module_create(loader_boot(), SYMBOL("java.base"));
    return modules->java_base;
}

Module *module_unnamed(Loader *loader) {
    if (!loader->unnamed_module) loader->unnamed_module = module_create(loader, NULL);
    Module *module = loader->unnamed_module;
    if (!module->object && loader_object(loader)) {
        module_attach(module, jdk_loader_unnamed_module(loader_object(loader)));
    }
    return module;
}

Module *module_for_new_packages(Loader *loader) {
    bool is_starting = loader == loader_boot() && !module_java_base()->object;
    return is_starting ? module_java_base() : module_unnamed(loader);
}

Module *module_find(const Loader *loader, const Symbol *name) {
    return table_get(&loader->modules, key_of(name));
}

const List *modules_all(void) {
    return &modules->all;
}

void module_add_reads(Module *from, Module *to) {
    table_put(&from->reads, key_of(to), to);
}

bool module_reads(const Module *from, const Module *to) {
    if (!from->name || from == to || to == modules->java_base) return true;
    return (!to->name && from->reads_all_unnamed) || table_get(&from->reads, key_of(to));
}

const Symbol *package_name_of(const Symbol *class_name) {
    const char *slash = memrchr(class_name->text, '/', class_name->length);
    return symbol_intern(class_name->text, slash ? (size_t)(slash - class_name->text) : 0);
}

Package *package_find(const Loader *loader, const Symbol *name) {
    return table_get(&loader->packages, key_of(name));
}

Package *package_create(Module *module, const Symbol *name) {
    Package *package = world_allocate(sizeof(Package));
    package->name = name;
    package->module = module;
    table_put(&module->loader->packages, key_of(name), package);
    return package;
}

Package *package_for_class(Loader *loader, const Symbol *class_name) {
    const Symbol *name = package_name_of(class_name);
    Package *package = package_find(loader, name);
    return package ? package : package_create(module_for_new_packages(loader), name);
}

void package_export(Package *package, Module *to) {
    table_put(&package->exported_to, key_of(to), to);
}

bool package_is_exported(const Package *package, const Module *to) {
    const Module *module = package->module;
    if (!module->name || module->is_open || module == to || package->is_exported_to_all)
        return true;
    return (!to->name && package->is_exported_to_unnamed) ||
           table_get(&package->exported_to, key_of(to));
}

void package_note_boot_class(Package *package, const char *source) {
    if (package->boot_source || !source || !package->name->length) return;
    package->boot_source = symbol_of(source)->text;
    list_add(&modules->boot_packages, package);
}

const List *packages_of_boot_classes(void) {
    return &modules->boot_packages;
}
