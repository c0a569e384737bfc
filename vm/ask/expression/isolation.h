/* Runs Java code in a copy of the process, which is then thrown away. Whatever the code does, even
 * if it crashes or never ends, the replay goes on as if it had not run. */
#ifndef VITRO_ASK_ISOLATION_H
#define VITRO_ASK_ISOLATION_H

#include "vitro/base/table.h"

/* For the running thread, in a report. In the copy, `work` runs on that thread alone, in a scratch
 * world that cannot reach the outside. What it appends to its buffer is appended to `reply`. False
 * if it does not return, and `reply` then gets the reason. */
bool isolate(Thread *thread, void (*work)(void *context, Buffer *reply), void *context,
             Buffer *reply);

/* For the loop, after each slice. In a copy it does not return. */
void isolation_follow_slice(void);

#endif
