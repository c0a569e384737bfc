/* Where in time the program is, and the ways to get from there to somewhere else. moments.c keeps
 * the position up to date, position.c runs slices and restores checkpoints, and the files behind
 * travel.h decide where to go.
 *
 * The functions are for the loop only, unless they say otherwise. */
#ifndef VITRO_POSITION_H
#define VITRO_POSITION_H

#include "timeline.h"

typedef struct Position {
    bool is_kept;
    bool is_past;
    /* A debugger has changed the present. `now` stays at the era's end until the next begins. */
    bool is_between_eras;
    Moment now;
    Moment era_end; /* in the past: where the next era takes over */
} Position;

extern Position position;
extern const TravelHooks *hooks;

static inline bool position_has_reached(Moment moment) {
    return moment_compare(position.now, moment) >= 0;
}

/* position.c */

/* Each of these two runs at most one slice, and takes a checkpoint if one is due. Neither passes
 * the end of an era. The first stops at the end of that tick, which may be NO_ALARM. The second is
 * for the past only, and stops at exactly that moment. */
void position_run_to_end_of(uint64_t tick);
void position_run_toward(Moment goal);
/* Takes a checkpoint now, if the program could be resumed from here. */
void position_save(void);
void position_leave_present(void);
/* Restoring the last checkpoint takes the program back to the present. */
void position_restore(const Checkpoint *checkpoint);
bool position_is_at_era_end(void);
void position_enter_next_era(void);
/* Follows the restoring of any snapshot. */
void position_note_new_world(void);

/* moments.c: the observers that keep `position.now`. */

Moment moment_at_end_of_tick(void);
void moments_observe_first(void);
void moments_observe_last(void);
/* Asks for the probes that it takes to notice that moment, or none for NULL. True if probes must
 * now be replanned. */
bool moments_watch(const Moment *moment);
/* The name of `position.now`. It must be asked for before the thread's frames are changed. */
uint64_t moments_name_now(void);
/* Notes where the thread of the current report stands, as it may be held while others run on. */
void moments_remember_stop(void);

/* travel.c */

bool travel_is_at_start(void);

/* scratch.c */

void scratch_enter(void);
/* If the world is a scratch copy, puts the original back and forgets the invocation. */
void scratch_drop(void);
void scratch_run_invocation(void);

#endif
