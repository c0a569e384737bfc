/* Inputs are what the outside does to the world unasked: it wakes a thread, say. They wait in a
 * queue, and reach the world only between slices, where each is journaled with its tick. */
#ifndef VITRO_OUTSIDE_INPUTS_H
#define VITRO_OUTSIDE_INPUTS_H

#include "vitro/types.h"

/* These numbers are in recordings: add new ones at the end. */
typedef enum InputKind {
    INPUT_WAKE,     /* the thread's descriptor or carrier is ready */
    INPUT_TIME_OUT, /* the thread's timer has run out */
    INPUT_SIGNAL,
    INPUT_ATTACH, /* an OS thread wants a green thread */
} InputKind;

typedef struct Input {
    InputKind kind;
    uint32_t number;         /* of the thread or the signal */
    struct Carrier *carrier; /* that attaches; NULL in a replay */
} Input;

void inputs_create(void);
/* For any OS thread. */
void inputs_post(Input input);
/* For the loop's own. */
void inputs_add(Input input);
/* Applies the inputs that are due, from the queue and the timers, or from the journal. */
void inputs_deliver(void);
bool inputs_are_queued(void);

/* Those who implement the inputs. */

/* Takes the next thread whose timer has run out. False if there is none. */
bool timers_take_due(uint32_t *thread_number);
/* Has the loop, which is about to sleep, woken when the first timer runs out. */
void timers_set_alarm(void);
void signals_receive(int number);
void carrier_receive_attach(struct Carrier *carrier);

#endif
