/* Lets an observer go through parts of a file's replay again, where no debugger keeps a history.
 * It keeps checkpoints at ends of ticks. Everything here is for the loop, between two slices. */
#ifndef VITRO_HISTORY_REVISIT_H
#define VITRO_HISTORY_REVISIT_H

#include "vitro/base/types.h"

/* Takes a checkpoint. The program must stand at the end of a tick, after every checkpoint. */
void revisit_save(void);
size_t revisit_count(void);
uint64_t revisit_first(void);
/* Drops every second checkpoint, but not the first. */
void revisit_thin(void);
/* Whether the checkpoints take more than -XX:RewindMemory. */
bool revisit_is_full(void);
/* The tick of the latest checkpoint before that tick; 0 if there is none. */
uint64_t revisit_before(uint64_t tick);
/* Restores the latest checkpoint before that tick, which must exist, and drops the later ones.
 * Every pointer into the world is then wrong, and the caller must replan the probes. */
void revisit_restore_before(uint64_t tick);

#endif
