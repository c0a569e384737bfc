/* Moves the program in time, by restoring a checkpoint of the world and replaying the journal.
 *
 * A debugger's changes to the program are not in the journal, so they cannot be replayed. History
 * is therefore divided into eras. Each change ends an era, and the next era begins with a
 * checkpoint that contains the change. A replay that reaches the end of one era jumps to that
 * checkpoint.
 *
 * The present is the furthest that the program has run. Before leaving it, history saves it as the
 * start of a last era, so that reaching it again is the same kind of jump.
 *
 * Time moves only while the scheduler is not paused. Nothing here collects or switches threads,
 * unless it says so. Where no history is kept, the functions answer as they do in the present. */
#ifndef VITRO_HISTORY_HISTORY_H
#define VITRO_HISTORY_HISTORY_H

#include "vitro/base/table.h"

/* Which report the observers are getting, in the order in which they come at one bytecode. */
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

    /* The remaining members describe the place, and play no part in comparisons. */
    uint32_t thread;
    uint32_t method;
    int32_t bytecode_index;
    bool is_entry; /* the method has run no bytecode yet */
    uint64_t name; /* see moment_name.h; 0 until it is needed, since it takes a walk of the stack */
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
/* True in the past, and all through the replay of a file. */
bool history_is_read_only(void);
Moment history_now(void);
/* Where a thread stopped that a debugger has held while others ran on; for any other, now. */
Moment history_moment_of(uint32_t thread_number);
/* The name of that moment. */
uint64_t history_name_moment_of(uint32_t thread_number);
bool history_is_at(uint64_t moment_name);

/* ---- vitro.Time ---- */

bool history_is_time_method(const Method *method);
/* Does what that method does when that thread calls it, and appends its result. */
void history_call_time_method(const Method *method, uint32_t thread_number, Buffer *line);

/* ---- Changing the program ---- */

/* Precedes every change by a debugger. Where history is read-only, the world becomes a scratch
 * copy: it may be changed freely, and the original is put back when time next moves. */
void history_prepare_change(void);
bool history_is_scratch(void);
/* These two enclose a debugger's invocation of a method on that thread, or for NULL a hot swap.
 * Time stands still meanwhile, and in a scratch copy no other thread runs. */
void history_begin_invocation(Thread *thread);
void history_end_invocation(const Thread *thread);
/* An invocation may never return. This makes those that run in the present part of the program, so
 * that time goes on. */
void history_adopt_invokes(void);
bool history_has_invocations(void);

/* ---- Moving ---- */

typedef enum Direction { FORWARD, BACKWARD } Direction;

Direction history_direction(void);
/* The next move backward starts from where that thread stopped. */
void history_turn(Direction direction, uint32_t thread_number);
/* Has the next move go to the moment of that name, in whichever direction it lies. False, with the
 * cause printed, if that is outside history. 0 takes a bookmark back. */
bool history_set_bookmark(uint64_t moment_name);
/* The bookmark that the program has yet to reach; 0 if there is none. */
uint64_t history_bookmark(void);
/* The debugger is about to pause the program. A search stops where it has come back to. */
void history_interrupt(void);
/* Says whether a debugger is there, or is still to come. Only then is the program held at its end.
 * When one leaves, the program goes straight to the present and turns forward. For the loop only.
 */
void history_set_attended(bool is_attended);
/* For the thread that is about to end the process. Under -XX:+StopAtExit this returns only when the
 * debugger has been shown the program's last bytecode, and has come forward to here again. */
void history_hold_before_exit(Thread *thread);

typedef enum Activity {
    ACTIVITY_RUNNING,   /* forward: what happens is to be reported */
    ACTIVITY_SKIPPING,  /* on the way to somewhere: nothing is, and no probes are needed */
    ACTIVITY_SEARCHING, /* through a window: the debugger notes where it would stop */
    ACTIVITY_ARRIVED,   /* at the report that the debugger noted, which is now to be reported */
} Activity;

Activity history_activity(void);

/* Why travel ends at a place where none of the debugger's requests asked for a stop. */
typedef enum StopCause {
    STOP_REQUESTED, /* one did */
    STOP_START_OF_HISTORY,
    STOP_START_OF_THREAD, /* a step backward had nowhere to go, and stays where it was */
    STOP_BOOKMARK,
    STOP_EXIT,
    STOP_END_OF_FILE, /* the recorded run crashed, or its file was cut short */
} StopCause;

/* Appends the reason for the latest stop that nobody asked for, in words for the user. */
void history_describe_stop(Buffer *text);
/* For an observer, before it handles a bytecode. If travel ends here with such a stop, the thread
 * gives the processor to the loop, and this is true when it comes back. */
bool history_yield_if_stopped(Thread *thread);

typedef enum Verdict {
    VERDICT_NOTHING, /* on to an earlier window */
    VERDICT_STOP,
    VERDICT_UNSURE, /* search from this window's start up to the origin, as one window */
} Verdict;

/* History calls the debugger through these, on the loop. Going backward is a search through windows
 * of time, each before the last, and the debugger decides where in a window to stop. */
typedef struct TravelHooks {
    /* Precedes a jump in time: a search, or the way to a bookmark. */
    void (*depart)(void);
    /* Gives the origin, which is the moment before which the stop is to lie. `turning_thread` is
     * the thread that turned time around, if it has not moved since; else 0. */
    Moment (*begin_search)(uint32_t turning_thread);
    /* Probes are replanned after this. */
    void (*begin_window)(void);
    Verdict (*end_window)(Moment *stop);
    /* A pause has ended the jump, and the program stands where it came to. */
    void (*interrupted)(void);
    /* Travel has ended with a stop that nobody asked for. The hook must pause the program. */
    void (*stopped)(void);
    /* Precedes each move, which threads make whether or not a debugger has them suspended. */
    void (*time_moves)(void);
    /* Another world is in place, so every pointer into the old one is wrong. */
    void (*world_replaced)(void);
    void (*present_reached)(void);
    /* An invocation in a scratch copy came to wait for another thread, and has been dropped. */
    void (*invocation_abandoned)(Thread *thread);
} TravelHooks;

void history_set_hooks(const TravelHooks *chosen);

#endif
