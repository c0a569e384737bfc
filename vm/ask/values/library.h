/* What the files that write values share. They read the class library's objects from their fields.
 * An object may be one whose constructor has not finished. */
#ifndef VITRO_ASK_VALUES_LIBRARY_H
#define VITRO_ASK_VALUES_LIBRARY_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"

/* The value of a field. It is zero if the object is NULL, or has no such field. */
#define FIELD_OF(object, name) read_named_field(object, SYMBOL(name))
#define REFERENCE_OF(object, name) ((const Object *)FIELD_OF(object, name).as_object)
Slot read_named_field(const Object *object, const Symbol *name);

/* numbers.c. False, with nothing appended, unless it is a BigInteger or a BigDecimal. */
bool append_big_number(Buffer *text, const Object *object);

/* collections.c */

typedef struct Elements {
    /* Returns false when it wants no more. `value` is only meaningful for a map. */
    bool (*add)(struct Elements *elements, const Object *key, const Object *value);
    bool is_map; /* set before the first call of `add` */
} Elements;

/* False unless the object is one of the collections or maps whose insides are known. */
bool visit_elements(const Object *collection, Elements *elements);

#endif
