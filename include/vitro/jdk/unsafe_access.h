/* Tells an observer what a native method of Unsafe is about to do to the heap. Reflection, method
 * handles, var handles and the atomic classes all use fields that way. Nothing here collects or
 * switches threads. */
#ifndef VITRO_JDK_UNSAFE_ACCESS_H
#define VITRO_JDK_UNSAFE_ACCESS_H

#include "vitro/base/types.h"

/* The type that the method reads or writes; TYPE_VOID if it is no such method. */
Type unsafe_access_type(const Method *method);
bool is_unsafe_write(const Method *method);

typedef struct UnsafeAccess {
    Object *base; /* NULL off the heap */
    int64_t offset;
    Type type;
    bool reads;          /* it returns what is there */
    bool is_conditional; /* it compares first */
    const Slot *value;   /* what it writes; NULL if nothing, as for a comparison that will fail */
} UnsafeAccess;

typedef struct FieldWrite {
    const Field *field;
    Object *object; /* NULL for a static field */
    Slot value;
} FieldWrite;

/* These take the frame of such a method, before it has run. */

UnsafeAccess unsafe_access(const Frame *frame);
/* One call may write several small fields. This gives the one at `position`, or false if there are
 * not that many. */
bool unsafe_write_at(const Frame *frame, size_t position, FieldWrite *write);

#endif
