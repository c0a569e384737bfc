/* java.lang.reflect.Array. Its accessors take the array, the index and maybe a value. */
#include <string.h>

#include "reflect.h"
#include "vitro/corelib/boxes.h"
#include "vitro/exec/frame.h"
#include "vitro/runtime/loader.h"

static Array *array_argument(Thread *thread, const Slot *arguments) {
    Object *object = arguments[0].as_object;
    if (!require_object(thread, object)) return NULL;
    if (object->class->component) return (Array *)object;
    throw_new(thread, ILLEGAL_ARGUMENT, "Argument is not an array");
    return NULL;
}

static Type element_type(const Array *array) {
    return array->object.class->element_type;
}

static Array *primitive_array_argument(Thread *thread, const Slot *arguments) {
    Array *array = array_argument(thread, arguments);
    if (!array || element_type(array) != TYPE_OBJECT) return array;
    throw_new(thread, ILLEGAL_ARGUMENT, "Argument is not an array of primitive type");
    return NULL;
}

/* 0, with an exception thrown, if there is no such element. */
static size_t element_offset(Thread *thread, const Array *array, int32_t index) {
    if (index >= 0 && index < array->length) {
        return offsetof(Array, elements) + (size_t)index * array->object.class->element_size;
    }
    throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    return 0;
}

BUILTIN(get_length) {
    const Array *array = array_argument(thread, arguments);
    return int_value(array ? array->length : 0);
}

BUILTIN(get) {
    const Array *array = array_argument(thread, arguments);
    size_t offset = array ? element_offset(thread, array, arguments[1].as_int) : 0;
    if (!offset) return NO_VALUE;
    Type type = element_type(array);
    return object_value(box_value(thread, type, object_read(&array->object, offset, type)));
}

BUILTIN(set) {
    Array *array = array_argument(thread, arguments);
    size_t offset = array ? element_offset(thread, array, arguments[1].as_int) : 0;
    if (!offset) return NO_VALUE;
    Type type = element_type(array);
    const Object *object = arguments[2].as_object;
    Slot value = arguments[2];
    if (type != TYPE_OBJECT) {
        if (!unbox_and_widen(thread, object, type, &value)) return NO_VALUE;
    } else if (object && !class_is_subtype(object->class, array->object.class->component)) {
        throw_new(thread, ILLEGAL_ARGUMENT, "array element type mismatch");
        return NO_VALUE;
    }
    object_write(&array->object, offset, type, value);
    return NO_VALUE;
}

/* getInt and its kin, which differ only in their result's type. */
BUILTIN(get_primitive) {
    const Array *array = primitive_array_argument(thread, arguments);
    size_t offset = array ? element_offset(thread, array, arguments[1].as_int) : 0;
    if (!offset) return NO_VALUE;
    Slot value = object_read(&array->object, offset, element_type(array));
    widen_value(thread, &value, element_type(array), frame_top(thread)->method->info->result);
    return value;
}

/* setInt and its kin, which differ only in their last parameter's type. */
BUILTIN(set_primitive) {
    Array *array = primitive_array_argument(thread, arguments);
    size_t offset = array ? element_offset(thread, array, arguments[1].as_int) : 0;
    if (!offset) return NO_VALUE;
    Type given = (Type)strchr(frame_top(thread)->method->descriptor->text, ')')[-1];
    Slot value = arguments[2];
    if (widen_value(thread, &value, given, element_type(array))) {
        object_write(&array->object, offset, element_type(array), value);
    }
    return NO_VALUE;
}

static Class *add_dimensions(Thread *thread, Class *class, int32_t count) {
    if (class->type == TYPE_VOID ||
        strspn(class->name->text, "[") + (size_t)count > ARRAY_DIMENSION_LIMIT) {
        throw_new(thread, ILLEGAL_ARGUMENT, NULL);
        return NULL;
    }
    for (int32_t i = 0; class && i < count; i++)
        class = class_array_of(thread, class);
    return class;
}

static bool check_length(Thread *thread, int32_t length) {
    if (length < 0) throw_new(thread, "java/lang/NegativeArraySizeException", "%d", length);
    return length >= 0;
}

BUILTIN(new_array) {
    int32_t length = arguments[1].as_int;
    if (!require_object(thread, arguments[0].as_object) || !check_length(thread, length))
        return NO_VALUE;
    Class *component = mirror_class(arguments[0].as_object);
    Class *class =
        component->array_class ? component->array_class : add_dimensions(thread, component, 1);
    return object_value(class ? heap_new_array(thread, class, length) : NULL);
}

BUILTIN(multi_new_array) {
    const Array *given = slot_array(arguments[1]);
    if (!require_object(thread, given) || !require_object(thread, arguments[0].as_object))
        return NO_VALUE;
    int32_t count = given->length;
    if (count <= 0 || count > ARRAY_DIMENSION_LIMIT) {
        throw_new(thread, ILLEGAL_ARGUMENT, NULL);
        return NO_VALUE;
    }
    int32_t lengths[ARRAY_DIMENSION_LIMIT];
    for (int32_t i = 0; i < count; i++) {
        lengths[i] = ARRAY_ELEMENTS(int32_t, given)[i];
        if (!check_length(thread, lengths[i])) return NO_VALUE;
    }
    Class *class = add_dimensions(thread, mirror_class(arguments[0].as_object), count);
    return object_value(class ? heap_new_nested_arrays(thread, class, lengths, count) : NULL);
}

#define GETTER(Name, type)                                                                         \
    { "get" #Name, "(Ljava/lang/Object;I)" type, get_primitive, ALL_JDKS }
#define SETTER(Name, type)                                                                         \
    { "set" #Name, "(Ljava/lang/Object;I" type ")V", set_primitive, ALL_JDKS }
#define ACCESSORS(Name, type) GETTER(Name, type), SETTER(Name, type)

static const BuiltinRow array_builtins[] = {
    {"newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;", new_array, ALL_JDKS},
    {"multiNewArray", "(Ljava/lang/Class;[I)Ljava/lang/Object;", multi_new_array, ALL_JDKS},
    {"getLength", "(Ljava/lang/Object;)I", get_length, ALL_JDKS},
    {"get", "(Ljava/lang/Object;I)Ljava/lang/Object;", get, ALL_JDKS},
    {"set", "(Ljava/lang/Object;ILjava/lang/Object;)V", set, ALL_JDKS},
    ACCESSORS(Boolean, "Z"),
    ACCESSORS(Byte, "B"),
    ACCESSORS(Char, "C"),
    ACCESSORS(Short, "S"),
    ACCESSORS(Int, "I"),
    ACCESSORS(Long, "J"),
    ACCESSORS(Float, "F"),
    ACCESSORS(Double, "D"),
};
REGISTER_BUILTINS("java/lang/reflect/Array", array_builtins)
