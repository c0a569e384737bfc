/* Unsafe can read an object's header, one of its references, or what lies beyond its end, as a
 * number. Such a number depends on where this process has put things, so it goes through the
 * journal, as a NaN does. Nothing here collects or switches threads. */
#ifndef VITRO_JDK_UNSAFE_ADDRESSES_H
#define VITRO_JDK_UNSAFE_ADDRESSES_H

#include "nans.h"
#include "vitro/heap/added_fields.h"
#include "vitro/outside/journal.h"

#include <string.h>

/* Whether the bytes are anything but the object's primitive fields or elements. */
bool may_hold_address(const Object *object, int64_t offset, size_t size);
void read_through_journal(const Object *object, int64_t offset, void *into, size_t size);
void write_address(Object *object, int64_t offset, const void *from, size_t size);

static inline bool is_read_journaled(const Object *object, int64_t offset, size_t size) {
    return UNLIKELY(journal_is_kept()) &&
           (may_hold_address(object, offset, size) || overlaps_nan(object, offset, size));
}

static inline void read_from_object(const Object *object, int64_t offset, void *into, size_t size) {
    if (is_read_journaled(object, offset, size)) {
        read_through_journal(object, offset, into, size);
    } else {
        memmove(into, object_bytes_at(object, offset), size);
    }
}

static inline void write_to_object(Object *object, int64_t offset, const void *from, size_t size) {
    if (UNLIKELY(!journal_is_live()) && may_hold_address(object, offset, size)) {
        write_address(object, offset, from, size);
    } else {
        memmove(object_place_at(object, offset), from, size);
    }
}

#endif
