/* Fields that a hot swap has added to a class. An object cannot grow, and the offsets of its fields
 * are known to Java code. So the values of added fields are kept beside the object, in its annex,
 * which is made at the first write. Such a field has an offset that no other field has, far beyond
 * the end of any instance. object_read and object_write take these offsets too.
 *
 * Nothing here collects or switches threads. */
#ifndef VITRO_HEAP_ADDED_FIELDS_H
#define VITRO_HEAP_ADDED_FIELDS_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"

/* Method handles keep a field's offset in an int. */
enum { FIRST_ADDED_OFFSET = 1 << 30 };

static inline bool field_is_added(const Field *field) {
    return field->offset >= FIRST_ADDED_OFFSET;
}

/* The elements of a big array lie at such offsets too. */
static inline bool is_added_offset(const Object *object, int64_t offset) {
    return UNLIKELY(offset >= FIRST_ADDED_OFFSET) && !object->class->component;
}

uint32_t added_field_new_offset(Type type);
/* Where the value lies, until another added field of the object is first written or the heap is
 * collected. A reference is stored there without heap_store. */
void *added_field_place(Object *object, int64_t offset);
/* The same for reading. It changes nothing: a field that was never written reads as zero. */
const void *added_field_bytes(const Object *object, int64_t offset);

/* These two take the offset of any field or element. */

static inline void *object_place_at(Object *object, int64_t offset) {
    return is_added_offset(object, offset) ? added_field_place(object, offset)
                                           : (char *)object + offset;
}

static inline const void *object_bytes_at(const Object *object, int64_t offset) {
    return is_added_offset(object, offset) ? added_field_bytes(object, offset)
                                           : (const char *)object + offset;
}

/* Has the next full collection set a reference field to null in every object. It is for a field
 * that was removed, whose room stays, but which should keep nothing alive. */
void heap_release_field(const Field *field);

#endif
