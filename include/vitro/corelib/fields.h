/* Reads and writes the class library's objects from C. Nothing here runs Java code or switches
 * threads. A function that takes a Thread may collect. */
#ifndef VITRO_CORELIB_FIELDS_H
#define VITRO_CORELIB_FIELDS_H

#include "vitro/class/field_offset.h"
#include "vitro/heap/heap.h"

/* A field of an instance of a boot class, as an lvalue. */
#define NAMED_FIELD(FieldType, object, class_name, name)                                           \
    OBJECT_FIELD(FieldType, object, FIELD_OFFSET(class_name, name))
#define GET_REFERENCE(object, class_name, name)                                                    \
    ((Object *)NAMED_FIELD(Object *, object, class_name, name))
/* `value` is computed before `object` is read, so it may allocate if `object` is held. */
#define SET_REFERENCE(object, class_name, name, value)                                             \
    do {                                                                                           \
        Object *stored_value = (Object *)(value);                                                  \
        object_set_reference((Object *)(object), FIELD_OFFSET(class_name, name), stored_value);    \
    } while (0)
/* The same for an element. */
#define SET_ELEMENT(array, index, value)                                                           \
    do {                                                                                           \
        Object *stored_element = (Object *)(value);                                                \
        array_set_reference((Array *)(array), index, stored_element);                              \
    } while (0)

static inline Object *array_reference(const Array *array, int32_t index) {
    return ARRAY_ELEMENTS(Object *, array)[index];
}

static inline Array *slot_array(Slot slot) {
    return (Array *)slot.as_object;
}

/* Whether the class is, or inherits from, that boot class. It loads nothing. */
bool is_library_subtype(const Class *class, const Symbol *name);

static inline bool is_library_method(const Method *method, const Symbol *class_name,
                                     const Symbol *name) {
    return method->name == name && method->owner->name == class_name &&
           method->owner->loader == loader_boot();
}

/* These two make nothing, and give NULL, if the thread is already throwing. */

Array *primitive_array_new(Thread *thread, Type element_type, int32_t length);
/* NULL for absent bytes. They must not lie in the heap. */
Array *byte_array_of(Thread *thread, Bytes bytes);

#endif
