/* java.lang.Module, which tells the VM of each module and of what it reads and exports. The library
 * has checked the arguments against its own view; what is checked here only the VM can know. */
#include "vitro/runtime/module.h"

#include <string.h>

#include "classes.h"
#include "vitro/class/loader_table.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/loader.h"

static const Symbol *optional_symbol(const Object *string) {
    return string ? string_to_symbol(string) : NULL;
}

static const Symbol *package_name_at(const Array *names, int32_t index) {
    return internal_name_of(ARRAY_ELEMENTS(Object *, names)[index]);
}

static bool is_reserved_package(const Loader *loader, const Symbol *name) {
    const Object *object = loader_object(loader);
    if (!object || jdk_loader_kind(object) == LOADER_PLATFORM) return false;
    return name == SYMBOL("java") || is_reserved_name(name->text);
}

static bool check_package_is_free(Thread *thread, Loader *loader, const Symbol *module_name,
                                  const Symbol *name) {
    if (is_reserved_package(loader, name)) {
        throw_new(thread, ILLEGAL_ARGUMENT,
                  "Class loader (instance of): %s tried to define prohibited package name: %s",
                  describe_loader(loader), describe_name(name));
        return false;
    }
    const Package *package = package_find(loader, name);
    if (!package) return true;
    const Symbol *owner = package->module->name;
    throw_new(thread, "java/lang/IllegalStateException",
              "Package %s for module %s is already in %s%s%s defined to the class loader",
              name->text, module_name->text, owner ? "another module, " : "the unnamed module",
              owner ? owner->text : "", owner ? "," : "");
    return false;
}

static Module *create_module(Thread *thread, Loader *loader, const Symbol *name,
                             const Array *packages) {
    if (module_find(loader, name)) {
        throw_new(thread, "java/lang/IllegalStateException", "Module %s is already defined",
                  name->text);
        return NULL;
    }
    for (int32_t i = 0; packages && i < packages->length; i++) {
        if (!check_package_is_free(thread, loader, name, package_name_at(packages, i))) return NULL;
    }
    return module_create(loader, name);
}

BUILTIN(define_module) {
    enum { MODULE, IS_OPEN, VERSION, LOCATION, PACKAGES };
    Object *object = arguments[MODULE].as_object;
    const Array *packages = (Array *)arguments[PACKAGES].as_object;
    const Symbol *name = string_to_symbol(GET_REFERENCE(object, "java/lang/Module", "name"));
    Loader *loader = loader_of(GET_REFERENCE(object, "java/lang/Module", "loader"));
    bool is_base = !module_java_base()->object && name == module_java_base()->name;
    Module *module = is_base ? module_java_base() : create_module(thread, loader, name, packages);
    if (!module) return NO_VALUE;
    module->is_open = arguments[IS_OPEN].as_int;
    module->version = optional_symbol(arguments[VERSION].as_object);
    module->location = optional_symbol(arguments[LOCATION].as_object);
    module_attach(module, object);
    OBJECT_VM_WORD(Module *, object) = module;
    for (int32_t i = 0; packages && i < packages->length; i++) {
        const Symbol *package = package_name_at(packages, i);
        if (!package_find(loader, package)) package_create(module, package);
    }
    if (!is_base) return NO_VALUE;
    for (Class *class = class_next(NULL); class; class = class_next(class))
        jdk_fill_mirror(class);
    return NO_VALUE;
}

BUILTIN(add_reads) {
    Module *from = jdk_module_of(arguments[0].as_object);
    if (arguments[1].as_object) {
        module_add_reads(from, jdk_module_of(arguments[1].as_object));
    } else {
        from->reads_all_unnamed = true;
    }
    return NO_VALUE;
}

/* NULL, with nothing thrown, if the module exports everything anyway. */
static Package *package_to_export(Thread *thread, const Slot *arguments) {
    const Module *module = jdk_module_of(arguments[0].as_object);
    if (!module->name || module->is_open) return NULL;
    const Symbol *name = internal_name_of(arguments[1].as_object);
    Package *package = package_find(module->loader, name);
    if (package && package->module == module) return package;
    throw_new(thread, "java/lang/IllegalArgumentException",
              "Package %s not found in from_module %s", name->text, module->name->text);
    return NULL;
}

BUILTIN(add_exports) {
    Package *package = package_to_export(thread, arguments);
    if (package) package_export(package, jdk_module_of(arguments[2].as_object));
    return NO_VALUE;
}

BUILTIN(add_exports_to_all) {
    Package *package = package_to_export(thread, arguments);
    if (package) package->is_exported_to_all = true;
    return NO_VALUE;
}

BUILTIN(add_exports_to_all_unnamed) {
    Package *package = package_to_export(thread, arguments);
    if (package) package->is_exported_to_unnamed = true;
    return NO_VALUE;
}

static const BuiltinRow module_builtins[] = {
    {"defineModule0",
     "(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V", define_module,
     ALL_JDKS},
    {"addReads0", "(Ljava/lang/Module;Ljava/lang/Module;)V", add_reads, ALL_JDKS},
    {"addExports0", "(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V", add_exports,
     ALL_JDKS},
    {"addExportsToAll0", "(Ljava/lang/Module;Ljava/lang/String;)V", add_exports_to_all, ALL_JDKS},
    {"addExportsToAllUnnamed0", "(Ljava/lang/Module;Ljava/lang/String;)V",
     add_exports_to_all_unnamed, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Module", module_builtins)
