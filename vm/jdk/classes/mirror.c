/* The Java side of classes and loaders, as loading and linking need it. */
#include "vitro/corelib/mirror.h"

#include "../support.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"

#define CLASS "java/lang/Class"
#define LOADER "java/lang/ClassLoader"

bool jdk_has_vm_word(const Symbol *class_name) {
    return class_name == SYMBOL(CLASS) || class_name == SYMBOL("java/lang/Module") ||
           class_name == SYMBOL(LOADER) || class_name == SYMBOL("java/lang/invoke/MemberName");
}

void jdk_recognize_class(Class *class) {
    const Symbol *name = class->name;
    if (name == SYMBOL("java/lang/ref/SoftReference")) class->strength = REFERENCE_SOFT;
    if (name == SYMBOL("java/lang/ref/WeakReference")) class->strength = REFERENCE_WEAK;
    if (name == SYMBOL("java/lang/ref/FinalReference")) class->strength = REFERENCE_FINAL;
    if (name == SYMBOL("java/lang/ref/PhantomReference")) class->strength = REFERENCE_PHANTOM;
    if (name == SYMBOL("jdk/internal/reflect/MagicAccessorImpl")) class->skips_access_checks = true;
    class->is_mirror_class = name == SYMBOL(CLASS);
    class->has_polymorphic_methods = name == SYMBOL("java/lang/invoke/MethodHandle") ||
                                     name == SYMBOL("java/lang/invoke/VarHandle");
}

void jdk_fill_mirror(Class *class) {
    Object *mirror = class->mirror;
    SET_REFERENCE(mirror, CLASS, "classLoader", loader_object(class->loader));
    SET_REFERENCE(mirror, CLASS, "module", module_object(class_module(class)));
    if (class->component) {
        SET_REFERENCE(mirror, CLASS, "componentType", class->component->mirror);
    }
}

void jdk_set_class_data(Class *class, Object *data) {
    SET_REFERENCE(class->mirror, CLASS, "classData", data);
}

void jdk_note_redefinition(Class *class) {
    NAMED_FIELD(int32_t, class->mirror, CLASS, "classRedefinedCount")++;
}

LoaderKind jdk_loader_kind(const Object *loader) {
    const Symbol *name = loader->class->name;
    if (loader->class->loader != loader_boot()) return LOADER_USER;
    if (name == SYMBOL("jdk/internal/loader/ClassLoaders$AppClassLoader"))
        return LOADER_APPLICATION;
    if (name == SYMBOL("jdk/internal/loader/ClassLoaders$PlatformClassLoader")) {
        return LOADER_PLATFORM;
    }
    if (name == SYMBOL("jdk/internal/reflect/DelegatingClassLoader")) return LOADER_REFLECTION;
    return LOADER_USER;
}

Object *jdk_loader_parent(const Object *loader) {
    return GET_REFERENCE(loader, LOADER, "parent");
}

Object *jdk_loader_unnamed_module(const Object *loader) {
    return GET_REFERENCE(loader, LOADER, "unnamedModule");
}

bool jdk_loader_is_parallel(const Object *loader) {
    return GET_REFERENCE(loader, LOADER, "parallelLockMap");
}

const char *jdk_loader_description(const Object *loader) {
    Object *description = GET_REFERENCE(loader, LOADER, "nameAndId");
    return description ? string_to_symbol(description)->text : class_external_name(loader->class);
}

Class *jdk_load_class(Thread *thread, Object *loader, const Symbol *name) {
    HOLD(loader);
    Object *text = string_new(thread, describe_name(name));
    if (!text) return NULL;
    Slot mirror =
        call_virtual(thread, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", text);
    return !thread->exception && mirror.as_object ? mirror_class(mirror.as_object) : NULL;
}

/* A subclass may have a method of its own with the name of one of these private ones. */
static Method *loader_method(const Symbol *name, const Symbol *descriptor) {
    Class *loader_class = class_find_loaded(loader_boot(), SYMBOL(LOADER));
    return class_declared_method(loader_class, name, descriptor);
}

static bool has_security_manager(void) {
    const Class *system = class_find_loaded(loader_boot(), SYMBOL("java/lang/System"));
    return GET_REFERENCE(system->mirror, "java/lang/System", "security");
}

bool jdk_check_package_access(Thread *thread, const Class *from, const Class *found) {
    if (!from->protection_domain || !has_security_manager()) return true;
    Object *loader = loader_object(from->loader);
    if (!loader || !class_element(found)->file) return true;
    Method *check = loader_method(SYMBOL("checkPackageAccess"),
                                  SYMBOL("(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"));
    Slot arguments[] = {object_value(loader), object_value(class_element(found)->mirror),
                        object_value(*from->protection_domain)};
    call_method(thread, check, arguments);
    return !thread->exception;
}

void jdk_keep_class(Thread *thread, Object *loader, Class *class) {
    Method *add = loader_method(SYMBOL("addClass"), SYMBOL("(Ljava/lang/Class;)V"));
    call_method(thread, add, (Slot[]){object_value(loader), object_value(class->mirror)});
}

Module *jdk_module_of(Object *module) {
    Module *named = OBJECT_VM_WORD(Module *, module);
    if (named) return named;
    Object *loader = GET_REFERENCE(module, "java/lang/Module", "loader");
    return module_unnamed(loader_of(loader));
}
