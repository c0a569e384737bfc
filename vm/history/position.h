/* What the files of vm/history/ share: where in time the program is. moments.c keeps that up to
 * date, position.c runs and jumps from there, and travel.c decides where to.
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
extern const ReverseSearch *reverse_search;

static inline bool position_has_reached(Moment moment) {
    return moment_compare(position.now, moment) >= 0;
}

/* position.c */

/* Each runs at most a slice, and takes a checkpoint if one is due. The last two are for the past,
 * and stop at their goal. One beyond the era's end stands for that end; a tick may not be. */
void position_run_in_present(void);
void position_run_toward(Moment goal);
void position_run_to_end_of(uint64_t tick);
/* Takes a checkpoint now, if that can be done. */
void position_save(void);
void position_leave_present(void);
/* The last era's start takes the program back to the present. */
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
/* The thread that is in the present's report may now be held there while others run on. */
void moments_remember_stop(void);

/* travel.c */

/* These two are called in each report, before and after other observers have it. Each says whether
 * the thread is to give the processor back to the loop. */
bool travel_stops_before_report(void);
bool travel_stops_after_report(void);
/* These may be called on a thread too. */
void travel_turn(Direction direction, uint32_t turning_thread);
/* Whether any bytecode will do for a stop. */
bool travel_seeks_start(void);
bool travel_is_at_start(void);

/* scratch.c */

void scratch_enter(void);
/* Goes back to the world of which it was a copy, if it is one, and forgets its invocation. */
void scratch_drop(void);
void scratch_run_invocation(void);

#endif
