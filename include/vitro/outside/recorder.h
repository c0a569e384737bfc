/* What a recording holds beside the journal: the JDK's classes, and marks. Nothing here collects or
 * switches threads. */
#ifndef VITRO_OUTSIDE_RECORDER_H
#define VITRO_OUTSIDE_RECORDER_H

#include "vitro/recording/mark.h"

/* The format whose rules the run follows: that of the file that is replayed, or else the newest.
 * Code that changes what a run asks of the outside keeps the old way for the older formats. */
uint32_t recording_version(void);
/* Whether the run is recorded to, or replayed from, a file that must do without the JDK. */
bool recording_is_portable(void);

/* Whether the installed JDK is the build that the run began on. If it is not, options.java_home is
 * another build of that release, or NULL. */
bool replay_has_recorded_jdk(void);

/* A file of the JDK that the VM itself needs, and that never changes. Its bytes are absent if the
 * JDK has none, and otherwise last for good. `read` takes it from the installed JDK. A replay takes
 * it from the recording instead, by name, since the VM keeps what it has read when time goes back.
 */
Bytes outside_resource(const char *name, Bytes (*read)(const char *name));

/* Adds the tick and the time, and stores the mark. Does nothing unless a file is being recorded. */
void recorder_add_mark(const Mark *mark);
/* `inspect` is called now and then while a file is recorded, and at the exit. It may add marks. */
void recorder_set_inspector(void (*inspect)(void));
/* For a fork of the VM, whose run is not the one that is being recorded. */
void recorder_abandon_file(void);
/* Those of the file that is replayed, for mark_take. */
Bytes replay_marks(void);

#endif
