/* The type of what one slot holds, as the type flow and the verifier see it. Equal types are equal
 * numbers. */
#ifndef VITRO_CLASSFILE_FLOW_VALUE_H
#define VITRO_CLASSFILE_FLOW_VALUE_H

#include "vitro/classfile/classfile.h"

typedef enum ValueTag {
    VALUE_TOP, /* nothing that may be used */
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_LONG,
    VALUE_DOUBLE,
    VALUE_LONG_HALF, /* the second slot */
    VALUE_DOUBLE_HALF,
    VALUE_RETURN_ADDRESS, /* with the place where its subroutine starts */
    VALUE_UNINITIALIZED,  /* with the place of its `new` */
    VALUE_UNINITIALIZED_THIS,
    VALUE_NULL,
    VALUE_OBJECT, /* with the name of a class or an array; without one, any reference */
} ValueTag;

/* A tag, with a name or a bytecode index above it. */
typedef uint64_t ValueType;

enum { VALUE_TAG_BITS = 8 };

static inline ValueTag value_tag(ValueType type) {
    return (uint8_t)type;
}

static inline ValueType value_named(const Symbol *name) {
    return (ValueType)(uintptr_t)name << VALUE_TAG_BITS | VALUE_OBJECT;
}

static inline const Symbol *value_name(ValueType type) {
    if (value_tag(type) != VALUE_OBJECT) return NULL;
    return (const Symbol *)(uintptr_t)(type >> VALUE_TAG_BITS);
}

static inline ValueType value_placed(ValueTag tag, int bytecode_index) {
    return (ValueType)bytecode_index << VALUE_TAG_BITS | tag;
}

static inline int value_place(ValueType type) {
    return (int)(type >> VALUE_TAG_BITS);
}

static inline bool value_is_reference(ValueType type) {
    return value_tag(type) >= VALUE_UNINITIALIZED;
}

static inline bool value_is_uninitialized(ValueType type) {
    return value_tag(type) == VALUE_UNINITIALIZED || type == VALUE_UNINITIALIZED_THIS;
}

static inline bool value_is_array(ValueType type) {
    return value_name(type) && value_name(type)->text[0] == '[';
}

static inline bool value_is_wide(ValueType type) {
    return type == VALUE_LONG || type == VALUE_DOUBLE;
}

static inline bool value_is_half(ValueType type) {
    return type == VALUE_LONG_HALF || type == VALUE_DOUBLE_HALF;
}

static inline ValueType value_half_of(ValueType wide) {
    return wide == VALUE_LONG ? VALUE_LONG_HALF : VALUE_DOUBLE_HALF;
}

/* For a descriptor's first letter. A reference gets no name. */
static inline ValueType value_of_letter(char letter) {
    switch (letter) {
    case TYPE_FLOAT: return VALUE_FLOAT;
    case TYPE_LONG: return VALUE_LONG;
    case TYPE_DOUBLE: return VALUE_DOUBLE;
    case TYPE_OBJECT:
    case '[': return VALUE_OBJECT;
    default: return VALUE_INT;
    }
}

#define VALUE_CLASS(literal) value_named(SYMBOL(literal))

/* Of the field descriptor that starts there. */
ValueType value_of_descriptor(const char *descriptor);
/* An array of a named type. */
ValueType value_array_of(ValueType component);
/* The field descriptor of an initialised value; Object's where the class is not known. */
const Symbol *value_descriptor(ValueType type);

#endif
