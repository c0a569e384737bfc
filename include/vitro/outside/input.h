/* An input is something that the outside does to the program unasked, such as waking a thread.
 * Inputs wait in a queue. They reach the world only between slices, where each is written to the
 * journal with its tick. */
#ifndef VITRO_OUTSIDE_INPUT_H
#define VITRO_OUTSIDE_INPUT_H

#include "vitro/base/types.h"

/* These numbers are in recordings: add new ones at the end. */
typedef enum InputKind {
    INPUT_WAKE,     /* the thread's file descriptor or carrier is ready */
    INPUT_TIME_OUT, /* the thread's timer has run out */
    INPUT_SIGNAL,
    INPUT_ATTACH,   /* an OS thread wants a green thread */
    INPUT_PROGRESS, /* changes nothing: the run got this far, with so many allocations */
    INPUT_EXIT,     /* the process ends, with that status */
    INPUT_CRASH,    /* of that thread's native code; it is journaled as ENTRY_CRASH */
} InputKind;

typedef struct Input {
    InputKind kind;
    uint64_t number;         /* of the thread or the signal, or as the kind says */
    struct Carrier *carrier; /* that attaches; NULL in a replay */
} Input;

/* For any OS thread. */
void inputs_post(Input input);
/* For the loop's own. */
void inputs_add(Input input);

#endif
