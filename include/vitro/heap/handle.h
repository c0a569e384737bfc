/* How C code keeps an object across a collection. Nothing here collects. */
#ifndef VITRO_HEAP_HANDLE_H
#define VITRO_HEAP_HANDLE_H

#include "vitro/base/types.h"

typedef struct Held {
    Object **first;
    size_t count;
    struct Held *previous;
} Held;

/* Until its block ends, the collector keeps what this local or parameter points to, and updates
 * it. Beware of f(held, allocate()): C may read `held` first. Works on the loop too. */
#define HOLD(variable) HOLD_AS(held_##variable, &(variable), 1)
/* The same for `count` references in a row. */
#define HOLD_ALL(references, count) HOLD_AS(held_##references, references, count)

#define HOLD_AS(name, references, count)                                                           \
    __attribute__((cleanup(held_end))) Held name;                                                  \
    held_begin(&(name), (Object **)(references), count)

void held_begin(Held *held, Object **first, size_t count);
void held_end(Held *held);

Handle handle_create(Object *object);
/* Becomes NULL when the object is collected. */
Handle handle_create_weak(Object *object);
/* Keeps the object only while the class is loaded, so it may point back to the class's loader. */
Handle handle_create_for_class(Class *owner, Object *object);
void handle_set(Handle handle, Object *object);
void handle_release(Handle handle);

#endif
