/* Makes the Fields, Methods and Constructors of a class. Their `slot` is the member's number, which
 * a redefinition leaves alone. */
#include "reflect.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/redefine.h"
#include "vitro/runtime/resolve.h"

Array *annotations_as_array(Thread *thread, ConstantPool *pool, Attributes attributes,
                            const char *name) {
    Array *copy = byte_array_of(thread, attribute_find(pool->file, attributes, name));
    if (copy) annotations_make_lasting(pool, name, copy);
    return copy;
}

Object *generic_signature(Thread *thread, const ClassFile *file, Attributes attributes) {
    Bytes index = attribute_find(file, attributes, "Signature");
    return index.data ? optional_string(thread, constant_symbol(file, read_u16_at(index.data)))
                      : NULL;
}

static Array *exception_mirrors(Thread *thread, const Method *method) {
    ConstantPool *pool = method->pool;
    Bytes table = attribute_find(method->info->file, method->info->attributes, "Exceptions");
    int32_t count = table.data ? read_u16_at(table.data) : 0;
    Array *mirrors = NEW_ARRAY(thread, "java/lang/Class", count);
    HOLD(mirrors);
    for (int32_t i = 0; i < count && !thread->exception; i++) {
        const Class *class =
            resolve_class(thread, pool, read_u16_at(table.data + sizeof(uint16_t) * (i + 1)));
        if (class) SET_ELEMENT(mirrors, i, class->mirror);
    }
    return mirrors;
}

static Array *method_attribute(Thread *thread, const Method *method, const char *name) {
    return annotations_as_array(thread, method->pool, method->info->attributes, name);
}

/* Method and Constructor declare these fields alike, but each for itself. `object` is held. */
#define FILL_EXECUTABLE(thread, object, CLASS, method)                                             \
    do {                                                                                           \
        const MethodInfo *info = (method)->info;                                                   \
        NAMED_FIELD(uint32_t, object, CLASS, "slot") = (method)->number;                           \
        NAMED_FIELD(int32_t, object, CLASS, "modifiers") = (method)->access & METHOD_MODIFIERS;    \
        SET_REFERENCE(object, CLASS, "clazz", (method)->owner->mirror);                            \
        SET_REFERENCE(object, CLASS, "parameterTypes",                                             \
                      parameter_mirrors(thread, (method)->owner->loader, (method)->descriptor));   \
        SET_REFERENCE(object, CLASS, "exceptionTypes", exception_mirrors(thread, method));         \
        SET_REFERENCE(object, CLASS, "signature",                                                  \
                      generic_signature(thread, info->file, info->attributes));                    \
        SET_REFERENCE(object, CLASS, "annotations",                                                \
                      method_attribute(thread, method, "RuntimeVisibleAnnotations"));              \
        SET_REFERENCE(object, CLASS, "parameterAnnotations",                                       \
                      method_attribute(thread, method, "RuntimeVisibleParameterAnnotations"));     \
    } while (0)

static Object *reflect_constructor(Thread *thread, const Method *method) {
    Object *object = NEW_OBJECT(thread, REFLECT_CONSTRUCTOR);
    if (!object) return NULL;
    HOLD(object);
    FILL_EXECUTABLE(thread, object, REFLECT_CONSTRUCTOR, method);
    return thread->exception ? NULL : object;
}

Object *reflection_of_method(Thread *thread, Method *method) {
    if (method_is_constructor(method)) return reflect_constructor(thread, method);
    Object *object = NEW_OBJECT(thread, REFLECT_METHOD);
    if (!object) return NULL;
    HOLD(object);
    FILL_EXECUTABLE(thread, object, REFLECT_METHOD, method);
    const char *result = descriptor_result(method->descriptor->text);
    SET_REFERENCE(object, REFLECT_METHOD, "returnType",
                  mirror_of_descriptor(thread, method->owner->loader, result));
    SET_REFERENCE(object, REFLECT_METHOD, "name", optional_string(thread, method->name));
    SET_REFERENCE(object, REFLECT_METHOD, "annotationDefault",
                  method_attribute(thread, method, "AnnotationDefault"));
    return thread->exception ? NULL : object;
}

static bool is_record(const Class *class) {
    return class->super && class->super->name == SYMBOL("java/lang/Record") &&
           class_attribute(class, "Record").data;
}

bool field_is_trusted_final(const Field *field) {
    return (field->access & ACCESS_FINAL) &&
           ((field->access & ACCESS_STATIC) || field->owner->is_hidden || is_record(field->owner));
}

Object *reflection_of_field(Thread *thread, Field *field) {
    Object *object = NEW_OBJECT(thread, REFLECT_FIELD);
    if (!object) return NULL;
    HOLD(object);
    const Class *owner = field->owner;
    ConstantPool *pool = owner->pool;
    Attributes attributes = field->info->attributes;
    NAMED_FIELD(uint32_t, object, REFLECT_FIELD, "slot") = field->number;
    NAMED_FIELD(int32_t, object, REFLECT_FIELD, "modifiers") = field->access & FIELD_MODIFIERS;
    NAMED_FIELD(bool, object, REFLECT_FIELD, "trustedFinal") = field_is_trusted_final(field);
    SET_REFERENCE(object, REFLECT_FIELD, "clazz", owner->mirror);
    SET_REFERENCE(object, REFLECT_FIELD, "name", optional_string(thread, field->name));
    SET_REFERENCE(object, REFLECT_FIELD, "type",
                  mirror_of_descriptor(thread, owner->loader, field->descriptor->text));
    SET_REFERENCE(object, REFLECT_FIELD, "signature",
                  generic_signature(thread, pool->file, attributes));
    SET_REFERENCE(object, REFLECT_FIELD, "annotations",
                  annotations_as_array(thread, pool, attributes, "RuntimeVisibleAnnotations"));
    return thread->exception ? NULL : object;
}

Method *reflected_method(const Object *executable) {
    bool is_method = executable->class->name == SYMBOL(REFLECT_METHOD);
    Method *method = method_by_number(
        is_method ? NAMED_FIELD(uint32_t, executable, REFLECT_METHOD, "slot")
                  : NAMED_FIELD(uint32_t, executable, REFLECT_CONSTRUCTOR, "slot"));
    return method && !method->is_removed ? method : NULL;
}

Field *reflected_field(const Object *field) {
    return field_by_number(NAMED_FIELD(uint32_t, field, REFLECT_FIELD, "slot"));
}

/* Makes an array of the members' objects, and clears the list. */
static Slot reflect_each(Thread *thread, const Symbol *class_name, List *members, bool are_fields) {
    Array *objects = library_array_new(thread, class_name, (int32_t)members->count);
    HOLD(objects);
    for (uint32_t i = 0; i < members->count && !thread->exception; i++) {
        void *member = members->items[i];
        SET_ELEMENT(objects, (int32_t)i,
                    are_fields ? reflection_of_field(thread, member)
                               : reflection_of_method(thread, member));
    }
    list_clear(members);
    return object_value(objects);
}

/* The three builtins below take the class, and whether only public members are wanted. */
static const Class *linked_receiver(Thread *thread, const Slot *arguments) {
    Class *class = mirror_class(arguments[0].as_object);
    return !class->file || class_link(thread, class) ? class : NULL;
}

static bool is_wanted(const Slot *arguments, uint16_t access) {
    return !arguments[1].as_int || (access & ACCESS_PUBLIC);
}

BUILTIN(get_declared_fields) {
    const Class *class = linked_receiver(thread, arguments);
    List fields = {0};
    for (int i = 0; class && i < class->field_count; i++) {
        if (is_wanted(arguments, class->fields[i].access)) list_add(&fields, &class->fields[i]);
    }
    return reflect_each(thread, SYMBOL(REFLECT_FIELD), &fields, true);
}

static Slot declared_executables(Thread *thread, const Slot *arguments, bool constructors) {
    const Class *class = linked_receiver(thread, arguments);
    List methods = {0};
    for (int i = 0; class && i < class->method_count; i++) {
        Method *method = class->methods[i];
        if (method->name == SYMBOL("<clinit>") || !is_wanted(arguments, method->access)) continue;
        if (method_is_constructor(method) == constructors) list_add(&methods, method);
    }
    const Symbol *class_name = constructors ? SYMBOL(REFLECT_CONSTRUCTOR) : SYMBOL(REFLECT_METHOD);
    return reflect_each(thread, class_name, &methods, false);
}

BUILTIN(get_declared_methods) {
    return declared_executables(thread, arguments, false);
}

BUILTIN(get_declared_constructors) {
    return declared_executables(thread, arguments, true);
}

static const BuiltinRow member_builtins[] = {
    {"getDeclaredFields0", "(Z)[Ljava/lang/reflect/Field;", get_declared_fields, ALL_JDKS},
    {"getDeclaredMethods0", "(Z)[Ljava/lang/reflect/Method;", get_declared_methods, ALL_JDKS},
    {"getDeclaredConstructors0", "(Z)[Ljava/lang/reflect/Constructor;", get_declared_constructors,
     ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Class", member_builtins)
