/* Values as Java, JNI and requests each have them. */
#include "services.h"

#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/class/class.h"

jvalue foreign_value_of_number(Type type, uint64_t number) {
    Slot slot = {.bits = number};
    jvalue value = {.j = 0};
    switch (type) {
    case TYPE_BOOLEAN: value.z = (jboolean)number; break;
    case TYPE_BYTE: value.b = (jbyte)number; break;
    case TYPE_CHAR: value.c = (jchar)number; break;
    case TYPE_SHORT: value.s = (jshort)number; break;
    case TYPE_INT: value.i = (jint)number; break;
    case TYPE_FLOAT: value.f = slot.as_float; break;
    case TYPE_OBJECT: value.l = id_of(number); break;
    default: value.j = slot.as_long; break;
    }
    return value;
}

uint64_t foreign_value_number(Type type, jvalue value) {
    switch (type) {
    case TYPE_VOID: return 0;
    case TYPE_BOOLEAN: return value.z;
    case TYPE_BYTE: return (uint8_t)value.b;
    case TYPE_CHAR: return value.c;
    case TYPE_SHORT: return (uint16_t)value.s;
    case TYPE_INT: return (uint32_t)value.i;
    case TYPE_FLOAT: return float_value(value.f).bits;
    case TYPE_OBJECT: return number_of(value.l);
    default: return (uint64_t)value.j;
    }
}

uint64_t value_to_number(Thread *thread, Type type, Slot value) {
    return type == TYPE_OBJECT ? local_reference(thread, value.as_object) : value.bits;
}

jvalue value_to_foreign(Thread *thread, Type type, Slot value) {
    return foreign_value_of_number(type, value_to_number(thread, type, value));
}

Slot value_from_foreign(Thread *thread, Type type, uint64_t number) {
    switch (type) {
    case TYPE_BOOLEAN: return int_value((jboolean)number != 0);
    case TYPE_BYTE: return int_value((jbyte)number);
    case TYPE_CHAR: return int_value((jchar)number);
    case TYPE_SHORT: return int_value((jshort)number);
    case TYPE_OBJECT: return object_value(referenced_object(thread, number));
    default: return (Slot){.bits = number};
    }
}

Object *required_object(Thread *thread, uint64_t reference) {
    Object *object = referenced_object(thread, reference);
    if (!object) foreign_fault("a JNI function was given NULL for an object");
    return object;
}

Object *required_instance(Thread *thread, uint64_t reference, Class *class) {
    Object *object = required_object(thread, reference);
    if (object->class != class && !class_is_subtype(object->class, class)) {
        foreign_fault("a JNI function was given an object of the wrong class");
    }
    return object;
}

const char *required_text(Bytes text) {
    if (!text.data) foreign_fault("a JNI function was given NULL for a text");
    return (const char *)text.data;
}

Class *referenced_class(Thread *thread, uint64_t reference) {
    Object *mirror = referenced_object(thread, reference);
    if (!mirror || !mirror->class->is_mirror_class) {
        foreign_fault("a JNI function was given a jclass that is no class");
    }
    return mirror_class(mirror);
}

Method *numbered_method(uint64_t number) {
    Method *method = number <= UINT32_MAX ? method_by_number((uint32_t)number) : NULL;
    if (!method) foreign_fault("a JNI function was given an invalid jmethodID");
    return method;
}

Field *numbered_field(uint64_t number) {
    Field *field = number <= UINT32_MAX ? field_by_number((uint32_t)number) : NULL;
    if (!field) foreign_fault("a JNI function was given an invalid jfieldID");
    return field;
}
