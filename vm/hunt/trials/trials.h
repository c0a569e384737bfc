/* The VM's side of `vitro --hunt`, which trial.h describes. All of it is outside the world, and
 * only watches the run. Nothing here collects or switches threads. */
#ifndef VITRO_HUNT_TRIALS_H
#define VITRO_HUNT_TRIALS_H

#include "../schedule/schedule.h"

/* trial.c */

void trials_create(void);
/* Whether this JVM runs under `vitro --hunt`. */
bool trials_are_wanted(void);
/* Whether it does, and has not sent its result yet. */
bool trial_is_running(void);
/* Whether this process is a worker's copy, which is thrown away once its result is known. */
bool trial_is_copy(void);
/* Blocks until the command sends a plan, and appends it. This returns once in each copy, too. */
bool trial_obtain_plan(Buffer *plan);
/* Sends the result, unless that has been done. A copy ends here. */
void trial_fail(ResultKind kind, const char *signature, const char *description);
void trial_note_action(Thread *thread, const Action *action, Pending pending);

/* workers.c */

/* Forks that many workers. In the JVM itself it returns -1. In a worker it never returns, but in
 * each of its copies it gives the socket for the result, with the copy's plan appended. */
int workers_start(uint32_t count, const char *socket_path, int own_socket, Buffer *plan);
void workers_stop(void);

/* isolation.c keeps a copy from changing anything outside itself. */

/* The status of a copy that tried to. */
enum { NEEDS_OUTSIDE_STATUS = 86 };

/* For a new worker, whose only link to the outside is then that socket. False if the system does
 * not allow it. */
bool isolate_worker(int socket);
/* Before each copy: takes back what the last one did to the positions of open files. */
void rewind_open_files(void);

/* sharing.c learns which places touch data that threads share. */

void sharing_note(uint32_t thread_number, Pending action, uint8_t *places);

/* story.c follows a trial whose plan asks for it. Otherwise these do nothing. */

void story_note_pending(const Thread *thread, const Action *action);
void story_note_action(const Thread *thread, const Action *action, Pending pending);
/* Another thread is to run. `is_chosen` is whether that departs from the default. */
void story_end_turn(const Thread *thread, Occasion occasion, bool is_chosen);
void story_note_delay(const Thread *woken);
void story_note_spurious_wake(const Thread *woken);
void story_note_waiter(const Thread *thread, uint32_t position, uint32_t count);
/* Adds a line that is always shown. */
void story_note_deed(const Thread *thread, const char *deed);
/* Appends the story up to now. */
void story_tell(Buffer *text);

#endif
