/* Keeps the loop running when its OS thread blocks in a call that was not expected to.
 *
 * Nobody can tell beforehand whether a system call will wait: even opening a file may. So the loop
 * and the green threads run on stacks of their own, and belong to no OS thread. The one that runs
 * them now is the *holder*. It brackets foreign code with takeover_watch and takeover_unwatch. A
 * *watchdog* thread looks every two milliseconds, and if it finds the holder asleep in the same
 * bracket, it becomes the holder itself. The earlier holder is *left behind*: it finishes its call
 * as a carrier would, and ends.
 *
 * Hence a function that may switch threads can return on another OS thread than it was called on.
 * It must not keep the address of errno, or of any thread-local variable, across the switch. */
#ifndef VITRO_OUTSIDE_TAKEOVER_H
#define VITRO_OUTSIDE_TAKEOVER_H

#include "vitro/thread/coroutine.h"

/* Has the holder run the job, on the loop's stack. False if no OS thread can be started for it. */
bool takeover_start_job(void (*job)(void *context), void *context);
void takeover_await_job(void);
/* Makes the calling OS thread the holder for good, with no watchdog. It is for a VM that will fork,
 * since the child has only one OS thread. */
void takeover_forgo(void);
/* Whether the calling OS thread is the holder. */
bool takeover_is_holder(void);
/* The processor time that the calling holder and the earlier ones have used, in nanoseconds. */
int64_t takeover_processor_time(void);
/* Calls `run` with a stack on which a fault can be reported, since the faulting one may be full.
 * Every OS thread that may become the holder needs one. */
void takeover_with_signal_stack(void (*run)(void *context), void *context);

/* The caller is on a stack outside the world, and touches neither the world nor the loop until
 * takeover_unwatch. A new holder would go on by switching to `successor`. That is NULL in a loan's
 * visit, after which the lender goes on. */
void takeover_watch(Coroutine *successor);
/* False if the calling OS thread has been left behind. */
bool takeover_unwatch(void);
/* Ends an OS thread that has been left behind, after calling `clean_up` on another stack. */
_Noreturn void takeover_retire(void (*clean_up)(void *context), void *context);

#endif
