/* Where a value is kept. A location holds no pointer into the world, so it means the same in every
 * pass over a replay, wherever the collector has moved an object. */
#ifndef VITRO_ASK_LOCATION_H
#define VITRO_ASK_LOCATION_H

#include "vitro/exec/frame.h"

typedef enum LocationKind {
    LOCATION_NONE,
    /* A local or an operand. A callee's arguments are its caller's operands, at the same offset. */
    LOCATION_STACK,
    LOCATION_HEAP,     /* a field or an element; a static field is in its class's mirror */
    LOCATION_POSITION, /* of a frame: each bytecode that the frame begins counts as a write */
    LOCATION_THROWN,   /* the exception that a thread is throwing */
    LOCATION_RESULT,   /* what Java code has returned to the native method of a frame */
} LocationKind;

typedef struct Location {
    LocationKind kind;
    Type type;           /* in the heap */
    uint64_t owner;      /* the object's allocation number, or the thread's number */
    int64_t offset;      /* in the object, or from the base of the stack */
    const Symbol *field; /* NULL for an element */
} Location;

Location location_of_slot(const Thread *thread, const Slot *slot);
Location location_of_field(const Object *holder, const Field *field);
Location location_of_element(const Object *array, int32_t index);
Location position_of(const Thread *thread, const Frame *frame);

size_t element_offset(const Object *array, int32_t index);
/* The object that holds the field's value: `instance`, or the mirror for a static field. */
Object *field_holder(const Field *field, Object *instance);

/* The operand that lies so many slots below the top of the stack of a frame that calls nothing. */
Slot *operand_at(const Frame *frame, int depth);

/* Whether the location lies in the `size` bytes from `start` on. */
bool location_is_within(Location location, Location start, int64_t size);

#endif
