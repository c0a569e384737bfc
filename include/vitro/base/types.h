/* The vocabulary that every part of the VM shares. */
#ifndef VITRO_BASE_TYPES_H
#define VITRO_BASE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Array Array;
typedef struct Class Class;
typedef struct ClassFile ClassFile;
typedef struct ConstantPool ConstantPool;
typedef struct Field Field;
typedef struct Frame Frame;
typedef struct Instruction Instruction;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct MethodInfo MethodInfo;
typedef struct Object Object;
typedef struct Symbol Symbol;
typedef struct Thread Thread;

/* A local variable, an operand or any other Java value. A long or a double takes two slots in a
 * frame, and lies whole in the first. Booleans, bytes, chars and shorts are widened to as_int. The
 * bits that a narrow value does not use mean nothing. */
typedef union Slot {
    uint64_t bits;
    int32_t as_int;
    int64_t as_long;
    float as_float;
    double as_double;
    Object *as_object;
} Slot;

/* The type of a field, an element or a result: its descriptor's first letter, with 'L' for arrays
 * too. */
typedef enum Type {
    TYPE_BOOLEAN = 'Z',
    TYPE_BYTE = 'B',
    TYPE_CHAR = 'C',
    TYPE_SHORT = 'S',
    TYPE_INT = 'I',
    TYPE_LONG = 'J',
    TYPE_FLOAT = 'F',
    TYPE_DOUBLE = 'D',
    TYPE_OBJECT = 'L',
    TYPE_VOID = 'V',
} Type;

/* A view of bytes that someone else owns. `data` is NULL for something absent. */
typedef struct Bytes {
    const uint8_t *data;
    size_t length;
} Bytes;

/* A handle is a place in the world that the collector updates. Read it with `*`; it stays where it
 * is until it is released. */
typedef Object *const *Handle;

/* A callback that receives the address of a reference, which may be NULL, and may update it. */
typedef void (*ReferenceVisitor)(Object **place, void *context);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* 2^64 divided by the golden ratio. Multiplying by it spreads a key over the high bits. */
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

#define NO_VALUE ((Slot){.bits = 0})

static inline Slot int_value(int32_t value) {
    return (Slot){.bits = (uint32_t)value};
}

static inline Slot long_value(int64_t value) {
    return (Slot){.as_long = value};
}

static inline Slot float_value(float value) {
    Slot slot = NO_VALUE;
    slot.as_float = value;
    return slot;
}

static inline Slot double_value(double value) {
    return (Slot){.as_double = value};
}

/* Takes an Object or an Array. */
static inline Slot object_value(void *object) {
    return (Slot){.as_object = object};
}

static inline Type type_of_descriptor(const char *descriptor) {
    return descriptor[0] == '[' ? TYPE_OBJECT : (Type)descriptor[0];
}

/* How many slots of a frame a value takes. */
static inline int type_slots(Type type) {
    if (type == TYPE_VOID) return 0;
    return type == TYPE_LONG || type == TYPE_DOUBLE ? 2 : 1;
}

/* How many bytes a value takes in an object. */
static inline size_t type_size(Type type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return 1;
    case TYPE_CHAR:
    case TYPE_SHORT: return 2;
    case TYPE_INT:
    case TYPE_FLOAT: return 4;
    default: return 8;
    }
}

#endif
