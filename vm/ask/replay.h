/* Drives the replay for a question. A replay needs nothing from outside, so a question runs it
 * slice by slice, without ever going back to libuv. The functions are for the loop, unless they
 * say otherwise. */
#ifndef VITRO_ASK_REPLAY_H
#define VITRO_ASK_REPLAY_H

#include "vitro/exec/moment_name.h"
#include "vitro/runtime/observer.h"

/* Makes this the question's one observer, or none for NULL, and replans the probes. */
void replay_observe(const Observer *observer);
/* Runs to the end of that tick. False if replay_stop came first. */
bool replay_run_to(uint64_t tick);
/* For a report: the thread stays in it, and replay_run_to returns. */
void replay_stop(Thread *thread);

/* A replay that comes to the end of its file ends the process, wherever it is. This function is
 * called first, on a thread or on the loop. It cannot go on with the replay. */
void replay_on_end(void (*finish)(void));

/* What most questions do: observes the replay through the scope, and then calls `finish`.
 * `is_whole` says that the run was replayed to its end. `has_open_rows` may be NULL, and keeps the
 * replay going beyond the scope. */
typedef struct Survey {
    Observer observer;
    bool (*has_open_rows)(void);
    void (*start)(void); /* precedes the observing; may be NULL */
    void (*finish)(bool is_whole);
} Survey;

void replay_survey(const Survey *survey);

/* From now on, checkpoints are taken on the way. `last_tick` is how far the replay is expected to
 * go, or 0 if that is not known. */
void replay_keep_checkpoints(uint64_t last_tick);
/* Goes back to the end of that tick, which is at or after a checkpoint, with no observer. */
void replay_return_to(uint64_t tick);

/* For a report: the name of the moment. */
uint64_t name_now(const Thread *thread, Progress progress);

#endif
