/* A seeded run, in which every choice among threads follows from a plan, and time is virtual.
 *
 * Until the program first starts a thread, every plan runs alike. That is the start of the
 * schedule. From then on the running thread comes to a decision before each action, and whenever it
 * waits, yields or ends. By default a thread runs until it waits or spins, and then the one that
 * has been runnable for longest. A strategy, or a list, may choose otherwise.
 *
 * All of this state is in the world, so a replay and a rewind repeat the decisions. Only
 * schedule_start collects or switches threads. */
#ifndef VITRO_HUNT_SCHEDULE_H
#define VITRO_HUNT_SCHEDULE_H

#include "../origin.h"
#include "vitro/hunt/trial.h"
#include "vitro/thread/policy.h"
#include "vitro/thread/virtual.h"

enum { SPIN_WINDOW = 8 };

/* The action at which a thread stands. */
typedef struct Pending {
    uint64_t variable; /* a hash of the object and the offset; 0 if it has none */
    uint32_t place;    /* a hash that is the same in every run; 0 if no decision was due */
    bool is_write;
} Pending;

/* What the schedule knows of one thread. */
typedef struct Runner {
    uint32_t number;
    /* It belongs to a build tool. Its timers never run out, so that the tool's watchdogs do not
     * take virtual time for real. */
    bool is_of_tool;
    uint64_t step; /* counts its decisions */
    Pending pending;
    Thread *successor;       /* the thread that it is about to give way to */
    uint64_t runnable_since; /* the tick from which it has waited for the processor */
    uint64_t recent_variables[SPIN_WINDOW];
    uint32_t recent_count;
    uint32_t repeat_count;
    int64_t priority;
    int64_t deadline; /* while its timer is set */
    int64_t time_out; /* how long it meant to wait */
    size_t next_choice;
} Runner;

/* decisions.c */

void schedule_create(void);
Runner *runner_of(const Thread *thread);
bool schedule_has_started(void);
const PlanSettings *schedule_settings(void);
/* Follows the plan from now on. The bytes are as plan_write gives them. */
void schedule_adopt(Bytes plan);
/* The choices that were made so far. They are kept only for a trial. */
Bytes schedule_choices(void);
uint64_t schedule_ticks(void);
uint64_t schedule_point_count(void);
/* The threads that could be chosen now, in order. NULL gives the first, and follows the last. */
Thread *next_candidate(const Thread *previous);

/* start.c */

/* For a thread in the frame of Thread.start0. Starts the schedule if this is the time. */
void schedule_start_if_due(Thread *thread);
/* Whether the thread that was created last belongs to a build tool. */
bool is_starting_tool_thread(void);

/* strategies.c makes the choices of a plan that is not listed. */

typedef enum Occasion {
    OCCASION_ACTION, /* the thread could go on */
    OCCASION_SPIN,   /* it could, but it yields, or waits in a loop */
    OCCASION_WAIT,   /* it cannot */
} Occasion;

void strategy_start(const PlanSettings *settings);
void strategy_welcome(Runner *runner);
/* Has the thread run before all others. */
void strategy_favour(Runner *runner);
/* NULL if there is no candidate. */
Thread *strategy_choose(Thread *thread, Runner *runner, Occasion occasion);
uint32_t strategy_choose_among(uint32_t count);
bool strategy_wants_delay(Occasion occasion);
/* A waiting thread that is to wake for no reason, or NULL. */
Thread *strategy_choose_spurious(Occasion occasion);
uint64_t mix_bits(uint64_t bits);

/* clock.c */

int64_t clock_monotonic_time(void);
int64_t clock_wall_time(void);
void clock_set_timer(Thread *thread, int64_t nanoseconds);
/* Wakes the threads whose timers have run out. */
void clock_ring_due_timers(void);
void clock_advance(int64_t nanoseconds);
/* For when no thread can run: moves on to the first timer. False if there is none. */
bool clock_jump(void);
/* Does that while threads could run, if the bound on delays allows it. Gives the thread that woke,
 * or NULL. */
Thread *clock_delay(void);
/* A thread waits in a loop, so time may as well pass faster. */
void clock_hasten(void);
/* Lets the first timer run in real time, until clock_note_wake, because the outside may act. */
void clock_wait_for_outside(void);
void clock_note_wake(const Thread *thread, bool has_timed_out);

/* standstill.c notices a run that cannot go on. */

void standstill_create(void);
/* Follows each decision of a thread that waits. If no thread can run, this lets time pass. */
void standstill_check(Thread *thread);
/* At the end of each slice. */
void standstill_check_progress(void);
/* Appends a report of the cycles of locks that no time-out will break. False if there are none. */
bool append_deadlocks(Buffer *text);

#endif
