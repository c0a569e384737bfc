/* java.lang.Class: what a class is, and finding one by name. */
#include <string.h>

#include "classes.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/loader.h"

const Symbol *internal_name_of(const Object *name) {
    Buffer text = {0};
    string_append_modified_utf8(&text, name);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '.') text.data[i] = '/';
    }
    const Symbol *symbol = symbol_intern(text.length ? text.data : "", text.length);
    buffer_clear(&text);
    return symbol;
}

Array *mirrors_of(Thread *thread, Class *const *classes, uint32_t count) {
    Array *array = NEW_ARRAY(thread, "java/lang/Class", (int32_t)count);
    for (int32_t i = 0; array && i < array->length; i++) {
        array_set_reference(array, i, classes[i]->mirror);
    }
    return array;
}

/* A loader is not asked for a name that no class can have. */
static bool is_possible_name(const Symbol *name) {
    const char *text = name->text;
    if (text[0] == '[') return true;
    return text[0] && text[0] != '/' && !strstr(text, "//") && !strpbrk(text, ";[");
}

BUILTIN(for_name) {
    if (!require_object(thread, arguments[0].as_object)) return NO_VALUE;
    const Symbol *given = string_to_symbol(arguments[0].as_object);
    bool has_slash = strchr(given->text, '/');
    const Symbol *name = has_slash ? given : internal_name_of(arguments[0].as_object);
    Loader *loader = loader_of(arguments[2].as_object);
    Class *class = NULL;
    if (!has_slash && is_possible_name(name)) class = class_try_load(thread, loader, name);
    if (!class && !thread->exception) {
        throw_new(thread, "java/lang/ClassNotFoundException", "%s", name->text);
    }
    const Object *caller = arguments[3].as_object;
    if (class && caller && !jdk_check_package_access(thread, mirror_class(caller), class)) {
        return NO_VALUE;
    }
    if (class && arguments[1].as_int) class_initialize(thread, class);
    return mirror_value(class);
}

BUILTIN(get_primitive_class) {
    const Symbol *name = string_to_symbol(arguments[0].as_object);
    for (const char *type = PRIMITIVE_LETTERS; *type; type++) {
        Class *class = class_of_primitive((Type)*type);
        if (class->name == name) return mirror_value(class);
    }
    throw_new(thread, "java/lang/ClassNotFoundException", "%s", name->text);
    return NO_VALUE;
}

BUILTIN(is_instance) {
    const Object *object = arguments[1].as_object;
    return int_value(object && class_is_subtype(object->class, this_class(arguments)));
}

BUILTIN(is_assignable_from) {
    if (!require_object(thread, arguments[1].as_object)) return NO_VALUE;
    return int_value(class_is_subtype(mirror_class(arguments[1].as_object), this_class(arguments)));
}

BUILTIN(is_interface) {
    return int_value(class_is_interface(this_class(arguments)));
}

BUILTIN(is_array) {
    return int_value(this_class(arguments)->component != NULL);
}

BUILTIN(is_primitive) {
    return int_value(this_class(arguments)->type != TYPE_OBJECT);
}

BUILTIN(is_hidden) {
    return int_value(this_class(arguments)->is_hidden);
}

BUILTIN(is_record) {
    return int_value(class_attribute(this_class(arguments), "Record").data != NULL);
}

BUILTIN(init_class_name) {
    const char *text = class_external_name(this_class(arguments));
    Object *name = string_intern_symbol(thread, symbol_of(text));
    SET_REFERENCE(arguments[0].as_object, "java/lang/Class", "name", name);
    return object_value(name);
}

BUILTIN(get_superclass) {
    const Class *class = this_class(arguments);
    return mirror_value(class_is_interface(class) ? NULL : class->super);
}

BUILTIN(get_interfaces) {
    const Class *class = this_class(arguments);
    return object_value(mirrors_of(thread, class->interfaces, class->interface_count));
}

BUILTIN(get_signers) {
    Handle signers = this_class(arguments)->signers;
    return signers && *signers ? object_value(heap_clone(thread, *signers)) : NO_VALUE;
}

BUILTIN(set_signers) {
    Class *class = this_class(arguments);
    if (!class->file) return NO_VALUE;
    if (!class->signers) class->signers = handle_create_for_class(class, NULL);
    handle_set(class->signers, arguments[1].as_object);
    return NO_VALUE;
}

BUILTIN(get_protection_domain) {
    return object_value(class_protection_domain(this_class(arguments)));
}

BUILTIN(get_generic_signature) {
    const Class *class = this_class(arguments);
    Bytes signature = class_attribute(class, "Signature");
    if (!signature.data) return NO_VALUE;
    const Symbol *text = constant_symbol(class->file, read_u16_at(signature.data));
    return object_value(string_from_utf8(thread, text->text, text->length));
}

static const BuiltinRow class_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"forName0", "(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;",
     for_name, ALL_JDKS},
    {"getPrimitiveClass", "(Ljava/lang/String;)Ljava/lang/Class;", get_primitive_class, ALL_JDKS},
    {"isInstance", "(Ljava/lang/Object;)Z", is_instance, ALL_JDKS},
    {"isAssignableFrom", "(Ljava/lang/Class;)Z", is_assignable_from, ALL_JDKS},
    {"isInterface", "()Z", is_interface, UNTIL_21},
    {"isArray", "()Z", is_array, UNTIL_21},
    {"isPrimitive", "()Z", is_primitive, UNTIL_21},
    {"isHidden", "()Z", is_hidden, ALL_JDKS},
    {"isRecord0", "()Z", is_record, ALL_JDKS},
    {"initClassName", "()Ljava/lang/String;", init_class_name, ALL_JDKS},
    {"getSuperclass", "()Ljava/lang/Class;", get_superclass, ALL_JDKS},
    {"getInterfaces0", "()[Ljava/lang/Class;", get_interfaces, ALL_JDKS},
    {"getSigners", "()[Ljava/lang/Object;", get_signers, UNTIL_21},
    {"setSigners", "([Ljava/lang/Object;)V", set_signers, UNTIL_21},
    {"getProtectionDomain0", "()Ljava/security/ProtectionDomain;", get_protection_domain, UNTIL_21},
    {"getGenericSignature0", "()Ljava/lang/String;", get_generic_signature, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Class", class_builtins)
