/* Reflection copies an annotation's bytes when it makes a Method or a Field, and looks their
 * constants up much later, by class and index. So an index must keep its meaning through every
 * redefinition: the first version's keep theirs, and later versions' constants are numbered on. */
#include <string.h>

#include "../loading.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/runtime/resolve.h"

/* Nothing has checked the bytes. What lies deeper than this is left as it is. */
enum { DEEPEST_VALUE = 256 };

typedef struct LaterConstant {
    ConstantPool *pool;
    uint16_t index;
    uint16_t lasting_index;
} LaterConstant;

typedef struct Walk {
    ConstantPool *pool;
    uint8_t *next;
    const uint8_t *end;
} Walk;

/* The same symbol for equal constants. NULL for a kind that no annotation may use. */
static const Symbol *identity_of(const ClassFile *file, int index) {
    size_t size = 0;
    switch (constant_tag(file, index)) {
    case CONSTANT_UTF8: size = sizeof(uint16_t) + constant_bytes(file, index).length; break;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: size = sizeof(int32_t); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: size = sizeof(int64_t); break;
    default: return NULL;
    }
    return symbol_intern((const char *)file->bytes.data + file->constant_offsets[index], 1 + size);
}

int lasting_constant_count(const Class *class) {
    const ClassVersions *versions = class->versions;
    if (!versions) return class->file->constant_count;
    return versions->first_pool->file->constant_count + (int)versions->later_constants.count;
}

ConstantPool *lasting_constant(const Class *class, int *index) {
    const ClassVersions *versions = class->versions;
    if (!versions) return class->pool;
    int position = *index - versions->first_pool->file->constant_count;
    if (position < 0) return versions->first_pool;
    const LaterConstant *constant = versions->later_constants.items[position];
    *index = constant->index;
    return constant->pool;
}

/* 0, which reflection refuses, for a wrong constant and when the indexes have run out. */
static uint16_t lasting_index(ConstantPool *pool, uint16_t index) {
    ClassVersions *versions = pool->owner->versions;
    const Symbol *identity = identity_of(pool->file, index);
    if (!identity) return 0;
    LaterConstant *constant = table_get(&versions->later_indexes, key_of(identity));
    if (constant) return constant->lasting_index;
    int next = lasting_constant_count(pool->owner);
    if (next > UINT16_MAX) return 0;
    constant = world_allocate(sizeof *constant);
    *constant = (LaterConstant){pool, index, (uint16_t)next};
    list_add(&versions->later_constants, constant);
    table_put(&versions->later_indexes, key_of(identity), constant);
    return constant->lasting_index;
}

/* NULL if the bytes end first, as they then stay. */
static uint8_t *take(Walk *walk, size_t size) {
    uint8_t *start = walk->next;
    bool is_whole = (size_t)(walk->end - start) >= size;
    walk->next += is_whole ? size : (size_t)(walk->end - start);
    return is_whole ? start : NULL;
}

static size_t take_u8(Walk *walk) {
    const uint8_t *at = take(walk, sizeof(uint8_t));
    return at ? *at : 0;
}

static size_t take_u16(Walk *walk) {
    const uint8_t *at = take(walk, sizeof(uint16_t));
    return at ? read_u16_at(at) : 0;
}

static void renumber_index(Walk *walk) {
    uint8_t *at = take(walk, sizeof(uint16_t));
    if (!at) return;
    uint16_t index = lasting_index(walk->pool, read_u16_at(at));
    at[0] = (uint8_t)(index >> 8);
    at[1] = (uint8_t)index;
}

static void renumber_annotation(Walk *walk, int depth);

/* JVMS 4.7.16.1. */
static void renumber_value(Walk *walk, int depth) {
    if (depth > DEEPEST_VALUE) walk->end = walk->next;
    size_t tag = take_u8(walk);
    if (tag == '@') {
        renumber_annotation(walk, depth + 1);
    } else if (tag == '[') {
        for (size_t left = take_u16(walk); left > 0; left--)
            renumber_value(walk, depth + 1);
    } else {
        renumber_index(walk);
        if (tag == 'e') renumber_index(walk);
    }
}

static void renumber_annotation(Walk *walk, int depth) {
    renumber_index(walk);
    for (size_t left = take_u16(walk); left > 0; left--) {
        renumber_index(walk);
        renumber_value(walk, depth);
    }
}

static void renumber_annotations(Walk *walk) {
    for (size_t left = take_u16(walk); left > 0; left--)
        renumber_annotation(walk, 0);
}

/* JVMS 4.7.20.1, for the targets that lie outside code. */
static size_t target_size(size_t target) {
    enum { CLASS_PARAMETER, METHOD_PARAMETER, FIELD = 0x13, RESULT, RECEIVER, FORMAL_PARAMETER };
    switch (target) {
    case FIELD:
    case RESULT:
    case RECEIVER: return 0;
    case CLASS_PARAMETER:
    case METHOD_PARAMETER:
    case FORMAL_PARAMETER: return sizeof(uint8_t);
    default: return sizeof(uint16_t);
    }
}

static void renumber_type_annotations(Walk *walk) {
    for (size_t left = take_u16(walk); left > 0; left--) {
        take(walk, target_size(take_u8(walk)));
        take(walk, take_u8(walk) * sizeof(uint16_t)); /* the path within the type */
        renumber_annotation(walk, 0);
    }
}

void annotations_make_lasting(ConstantPool *pool, const char *attribute, Array *copy) {
    const ClassVersions *versions = pool->owner->versions;
    if (!versions || pool->file == versions->first_pool->file) return;
    uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, copy);
    Walk walk = {pool, bytes, bytes + copy->length};
    if (strcmp(attribute, "AnnotationDefault") == 0) {
        renumber_value(&walk, 0);
    } else if (strcmp(attribute, "RuntimeVisibleTypeAnnotations") == 0) {
        renumber_type_annotations(&walk);
    } else if (strcmp(attribute, "RuntimeVisibleParameterAnnotations") == 0) {
        for (size_t left = take_u8(&walk); left > 0; left--)
            renumber_annotations(&walk);
    } else {
        renumber_annotations(&walk);
    }
}
