/* The name of a moment is the one number by which users know it: as $moment in a debugger, and on
 * the command line. It is the tick times PLACES_PER_TICK, plus a place within that tick.
 *
 * The place depends only on the class files and on the running thread's frames. So a name means the
 * same in every replay and every release, whatever is observed, and it needs no history. Later
 * moments have greater names, with rare exceptions within one tick. Nothing here collects or
 * switches threads. */
#ifndef VITRO_EXEC_MOMENT_NAME_H
#define VITRO_EXEC_MOMENT_NAME_H

#include "vitro/base/types.h"

enum { PLACES_PER_TICK = 1000000 };

/* How far a thread has come with its current bytecode, or with the native method that it is in. */
typedef enum Progress {
    PROGRESS_BEFORE,    /* it has not begun */
    PROGRESS_AT_FIELD,  /* it is about to read or write a field */
    PROGRESS_UNDER_WAY, /* it throws, waits, prepares a class or leaves a native method */
    PROGRESS_KINDS,
} Progress;

/* For a thread whose frames are as they were during that tick. */
uint64_t moment_name(uint64_t tick, const Thread *thread, Progress progress);

/* Of the moment after all that happens at that tick. */
static inline uint64_t moment_name_at_end_of(uint64_t tick) {
    return tick * PLACES_PER_TICK + PLACES_PER_TICK - 1;
}

static inline uint64_t moment_name_tick(uint64_t name) {
    return name / PLACES_PER_TICK;
}

#endif
