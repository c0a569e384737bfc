/* The course of a recording or a replay: how it starts, is kept up to date on disk, and ends. */
#ifndef VITRO_OUTSIDE_RECORDING_H
#define VITRO_OUTSIDE_RECORDING_H

#include "vitro/base/table.h"

/* A file has an input this often at the least, give or take a slice. So a replay that has gone
 * astray in a loop is found out. */
enum { TICKS_BETWEEN_INPUTS = 1 << 26 };

/* What a shell gives as the status of a process that SIGABRT has ended, as it does every crash. */
enum { CRASHED_STATUS = 134 };

/* recorder.c */

/* False, with the cause printed, if the file cannot be written. */
bool recorder_start(void);
void recorder_follow_slice(void);
/* The process is ending, on whichever OS thread. */
void recorder_note_exit(int status);
/* The loop's part of that, and of a crash, once the journal has its last entry. */
void recorder_finish_with_exit(int status);
void recorder_finish(void);

/* describe_run.c */

/* Appends the contents of this run's preamble block. */
void describe_run(Buffer *block);
/* Appends the build of the installed JDK, in the form of Preamble.jdk. */
void describe_jdk_build(Buffer *text);

/* resources.c and marks.c */

/* Those that were recorded since the caller last emptied the buffer. */
Buffer *resources_unstored(void);
Buffer *marks_unstored(void);
/* Has the replay take its resources from the contents of these blocks, which must last. False if
 * they are damaged. */
bool resources_load(Bytes resources);
void marks_start_clock(void);
/* Lets the inspector add the marks that only a look at the threads can give. */
void marks_inspect(void);

/* replay.c */

/* False, with the cause printed, if the file cannot be replayed. */
bool replay_start(void);
void replay_check_progress(uint64_t allocations);
/* Between slices. `has_input` is whether the journal had one at this tick. */
void replay_check_pace(bool has_input);

/* ending.c */

/* The Java thread to blame for a crash of the calling OS thread; 0 if there is none. */
uint32_t crashed_thread(bool is_on_loop);
/* Writes the journal's last entry. For the loop's OS thread. */
void crash_record(uint32_t thread_number);
/* The replay has come to that entry. */
void replay_note_crash(uint32_t thread_number, Bytes cause);
bool replay_has_met_crash(void);
/* The journal has no more entries: between two slices, or where a thread needs one. */
void replay_reach_end(void);
_Noreturn void replay_run_out(void);
/* The journal says that the process exits here. */
void replay_reach_exit(int status);

#endif
