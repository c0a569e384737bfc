/* The course of a recording or a replay: how it starts, is kept up to date on disk, and ends. */
#ifndef VITRO_OUTSIDE_RECORDING_H
#define VITRO_OUTSIDE_RECORDING_H

#include "vitro/types.h"

void recording_follow_slice(void);
void recording_check_progress(uint64_t allocations);
void recording_receive_exit(int status);

/* A replay has come to the end of a file that was cut short. Between slices it can stay there for a
 * debugger; in the middle of one it can only exit. */
void recording_reach_end(void);
_Noreturn void recording_run_out(void);

#endif
