/* Moves the program in time, by restoring a checkpoint of the world and replaying the journal.
 *
 * A debugger's changes to the program are not replayed. Each ends an era, and the next era begins
 * with a checkpoint that has the change in it: a replay that comes to the end of one era jumps to
 * the start of the next. The present, once it has been left, is the start of the last era. In the
 * replay of a file, the present is the furthest that the replay has come.
 *
 * Time moves only while the scheduler is not paused. Nothing here collects or switches threads,
 * unless it says so. Without a history, the questions have the answers of the present. */
#ifndef VITRO_HISTORY_HISTORY_H
#define VITRO_HISTORY_HISTORY_H

#include "vitro/base/table.h"

/* What observers are being told, in the order in which these come at one bytecode. */
typedef enum Phase {
    PHASE_OTHER, /* a report that needs no probe, such as a throw */
    PHASE_ENTRY,
    PHASE_BYTECODE,
    PHASE_FIELD,
    PHASE_LEAVING,
    PHASE_END_OF_TICK, /* no report: the next thing that the program does takes a tick */
} Phase;

/* A place where the program can stand.
 *
 * All that happens at one tick is one thread's doing, and has no call or backward branch in it. So
 * within a tick, frames only get shallower, and within a frame the bytecode index only rises. The
 * calls that an intrinsic makes of its helpers take no tick, and count as part of its frame. */
typedef struct Moment {
    uint64_t reports; /* how many of PHASE_OTHER there have been, with this one */
    uint64_t tick;
    int64_t depth; /* of the frame, in bytes */
    uint64_t path; /* the bytecode index in it, and then those in its helpers */
    Phase phase;

    /* These say where it is, and are not compared. */
    uint32_t thread;
    uint32_t method;
    int32_t bytecode_index;
    bool is_entry; /* the method has run no bytecode yet */
} Moment;

/* Negative if the first is earlier, as for qsort. */
int moment_compare(Moment first, Moment second);

/* Starts keeping a history if the options ask for one. Observers that may stop the program are
 * added between these two calls. */
void history_create(void);
void history_finish_creating(void);

bool history_is_wanted(void);
/* True from when the class library is up. */
bool history_is_kept(void);
bool history_is_past(void);
/* In the past, and all through the replay of a file. */
bool history_is_read_only(void);
Moment history_now(void);
/* Where a thread stopped that a debugger has held while others ran on; for any other, now. */
Moment history_moment_of(uint32_t thread_number);

/* ---- vitro.Time ---- */

bool history_is_time_method(const Method *method);
/* Does what that method does when that thread calls it, and appends its result. */
void history_call_time_method(const Method *method, uint32_t thread_number, Buffer *line);

/* ---- Changing the program ---- */

/* Precedes every change by a debugger. Where history is read-only, the world becomes a scratch
 * copy, which is dropped when time moves. */
void history_prepare_change(void);
bool history_is_scratch(void);
/* Enclose the running of a thread for a debugger's own ends, as for an invoke. Time stands still
 * meanwhile; in a scratch copy, only that thread runs. A redefinition has NULL for its thread. */
void history_begin_invocation(Thread *thread);
void history_end_invocation(const Thread *thread);
/* An invoke may never return. This makes those that run in the present part of the program, so that
 * time goes on. */
void history_adopt_invokes(void);
bool history_has_invocations(void);

/* ---- Moving ---- */

typedef enum Direction { FORWARD, BACKWARD } Direction;

Direction history_direction(void);
/* The debugger is about to pause the program. A search stops where it has come back to. */
void history_interrupt(void);
/* Goes straight to the present, and turns forward. For the loop only. */
void history_return(void);

typedef enum Activity {
    ACTIVITY_RUNNING,   /* forward: what happens is to be reported */
    ACTIVITY_SKIPPING,  /* on the way to somewhere: nothing is, and no probes are needed */
    ACTIVITY_SEARCHING, /* through a window: the reverse search notes where it would stop */
    ACTIVITY_ARRIVED,   /* at the report to which it went back */
    ACTIVITY_AT_START,  /* at the first bytecode of history, for want of any other stop */
} Activity;

Activity history_activity(void);

typedef enum Verdict {
    VERDICT_NOTHING, /* on to an earlier window */
    VERDICT_STOP,
    VERDICT_UNSURE, /* search from this window's start up to the origin, as one window */
} Verdict;

/* Going backward is a search through windows of time, each before the last, for a moment to stop
 * at. The ReverseSearch decides. These are called on the loop. */
typedef struct ReverseSearch {
    /* Gives the origin, before which the stop is to lie. `turning_thread` is the thread that turned
     * time around, if it has not moved since; else 0. */
    Moment (*begin_search)(uint32_t turning_thread);
    /* Probes are replanned after this. */
    void (*begin_window)(void);
    Verdict (*end_window)(Moment *stop);
    /* The search is over without a report, and the program stands where it came to. */
    void (*interrupted)(void);
    /* Precedes each move, which threads make whether or not a debugger has them suspended. */
    void (*time_moves)(void);
    /* Another world is in place, so every pointer into the old one is wrong. */
    void (*world_replaced)(void);
    void (*present_reached)(void);
    /* An invocation in a scratch copy came to wait for another thread, and has been dropped. */
    void (*invocation_abandoned)(Thread *thread);
} ReverseSearch;

void history_set_reverse_search(const ReverseSearch *chosen);

#endif
