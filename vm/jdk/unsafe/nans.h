/* Unsafe can read a float or a double as a number of another type, and so see which NaN it is.
 * outside_nan says why that is journaled. Nothing here collects or switches threads. */
#ifndef VITRO_JDK_UNSAFE_NANS_H
#define VITRO_JDK_UNSAFE_NANS_H

#include "vitro/base/object.h"

/* Whether any of the bytes, which must lie in primitive fields or elements, is part of a NaN. */
bool overlaps_nan(const Object *object, int64_t offset, size_t size);

#endif
