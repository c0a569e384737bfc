/* The course of a recording or a replay: how it starts, is kept up to date on disk, and ends. */
#ifndef VITRO_OUTSIDE_RECORDING_H
#define VITRO_OUTSIDE_RECORDING_H

#include "vitro/base/types.h"

/* A file has an input this often at the least, give or take a slice. So a replay that has gone
 * astray in a loop is found out. */
enum { TICKS_BETWEEN_INPUTS = 1 << 26 };

/* recorder.c */

/* False, with the cause printed, if the file cannot be written. */
bool recorder_start(void);
void recorder_follow_slice(void);
/* The process is ending, on whichever OS thread. */
void recorder_note_exit(int status);
/* The loop's part of that. */
void recorder_finish(void);

/* replay.c */

/* False, with the cause printed, if the file cannot be replayed. */
bool replay_start(void);
void replay_check_progress(uint64_t allocations);
/* Between slices. `has_input` is whether the journal had one at this tick. */
void replay_check_pace(bool has_input);
/* A replay has come to the end of a file that was cut short. Between slices it can stay there for a
 * debugger; in the middle of one it can only exit. */
void replay_reach_end(void);
bool replay_has_reached_end(void);
_Noreturn void replay_run_out(void);

#endif
