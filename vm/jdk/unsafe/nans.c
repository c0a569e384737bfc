#include "nans.h"

#include "vitro/heap/added_fields.h"

#include <math.h>

static bool looks_like_nan(const void *place, Type type) {
    return type == TYPE_FLOAT ? isnan(*(const float *)place) : isnan(*(const double *)place);
}

static bool is_of_type(const Object *object, size_t offset, Type type) {
    if (object->class->component) return true;
    const Field *field = object_field_at(object, offset);
    return field && field->type == type;
}

/* Few values even look like a NaN, which spares most reads the search for their field. */
static bool overlaps_nan_of(Type type, const Object *object, size_t start, size_t end) {
    if (object->class->component && object->class->element_type != type) return false;
    size_t step = type_size(type);
    for (size_t at = start - start % step; at < end; at += step) {
        const void *place = object_bytes_at(object, (int64_t)at);
        if (looks_like_nan(place, type) && is_of_type(object, at, type)) return true;
    }
    return false;
}

bool overlaps_nan(const Object *object, int64_t offset, size_t size) {
    size_t start = (size_t)offset;
    return overlaps_nan_of(TYPE_FLOAT, object, start, start + size) ||
           overlaps_nan_of(TYPE_DOUBLE, object, start, start + size);
}
