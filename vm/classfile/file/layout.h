/* How a class file is laid out, for the parser, the format check and the accessors. */
#ifndef VITRO_CLASSFILE_FILE_LAYOUT_H
#define VITRO_CLASSFILE_FILE_LAYOUT_H

#include "vitro/classfile/classfile.h"

#include <string.h>

enum {
    ATTRIBUTE_HEADER_SIZE = 6,
    EXCEPTION_HANDLER_SIZE = 8,
    LINE_NUMBER_SIZE = 4,
    LOCAL_VARIABLE_SIZE = 10,
};

typedef struct Attribute {
    uint16_t name_index;
    Bytes body;
} Attribute;

/* Reads a table that is known to be whole, and moves `*at` on. */
static inline Attribute attribute_next(const uint8_t **at) {
    Attribute attribute = {read_u16_at(*at), {*at + ATTRIBUTE_HEADER_SIZE, read_u32_at(*at + 2)}};
    *at = attribute.body.data + attribute.body.length;
    return attribute;
}

/* A row of a LocalVariableTable or a LocalVariableTypeTable. */
typedef struct VariableRow {
    uint16_t start;
    uint16_t length;
    uint16_t name_index;
    uint16_t type_index;
    uint16_t slot;
} VariableRow;

static inline VariableRow variable_row_at(const uint8_t *at) {
    return (VariableRow){read_u16_at(at), read_u16_at(at + 2), read_u16_at(at + 4),
                         read_u16_at(at + 6), read_u16_at(at + 8)};
}

/* Equal for the rows of the two tables that describe one variable. */
static inline uint64_t variable_row_identity(VariableRow row) {
    return (uint64_t)row.start << 48 | (uint64_t)row.length << 32 | (uint64_t)row.name_index << 16 |
           row.slot;
}

static inline bool bytes_are(Bytes bytes, const char *text) {
    return bytes.length == strlen(text) && memcmp(bytes.data, text, bytes.length) == 0;
}

/* Of a constant's entry, without the tag. 0 for a Utf8, and for a tag that does not exist. */
static inline size_t constant_fixed_size(ConstantTag tag) {
    switch (tag) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: return 2;
    case CONSTANT_METHOD_HANDLE: return 3;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_FIELD ... CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: return 4;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: return 8;
    default: return 0;
    }
}

/* Whether a file of that version may have the attribute. In an older one it is ignored. */
bool attribute_is_known(Bytes name, int major_version);

/* The flags as the VM sees them: without undefined bits, and with those that old files imply. */
uint16_t class_access_of(uint16_t flags, int major_version);
uint16_t field_access_of(uint16_t flags);
uint16_t method_access_of(uint16_t flags, bool is_class_initializer, int major_version);

/* The checks of JVMS 4.8. It keeps nothing, so a refused file costs no memory. */
bool format_check(Bytes bytes, const char *expected_name, int flags, ClassProblem *problem);

#endif
