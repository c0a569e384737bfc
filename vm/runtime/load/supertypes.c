/* Loads and checks the direct supertypes of a class that is being derived (JVMS 5.3.5). */
#include "../loading.h"
#include "../redefine/versions.h"
#include "vitro/base/release.h"
#include "vitro/base/world.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/describe.h"

/* Lies on the native stack of the thread that waits for the class's supertypes. */
typedef struct Derivation {
    const Symbol *name;
    Thread *thread;
    struct Derivation *next;
} Derivation;

static bool is_deriving(const Thread *thread, const Loader *loader, const Symbol *name) {
    for (const Derivation *other = loader->derivations; other; other = other->next) {
        if (other->name == name && other->thread == thread) return true;
    }
    return false;
}

static void end_derivation(Loader *loader, const Derivation *derivation) {
    Derivation **link = &loader->derivations;
    while (*link != derivation)
        link = &(*link)->next;
    *link = derivation->next;
}

static bool load_interfaces(Thread *thread, Class *class) {
    const ClassFile *file = class->file;
    class->interface_count = file->interface_count;
    if (!file->interface_count) return true;
    class->interfaces = world_allocate(file->interface_count * sizeof(Class *));
    for (int i = 0; i < file->interface_count; i++) {
        Class *interface = class_load(thread, class->loader, file->interface_names[i]);
        if (!interface) return false;
        if (!class_is_interface(interface)) {
            throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
                      "class %s can not implement %s, because it is not an interface (%s)",
                      describe_name(class->name), class_external_name(interface),
                      describe_place(interface));
            return false;
        }
        class->interfaces[i] = interface;
    }
    return true;
}

static bool load_superclass(Thread *thread, Class *class) {
    if (!class->file->super_name) return true;
    class->super = class_load(thread, class->loader, class->file->super_name);
    if (!class->super) return false;
    if (!class_is_interface(class->super)) return true;
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "class %s has interface %s as super class",
              describe_name(class->name), class_external_name(class->super));
    return false;
}

bool class_load_supertypes(Thread *thread, Class *class) {
    if (!native_stack_has_room(thread)) return false;
    Loader *loader = class->loader;
    /* No name can refer to a hidden class, so it closes no circle. */
    Derivation derivation = {class->is_hidden ? NULL : class->name, thread, loader->derivations};
    if (derivation.name && is_deriving(thread, loader, derivation.name)) {
        throw_new(thread, "java/lang/ClassCircularityError", "%s", class->name->text);
        return false;
    }
    loader->derivations = &derivation;
    bool is_loaded = load_interfaces(thread, class) && load_superclass(thread, class);
    end_derivation(loader, &derivation);
    return is_loaded;
}

static bool is_permitted_by(const Class *class, const Class *supertype, const ClassFile *file) {
    Bytes permitted = attribute_find(file, file->attributes, "PermittedSubclasses");
    if (!permitted.data) return true;
    if (class->is_hidden || class_module(class) != class_module(supertype)) return false;
    if (!(class->access & ACCESS_PUBLIC) && class->package != supertype->package) return false;
    return class_list_contains(file, permitted, class->name);
}

static bool is_permitted(const Class *class, const Class *supertype) {
    const ClassFile *next = class_next_file(supertype);
    return !supertype->file || is_permitted_by(class, supertype, supertype->file) ||
           (next && is_permitted_by(class, supertype, next));
}

static const char *describe_module_of(const Class *class) {
    const Symbol *name = class_module(class)->name;
    return name ? name->text : "unnamed module";
}

static const char *describe_package_of(const Class *class) {
    const Symbol *name = class->package->name;
    return name && name->length > 0 ? name->text : "unnamed";
}

/* JDK 25 says which of the rules of is_permitted the class breaks. */
static void explain_not_permitted(Thread *thread, const Class *class, const Class *sealed) {
    const char *name = class_external_name(class);
    const char *sealed_name = class_external_name(sealed);
    if (class_module(class) != class_module(sealed)) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
                  "Failed same module check: subclass %s is in module '%s' with loader %s, and "
                  "sealed class %s is in module '%s' with loader %s",
                  name, describe_module_of(class), describe_loader(class->loader), sealed_name,
                  describe_module_of(sealed), describe_loader(sealed->loader));
    } else if (!(class->access & ACCESS_PUBLIC) && class->package != sealed->package) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
                  "Failed same package check: non-public subclass %s is in package '%s' with "
                  "classloader %s, and sealed class %s is in package '%s' with classloader %s",
                  name, describe_package_of(class), describe_loader(class->loader), sealed_name,
                  describe_package_of(sealed), describe_loader(sealed->loader));
    } else {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
                  "Failed listed permitted subclass check: class %s is not a permitted subclass "
                  "of %s",
                  name, sealed_name);
    }
}

static bool check_permitted(Thread *thread, const Class *class, const Class *sealed) {
    if (is_permitted(class, sealed)) return true;
    if (jdk_is(JDK_25)) {
        explain_not_permitted(thread, class, sealed);
        return false;
    }
    const char *relation = !class_is_interface(sealed) ? "inherit from"
                           : class_is_interface(class) ? "extend"
                                                       : "implement";
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "class %s cannot %s sealed %s %s",
              class_external_name(class), relation,
              class_is_interface(sealed) ? "interface" : "class", class_external_name(sealed));
    return false;
}

static bool check_supertype_access(Thread *thread, const Class *class, const Class *supertype) {
    if (class_is_accessible(class, supertype)) return true;
    bool is_interface = class_is_interface(supertype);
    const char *relation = is_interface ? "superinterface" : "superclass";
    if (supertype->access & ACCESS_PUBLIC) {
        throw_new(thread, ILLEGAL_ACCESS_ERROR, "%s check failed: %s",
                  is_interface ? "superinterface" : "superclass access",
                  describe_module_barrier(class, supertype));
        return false;
    }
    bool is_abstract = !is_interface && (supertype->access & ACCESS_ABSTRACT);
    throw_new(thread, ILLEGAL_ACCESS_ERROR, "class %s cannot access its %s%s %s (%s)",
              class_external_name(class), is_abstract ? "abstract " : "", relation,
              class_external_name(supertype), describe_places(class, supertype));
    return false;
}

static bool check_superclass(Thread *thread, const Class *class) {
    const Class *super = class->super;
    const ClassFile *next = class_next_file(super);
    if (super->access & (next ? next->access : super->access) & ACCESS_FINAL) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "class %s cannot inherit from final class %s",
                  class_external_name(class), class_external_name(super));
        return false;
    }
    if (!check_permitted(thread, class, super)) return false;
    /* Such a subclass would be exempt from every access check. */
    LoaderKind kind = class->loader->kind;
    if (super->skips_access_checks && kind != LOADER_BOOT && kind != LOADER_REFLECTION) {
        throw_new(thread, ILLEGAL_ACCESS_ERROR,
                  "class %s loaded by %s cannot access %s superclass %s",
                  class_external_name(class), describe_loader(class->loader),
                  super->package->name->text, class_external_name(super));
        return false;
    }
    return check_supertype_access(thread, class, super);
}

bool class_check_interface(Thread *thread, const Class *class, const Class *interface) {
    return check_permitted(thread, class, interface) &&
           check_supertype_access(thread, class, interface);
}

const Method *class_overridden_final_method(const Class *class, const MethodInfo *info) {
    if (!can_be_overridden(info->name, info->access)) return NULL;
    for (const Class *super = class->super; super; super = super->super) {
        const Method *method = class_declared_method(super, info->name, info->descriptor);
        bool is_final = method && (method->access & ACCESS_FINAL);
        if (is_final && method_is_overridable_in(method, class)) return method;
    }
    return NULL;
}

static bool check_final_methods(Thread *thread, const Class *class) {
    for (int i = 0; i < class->file->method_count; i++) {
        const Method *method = class_overridden_final_method(class, &class->file->methods[i]);
        if (!method) continue;
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "class %s overrides final method %s.%s%s",
                  class_external_name(class), class_external_name(method->owner),
                  method->name->text, method->descriptor->text);
        return false;
    }
    return true;
}

bool class_check_supertypes(Thread *thread, Class *class) {
    if (class->super && !check_superclass(thread, class)) return false;
    for (int i = 0; i < class->interface_count; i++) {
        if (!class_check_interface(thread, class, class->interfaces[i])) return false;
    }
    return check_final_methods(thread, class);
}
