/* Writes values as a person wants to read them: a BigDecimal as its number, a collection as its
 * elements, and one of the program's objects as its fields. Long values are cut, and end in "...".
 * The text is in modified UTF-8. Nothing here changes the world, collects or switches threads. */
#ifndef VITRO_ASK_VALUES_H
#define VITRO_ASK_VALUES_H

#include "vitro/base/table.h"
#include "vitro/exec/frame.h"

typedef enum Detail {
    DETAIL_BRIEF, /* for a value among many in a row */
    DETAIL_FULL,  /* for one that the user asked for */
} Detail;

void append_value(Buffer *text, Type type, Slot value, Detail detail);
/* "Cart@1b6d3586", which tells one object from another. */
void append_identity(Buffer *text, const Object *object);

static inline bool is_zero_value(Type type, Slot value) {
    return type_size(type) == sizeof value ? value.bits == 0 : value.as_int == 0;
}
/* The type of a slot of that kind; TYPE_VOID if it holds no value. `descriptor` may be NULL, and
 * tells a boolean or a char from an int. */
Type type_of_slot(SlotKind kind, const char *descriptor);

#endif
