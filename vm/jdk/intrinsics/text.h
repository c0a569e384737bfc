/* What the intrinsics of strings and of their arrays both compute. */
#ifndef VITRO_JDK_INTRINSICS_TEXT_H
#define VITRO_JDK_INTRINSICS_TEXT_H

#include <string.h>

#include "vitro/base/object.h"

/* memcmp takes longer to start than a short name takes to compare. */
static inline bool latin1_equals(const Array *first, const Array *second) {
    enum { SHORT = 12 };
    int32_t length = first->length;
    if (length != second->length) return false;
    if (length > SHORT) return memcmp(first->elements, second->elements, (size_t)length) == 0;
    while (length > 0 && first->elements[length - 1] == second->elements[length - 1])
        length--;
    return length == 0;
}

static inline int32_t latin1_hash(const Array *bytes) {
    uint32_t hash = 0;
    for (int32_t i = 0; i < bytes->length; i++) {
        hash = 31 * hash + bytes->elements[i];
    }
    return (int32_t)hash;
}

#endif
