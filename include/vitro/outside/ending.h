/* How a replay ends when its file has no exit in it: the recorded run crashed, or the file was cut
 * short. A plain replay reports that and exits. Under a debugger it stops running slices instead,
 * so that history can take it back. */
#ifndef VITRO_OUTSIDE_ENDING_H
#define VITRO_OUTSIDE_ENDING_H

#include "vitro/base/table.h"

typedef struct Ending {
    bool is_crash;
    /* The running thread needed the next entry in the middle of its work. It can never go on. */
    bool is_mid_slice;
    uint32_t thread; /* the one that crashed or that cannot go on; 0 if there is none */
} Ending;

/* NULL unless the world that is in place has come to the ending. */
const Ending *replay_ending(void);
/* Appends a clause such as "the recording was cut short, and ends here, at tick 1204". */
void replay_describe_ending(Buffer *text);
/* Reports the ending, and exits as the recorded run did, or with 1 if that is not known. */
_Noreturn void replay_exit_at_ending(void);
/* For a thread that has repeated the misuse of JNI for which the recorded run was aborted. */
_Noreturn void replay_crash(const char *cause);

/* Says that the calling OS thread now runs native code for that Java thread, which is therefore the
 * one to blame for a crash here. */
void recorder_attribute_crashes(uint32_t thread_number);

#endif
