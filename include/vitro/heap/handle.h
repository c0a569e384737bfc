/* How C code keeps an object across a collection. Nothing here collects. */
#ifndef VITRO_HEAP_HANDLE_H
#define VITRO_HEAP_HANDLE_H

#include "vitro/base/types.h"

typedef struct Held {
    Object **first;
    size_t count;
    struct Held *previous;
} Held;

/* Makes a local variable or a parameter a root until its block ends: the collector keeps the object
 * alive and updates the variable. Beware of f(held, allocate()), where C may read `held` before the
 * allocation moves it. HOLD also works in the loop's callbacks, outside any thread. */
#define HOLD(variable) HOLD_AS(held_##variable, &(variable), 1)
/* Like HOLD, for an array of `count` references. */
#define HOLD_ALL(references, count) HOLD_AS(held_##references, references, count)

#define HOLD_AS(name, references, count)                                                           \
    __attribute__((cleanup(held_end))) Held name;                                                  \
    held_begin(&(name), (Object **)(references), count)

void held_begin(Held *held, Object **first, size_t count);
void held_end(Held *held);

Handle handle_create(Object *object);
/* Becomes NULL when the object is collected. */
Handle handle_create_weak(Object *object);
/* Keeps the object until the heap would otherwise be full, and is weak from then on. What only such
 * handles keep is not among the objects of heap_walk_reachable. */
Handle handle_create_soft(Object *object);
/* Keeps the object only while the class is loaded, so it may point back to the class's loader. */
Handle handle_create_for_class(Class *owner, Object *object);
void handle_set(Handle handle, Object *object);
void handle_release(Handle handle);

#endif
