/* The layout of objects in the heap. Any call that takes a Thread may move them: see handle.h. */
#ifndef VITRO_BASE_OBJECT_H
#define VITRO_BASE_OBJECT_H

#include "vitro/base/types.h"

struct Object {
    Class *class;
    uint64_t header; /* the allocation number, shifted above the HEADER_ flags */
};

enum {
    HEADER_LOCKED = 0x01,    /* some thread owns the monitor */
    HEADER_AWAITED = 0x02,   /* threads wait to enter the monitor, or wait on it */
    HEADER_COLLECTOR = 0xfc, /* the collector's own: the age and its marks */
    HEADER_NUMBER_SHIFT = 8,
};

struct Array {
    Object object;
    int32_t length;
    _Alignas(8) uint8_t elements[];
};

#define ARRAY_ELEMENTS(ElementType, array) ((ElementType *)((Array *)(array))->elements)
/* A field as an lvalue. References are stored with object_set_reference. */
#define OBJECT_FIELD(FieldType, object, offset) (*(FieldType *)((char *)(object) + (offset)))

/* The object's allocation number, which counts from 1 and never repeats. The identity hash and the
 * debugger's id are derived from it. */
static inline uint64_t object_number(const Object *object) {
    return object->header >> HEADER_NUMBER_SHIFT;
}

/* Objects that are made in a scratch copy of the past count from here. Debuggers remember an id's
 * type for good, so such a number is never used again. No run gets this far: at a billion objects a
 * second it would take a year. */
#define FIRST_SCRATCH_OBJECT (UINT64_C(1) << 55)

static inline bool object_is_scratch(const Object *object) {
    return object_number(object) >= FIRST_SCRATCH_OBJECT;
}

/* Mixes the allocation number twice. With a single multiplication, objects allocated at regular
 * intervals would crowd into a few buckets of a hash table. */
static inline int32_t object_identity_hash(const Object *object) {
    uint64_t mixed = object_number(object) * HASH_MULTIPLIER;
    return (int32_t)(((mixed ^ mixed >> 32) * HASH_MULTIPLIER) >> 33);
}

/* Instances of a few library classes (see jdk_has_vm_word) have a word of the VM's own before
 * their fields. It never holds a reference. */
#define OBJECT_VM_WORD(WordType, object) OBJECT_FIELD(WordType, object, sizeof(Object))

/* The class that a java.lang.Class stands for. */
static inline Class *mirror_class(const Object *mirror) {
    return OBJECT_VM_WORD(Class *, mirror);
}

#endif
