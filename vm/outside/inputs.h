/* Inputs are what the outside does to the world unasked: it wakes a thread, say. They wait in a
 * queue, and reach the world only between slices, where each is journaled with its tick. */
#ifndef VITRO_OUTSIDE_INPUTS_H
#define VITRO_OUTSIDE_INPUTS_H

#include "vitro/base/types.h"

/* These numbers are in recordings: add new ones at the end. */
typedef enum InputKind {
    INPUT_WAKE,     /* the thread's descriptor or carrier is ready */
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

void inputs_create(void);
/* For any OS thread. */
void inputs_post(Input input);
void inputs_wake_loop(void);
/* For the loop's own. */
void inputs_add(Input input);
/* Applies the inputs that are due, from the queue and the timers, or from the journal. False if no
 * slice may follow, because the recording has ended. */
bool inputs_deliver(void);
bool inputs_are_due(void);
bool inputs_have_ended(void);
/* Only writes it to the journal. */
void inputs_record(Input input);
/* A scratch copy gets no inputs, but its timers must end: they do so once no thread can run. */
void inputs_add_scratch_timer(uint32_t thread_number);
/* Whether no debugger holds the threads, so inputs may reach the world. */
bool loop_is_between_slices(void);
/* Whether the calling OS thread is the one that runs the loop. */
bool loop_is_own_thread(void);
/* Whether another OS thread than the caller is running the loop just now. */
bool loop_turns_elsewhere(void);

/* Those who implement the inputs. */

/* Takes the next thread whose timer has run out. False if there is none. */
bool timers_take_due(uint32_t *thread_number);
/* Has the loop, which is about to sleep, woken when the first timer runs out. */
void timers_set_alarm(void);
void signals_receive(int number);
void carrier_receive_attach(struct Carrier *carrier);

#endif
