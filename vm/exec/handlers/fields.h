/* Fields. `right` is the field's offset: in the object `left`, or in the mirror of `class`. */
#ifndef VITRO_EXEC_HANDLERS_FIELDS_H
#define VITRO_EXEC_HANDLERS_FIELDS_H

#include "machine.h"
#include "vitro/heap/heap.h"

/* Reading and writing one value of each width, wherever it lies. */

#define READER(name, CType, to_slot)                                                               \
    INLINE Slot read_##name(const void *place) {                                                   \
        return to_slot(*(const CType *)place);                                                     \
    }

READER(BYTE, int8_t, int_value)
READER(CHAR, uint16_t, int_value)
READER(SHORT, int16_t, int_value)
READER(INT, int32_t, int_value)
READER(LONG, int64_t, long_value)

#define WRITER(name, CType, narrowed)                                                              \
    INLINE void write_##name(void *place, Slot value) {                                            \
        *(CType *)place = (CType)(narrowed);                                                       \
    }

WRITER(BOOLEAN, int8_t, value.as_int & 1)
WRITER(BYTE, int8_t, value.as_int)
WRITER(SHORT, int16_t, value.as_int)
WRITER(INT, int32_t, value.as_int)
WRITER(LONG, int64_t, value.as_long)

INLINE void write_REFERENCE(void *place, Slot value) {
    heap_store(place, value.as_object);
}

INLINE void *field_in(Machine vm, Object *object) {
    return (char *)object + vm.instruction->right;
}

#define FIELD_READS(width)                                                                         \
    OPERATION(GET_FIELD_##width) {                                                                 \
        Object *object = left(vm)->as_object;                                                      \
        if (UNLIKELY(!object)) return leave_for(vm, slow_null_pointer);                            \
        return produce(vm, read_##width(field_in(vm, object)));                                    \
    }                                                                                              \
    OPERATION(GET_STATIC_##width) {                                                                \
        return produce(vm, read_##width(field_in(vm, vm.instruction->class->mirror)));             \
    }

FIELD_READS(BYTE)
FIELD_READS(CHAR)
FIELD_READS(SHORT)
FIELD_READS(INT)
FIELD_READS(LONG)

#define FIELD_WRITES(width)                                                                        \
    OPERATION(PUT_FIELD_##width) {                                                                 \
        Object *object = left(vm)->as_object;                                                      \
        if (UNLIKELY(!object)) return leave_for(vm, slow_null_pointer);                            \
        write_##width(field_in(vm, object), written(vm));                                          \
        return proceed(vm);                                                                        \
    }                                                                                              \
    OPERATION(PUT_STATIC_##width) {                                                                \
        write_##width(field_in(vm, vm.instruction->class->mirror), written(vm));                   \
        return proceed(vm);                                                                        \
    }

FIELD_WRITES(BOOLEAN)
FIELD_WRITES(BYTE)
FIELD_WRITES(SHORT)
FIELD_WRITES(INT)
FIELD_WRITES(LONG)
FIELD_WRITES(REFERENCE)

#endif
