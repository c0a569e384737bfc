/* Array elements. `left` is the array, and `right` the index. */
#ifndef VITRO_EXEC_HANDLERS_ARRAYS_H
#define VITRO_EXEC_HANDLERS_ARRAYS_H

#include "fields.h"
#include "objects.h"

INLINE Array *the_array(Machine vm) {
    return (Array *)left(vm)->as_object;
}

INLINE uint32_t the_index(Machine vm) {
    return (uint32_t)right(vm)->as_int;
}

/* Defines an operation from `name##_at`, which gets the array and the element's place. */
#define ELEMENT_OPERATION(name, CType)                                                             \
    OPERATION(name) {                                                                              \
        Array *array = the_array(vm);                                                              \
        uint32_t index = the_index(vm);                                                            \
        if (UNLIKELY(!array)) return leave_for(vm, slow_null_pointer);                             \
        if (UNLIKELY(index >= (uint32_t)array->length)) {                                          \
            return leave_for(vm, slow_index_out_of_bounds);                                        \
        }                                                                                          \
        return name##_at(vm, &ARRAY_ELEMENTS(CType, array)[index]);                                \
    }

#define ELEMENT_READ(width, CType)                                                                 \
    INLINE SlowPath GET_ELEMENT_##width##_at(Machine vm, const void *place) {                      \
        return produce(vm, read_##width(place));                                                   \
    }                                                                                              \
    ELEMENT_OPERATION(GET_ELEMENT_##width, CType)

ELEMENT_READ(BYTE, int8_t)
ELEMENT_READ(CHAR, uint16_t)
ELEMENT_READ(SHORT, int16_t)
ELEMENT_READ(INT, int32_t)
ELEMENT_READ(LONG, int64_t)

#define ELEMENT_WRITE(width, CType)                                                                \
    INLINE SlowPath PUT_ELEMENT_##width##_at(Machine vm, void *place) {                            \
        write_##width(place, written(vm));                                                         \
        return proceed(vm);                                                                        \
    }                                                                                              \
    ELEMENT_OPERATION(PUT_ELEMENT_##width, CType)

ELEMENT_WRITE(SHORT, int16_t)
ELEMENT_WRITE(INT, int32_t)
ELEMENT_WRITE(LONG, int64_t)

/* bastore serves arrays of booleans too. */
INLINE SlowPath PUT_ELEMENT_BYTE_at(Machine vm, void *place) {
    if (the_array(vm)->object.class->element_type == TYPE_BOOLEAN) {
        write_BOOLEAN(place, written(vm));
    } else {
        write_BYTE(place, written(vm));
    }
    return proceed(vm);
}
ELEMENT_OPERATION(PUT_ELEMENT_BYTE, int8_t)

INLINE SlowPath PUT_ELEMENT_REFERENCE_at(Machine vm, Object **place) {
    Object *value = written(vm).as_object;
    const Class *component = the_array(vm)->object.class->component;
    if (value && !class_extends(value->class, component) &&
        UNLIKELY(!is_known_subtype(value->class, component))) {
        return leave_for(vm, slow_put_element);
    }
    heap_store(place, value);
    return proceed(vm);
}
ELEMENT_OPERATION(PUT_ELEMENT_REFERENCE, Object *)

OPERATION(ARRAY_LENGTH) {
    const Array *array = the_array(vm);
    if (UNLIKELY(!array)) return leave_for(vm, slow_null_pointer);
    return produce(vm, int_value(array->length));
}

#endif
