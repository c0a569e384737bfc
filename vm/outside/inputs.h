/* The loop's side of the queue of inputs. */
#ifndef VITRO_OUTSIDE_INPUTS_H
#define VITRO_OUTSIDE_INPUTS_H

#include "vitro/outside/input.h"

void inputs_create(void);
/* For any OS thread. */
void inputs_wake_loop(void);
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
/* Whether another OS thread than the caller is running the loop just now. */
bool loop_turns_elsewhere(void);

/* Those who implement the inputs. */

/* Takes the timers' file descriptor now, since the program may use up all the others. */
void timers_create(void);
/* Takes the next thread whose timer has run out. False if there is none. */
bool timers_take_due(uint32_t *thread_number);
/* Has the loop, which is about to sleep, woken when the first timer runs out. */
void timers_set_alarm(void);
void signals_receive(int number);

#endif
