/* What takeover.c and loan.c share. */
#ifndef VITRO_OUTSIDE_HOLDER_H
#define VITRO_OUTSIDE_HOLDER_H

#include "vitro/base/await_post.h"
#include "vitro/outside/takeover.h"

#include <stdint.h>

typedef struct Job {
    void (*run)(void *context);
    void *context;
} Job;

/* An OS thread that is, was or will be the holder. */
typedef struct Worker {
    Coroutine home;   /* on the OS thread's own stack; not set after takeover_forgo */
    uint64_t bracket; /* the latest that it opened */
    Job errand;       /* what it does when it is back home */
} Worker;

/* takeover.c. These are about the calling OS thread. */

Worker *worker_own(void);
/* With NULL, the thread does not count as the holder, even if it is. */
void worker_set_own(Worker *worker);
void worker_become_holder(Worker *self);
/* False if there is none, and none can be started. */
bool watchdog_ensure(void);

/* loan.c: the watchdog has ended a visit. */
void loan_foreclose(void);

#endif
