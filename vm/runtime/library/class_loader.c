/* What loading a class asks of java.lang.ClassLoader, and tells java.lang.Class. */
#include "../loading.h"
#include "vitro/base/release.h"
#include "vitro/class/inner_classes.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/describe.h"

#define CLASS "java/lang/Class"
#define LOADER "java/lang/ClassLoader"

void jdk_fill_mirror(Class *class) {
    Object *mirror = class->mirror;
    SET_REFERENCE(mirror, CLASS, "classLoader", loader_object(class->loader));
    SET_REFERENCE(mirror, CLASS, "module", module_object(class_module(class)));
    if (class->component) {
        SET_REFERENCE(mirror, CLASS, "componentType", class->component->mirror);
    }
    if (jdk_is(JDK_25)) {
        NAMED_FIELD(uint16_t, mirror, CLASS, "modifiers") = (uint16_t)class_modifiers(class);
        NAMED_FIELD(bool, mirror, CLASS, "primitive") = class->type != TYPE_OBJECT;
    }
}

void jdk_set_protection_domain(Class *class, Object *domain) {
    class->protection_domain = handle_create_for_class(class, domain);
    if (jdk_is(JDK_25)) SET_REFERENCE(class->mirror, CLASS, "protectionDomain", domain);
}

void jdk_note_new_shape(Class *class) {
    jdk_fill_mirror(class);
    SET_REFERENCE(class->mirror, CLASS, "genericInfo", NULL);
}

static void read_and_close(Thread *thread, Object *stream, Buffer *bytes) {
    HOLD(stream);
    const Array *contents = slot_array(call_virtual(thread, stream, "readAllBytes", "()[B"));
    if (thread->exception || !contents) return;
    buffer_append(bytes, contents->elements, (size_t)contents->length);
    call_virtual(thread, stream, "close", "()V");
}

bool jdk_read_class_file(Thread *thread, const Loader *loader, const Symbol *name, Buffer *bytes) {
    if (loader == loader_boot()) return false;
    WORLD_SCOPED char *path = world_format("%s.class", name->text);
    Object *text = string_new(thread, path);
    Slot stream = text ? call_virtual(thread, loader_object(loader), "getResourceAsStream",
                                      "(Ljava/lang/String;)Ljava/io/InputStream;", text)
                       : NO_VALUE;
    if (!thread->exception && stream.as_object) read_and_close(thread, stream.as_object, bytes);
    thread->exception = NULL;
    return bytes->length > 0;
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
    if (jdk_is(JDK_25)) return false;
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
