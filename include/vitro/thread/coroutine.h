/* Switches between native stacks. All that a coroutine needs to go on lies on its own stack, above
 * `stack_pointer`, so a copy of that much is a copy of the coroutine. */
#ifndef VITRO_THREAD_COROUTINE_H
#define VITRO_THREAD_COROUTINE_H

#include "vitro/base/area.h"

typedef struct Coroutine {
    char *stack_pointer;
} Coroutine;

/* The first switch to it calls `start`, which must not return. */
void coroutine_prepare(Coroutine *coroutine, Area stack, void (*start)(void));
/* Returns when something switches back to `from`, with errno as it was. That may be another OS
 * thread: see takeover.h. */
void coroutine_switch(Coroutine *from, Coroutine *to);

#endif
