/* What reflection reads from class files only on demand: annotations, parameters, record components
 * and flags. */
#include "reflect.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/resolve.h"

#define ANNOTATIONS "RuntimeVisibleAnnotations"
#define TYPE_ANNOTATIONS "RuntimeVisibleTypeAnnotations"
#define COMPONENT "java/lang/reflect/RecordComponent"
#define PARAMETER "java/lang/reflect/Parameter"

static uint16_t take_u16(const uint8_t **next) {
    uint16_t value = read_u16_at(*next);
    *next += sizeof value;
    return value;
}

static Slot class_annotations(Thread *thread, const Object *mirror, const char *name) {
    const Class *class = mirror_class(mirror);
    if (!class->file) return NO_VALUE;
    return object_value(annotations_as_array(thread, class->pool, class->file->attributes, name));
}

BUILTIN(get_raw_annotations) {
    return class_annotations(thread, arguments[0].as_object, ANNOTATIONS);
}

BUILTIN(get_raw_type_annotations) {
    return class_annotations(thread, arguments[0].as_object, TYPE_ANNOTATIONS);
}

static Object *component_accessor(Thread *thread, const Class *class, const Symbol *name,
                                  const Symbol *descriptor) {
    WORLD_SCOPED char *signature = world_format("()%s", descriptor->text);
    Method *accessor = class_find_method(class, name, symbol_of(signature));
    return accessor ? reflection_of_method(thread, accessor) : NULL;
}

static Object *take_component(Thread *thread, ConstantPool *pool, const uint8_t **next) {
    const Class *class = pool->owner;
    const ClassFile *file = pool->file;
    RecordComponent declared = record_component_next(next);
    const Symbol *name = constant_symbol(file, declared.name_index);
    const Symbol *descriptor = constant_symbol(file, declared.descriptor_index);
    Attributes attributes = declared.attributes;
    Object *component = NEW_OBJECT(thread, COMPONENT);
    if (!component) return NULL;
    HOLD(component);
    SET_REFERENCE(component, COMPONENT, "clazz", class->mirror);
    SET_REFERENCE(component, COMPONENT, "name", optional_string(thread, name));
    SET_REFERENCE(component, COMPONENT, "type",
                  mirror_of_descriptor(thread, class->loader, descriptor->text));
    SET_REFERENCE(component, COMPONENT, "accessor",
                  component_accessor(thread, class, name, descriptor));
    SET_REFERENCE(component, COMPONENT, "signature", generic_signature(thread, file, attributes));
    SET_REFERENCE(component, COMPONENT, "annotations",
                  annotations_as_array(thread, pool, attributes, ANNOTATIONS));
    SET_REFERENCE(component, COMPONENT, "typeAnnotations",
                  annotations_as_array(thread, pool, attributes, TYPE_ANNOTATIONS));
    return component;
}

BUILTIN(get_record_components) {
    const Class *class = mirror_class(arguments[0].as_object);
    ConstantPool *pool = class->pool;
    const uint8_t *next = class_attribute(class, "Record").data;
    if (!next) return NO_VALUE;
    int32_t count = take_u16(&next);
    Array *components = NEW_ARRAY(thread, COMPONENT, count);
    HOLD(components);
    for (int32_t i = 0; i < count && !thread->exception; i++) {
        SET_ELEMENT(components, i, take_component(thread, pool, &next));
    }
    return object_value(components);
}

BUILTIN(get_class_access_flags) {
    return int_value(mirror_class(arguments[0].as_object)->access);
}

/* The minor version is in the upper half. A primitive type counts as the newest. */
BUILTIN(get_class_file_version) {
    const ClassFile *file = mirror_class(arguments[0].as_object)->file;
    if (!file) return int_value(jdk_release() + CLASS_FILE_VERSION_OFFSET);
    return int_value((int32_t)((uint32_t)file->minor_version << 16 | file->major_version));
}

static const BuiltinRow class_builtins[] = {
    {"getClassAccessFlagsRaw0", "()I", get_class_access_flags, SINCE_21},
    {"getClassFileVersion0", "()I", get_class_file_version, SINCE_21},
    {"getRawAnnotations", "()[B", get_raw_annotations, ALL_JDKS},
    {"getRawTypeAnnotations", "()[B", get_raw_type_annotations, ALL_JDKS},
    {"getRecordComponents0", "()[Ljava/lang/reflect/RecordComponent;", get_record_components,
     ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Class", class_builtins)

static Bytes executable_attribute(const Object *executable, const char *name) {
    const Method *method = reflected_method(executable);
    if (!method) return (Bytes){NULL, 0};
    return attribute_find(method->info->file, method->info->attributes, name);
}

BUILTIN(get_executable_type_annotations) {
    const Method *method = reflected_method(arguments[0].as_object);
    if (!method) return NO_VALUE;
    return object_value(
        annotations_as_array(thread, method->pool, method->info->attributes, TYPE_ANNOTATIONS));
}

/* The class file's parser leaves these indexes unchecked. Index 0 is a parameter with no name. */
static Object *parameter_name(Thread *thread, const ClassFile *file, int index) {
    if (index == 0) return NULL;
    if (constant_tag(file, index) == CONSTANT_UTF8)
        return optional_string(thread, constant_symbol(file, index));
    throw_new(thread, ILLEGAL_ARGUMENT,
              index < file->constant_count ? "Wrong type at constant pool index"
                                           : "Constant pool index out of bounds");
    return NULL;
}

BUILTIN(get_parameters) {
    const uint8_t *next = executable_attribute(arguments[0].as_object, "MethodParameters").data;
    if (!next) return NO_VALUE;
    const ClassFile *file = reflected_method(arguments[0].as_object)->info->file;
    int32_t count = *next++;
    Array *parameters = NEW_ARRAY(thread, PARAMETER, count);
    HOLD(parameters);
    for (int32_t i = 0; i < count && !thread->exception; i++) {
        Object *parameter = NEW_OBJECT(thread, PARAMETER);
        if (!parameter) break;
        HOLD(parameter);
        SET_REFERENCE(parameter, PARAMETER, "name", parameter_name(thread, file, take_u16(&next)));
        SET_REFERENCE(parameter, PARAMETER, "executable", arguments[0].as_object);
        NAMED_FIELD(int32_t, parameter, PARAMETER, "modifiers") = take_u16(&next);
        NAMED_FIELD(int32_t, parameter, PARAMETER, "index") = i;
        SET_ELEMENT(parameters, i, parameter);
    }
    return object_value(parameters);
}

static const BuiltinRow executable_builtins[] = {
    {"getParameters0", "()[Ljava/lang/reflect/Parameter;", get_parameters, ALL_JDKS},
    {"getTypeAnnotationBytes0", "()[B", get_executable_type_annotations, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/reflect/Executable", executable_builtins)

BUILTIN(get_field_type_annotations) {
    const Field *field = reflected_field(arguments[0].as_object);
    return object_value(annotations_as_array(thread, field->owner->pool, field->info->attributes,
                                             TYPE_ANNOTATIONS));
}

static const BuiltinRow field_builtins[] = {
    {"getTypeAnnotationBytes0", "()[B", get_field_type_annotations, ALL_JDKS},
};
REGISTER_BUILTINS(REFLECT_FIELD, field_builtins)

BUILTIN(are_nest_mates) {
    const Class *first = class_nest_host(thread, mirror_class(arguments[0].as_object));
    return int_value(first &&
                     first == class_nest_host(thread, mirror_class(arguments[1].as_object)));
}

static const BuiltinRow reflection_builtins[] = {
    {"getClassAccessFlags", "(Ljava/lang/Class;)I", get_class_access_flags, ALL_JDKS},
    {"areNestMates", "(Ljava/lang/Class;Ljava/lang/Class;)Z", are_nest_mates, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/reflect/Reflection", reflection_builtins)
