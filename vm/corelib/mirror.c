#include "vitro/corelib/mirror.h"
#include "vitro/base/release.h"

#include "vitro/base/world.h"
#include "vitro/class/loader_table.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"

#define CLASS "java/lang/Class"
#define LOADER "java/lang/ClassLoader"

bool jdk_has_vm_word(const Symbol *class_name) {
    return class_name == SYMBOL(CLASS) || class_name == SYMBOL("java/lang/Module") ||
           class_name == SYMBOL(LOADER) || class_name == SYMBOL("java/lang/invoke/MemberName") ||
           (jdk_is(SINCE_21) && class_name == SYMBOL("jdk/internal/vm/Continuation")) ||
           (jdk_is(JDK_25) && class_name == SYMBOL("java/lang/invoke/ResolvedMethodName"));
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
