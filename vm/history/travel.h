/* What the files that decide where the program goes in time share. travel.c is called at each turn
 * of the loop, and hands a jump to search.c (backward), bookmark.c or final_stop.c.
 *
 * The functions are for the loop only, unless they say otherwise. */
#ifndef VITRO_TRAVEL_H
#define VITRO_TRAVEL_H

#include "position.h"

typedef enum Stage {
    STAGE_RUNNING,     /* forward, with everything reported */
    STAGE_TO_WINDOW,   /* from a checkpoint to the start of a search's window */
    STAGE_IN_WINDOW,   /* through the window, with probes */
    STAGE_TO_STOP,     /* from a checkpoint to the stop that a search has found */
    STAGE_TO_FRONTIER, /* to the earliest moment that an interrupted search has covered */
    STAGE_TO_START,    /* to the first bytecode of history */
    STAGE_TO_BOOKMARK,
    STAGE_ARRIVED,
} Stage;

typedef struct Travel {
    Direction direction;
    Stage stage;
    StopCause cause; /* of the stop that the program is bound for, or has last arrived at */
} Travel;

extern Travel travel;

/* travel.c */

/* Restores the checkpoint, and has the program go on from there in that stage. */
void travel_jump(Stage stage, const Checkpoint *from);
/* Runs a slice toward that tick, and leaves checkpoints ever closer to it, since the next jump is
 * likely to end near it too. False, with nothing run, once no more are worth taking. */
bool travel_approach(uint64_t tick);
/* Ends the travel at the current moment. It may be called on a thread. */
void travel_arrive(StopCause cause);
/* These two are called in each report, before and after the other observers get it. Each says
 * whether the thread is to give the processor back to the loop. */
bool travel_stops_before_report(void);
bool travel_stops_after_report(void);
/* Whether travel needs a probe at every bytecode of the method. */
bool travel_probes_all_of(const Method *method);

/* search.c */

/* Starts going backward from the origin. `travel.cause` says who looks through the windows: the
 * debugger for STOP_REQUESTED, and otherwise final_stop.c. */
void search_begin(Moment origin);
/* Makes one move in any of the stages from STAGE_TO_WINDOW to STAGE_TO_STOP. */
void search_move(void);
/* Called in each report of those stages. True at the origin, whose report is not searched. */
bool search_note_report(void);
bool search_is_at_window_end(void);
/* Goes to the end of the current window, so that a later search from there misses nothing. */
void search_go_to_frontier(void);

/* bookmark.c */

void bookmark_set_out(void);
void bookmark_move(void);
/* Called in each report of STAGE_TO_BOOKMARK. */
void bookmark_note_report(void);
/* Whether the program has come to the bookmark's tick. */
bool bookmark_is_near(void);
void bookmark_clear(void);

/* final_stop.c */

/* Whether the program is at its end, and must stop rather than go forward. */
bool final_stop_is_due(void);
void final_stop_set_out(void);
bool final_stop_may_be_in(const Method *method);
/* Called in each report of a window. */
void final_stop_note_report(void);
/* NULL unless a search has found it. */
const Moment *final_stop_moment(void);
StopCause final_stop_cause(void);
/* The debugger has been shown the stop, so the program may now go on to exit. */
void final_stop_note_shown(void);
void final_stop_describe(Buffer *text);
void final_stop_set_attended(bool is_attended);

#endif
