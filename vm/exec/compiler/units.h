/* The life of compiled code. Which unit an entry point has is in the world. So restoring a
 * checkpoint brings back the code that was right for that world, and forgets what came later.
 * Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_COMPILER_UNITS_H
#define VITRO_EXEC_COMPILER_UNITS_H

#include "profile.h"

/* units.c */

/* Notes that the unit is being made, and what it depends on. */
void unit_await(Unit *unit);
/* False if its entry point no longer wants it. */
bool unit_install(Unit *unit, Bytes machine_code);
void unit_free(Unit *unit);
void entry_discard(EntryPoint *entry);
/* For an entry point whose unit is suspended: lets it run again, or discards it. */
void entry_check(EntryPoint *entry);
/* Whether code may do without this method's frame, by inlining it or by running its intrinsic. */
bool method_may_be_included(Method *method);
bool memory_is_trusted(void);

/* code_space.c */

/* Copies the code to executable memory. NULL if the bound on that has been reached. `overhead` is
 * what else the code keeps allocated. */
Code code_space_add(Bytes machine_code, size_t overhead);
bool code_space_is_full(void);

/* channel.c: the back end's processes, each of which does its jobs in order. */

enum { MOST_WORKERS = 3 };

typedef enum WorkerState { WORKER_IDLE, WORKER_BUSY, WORKER_DONE, WORKER_GONE } WorkerState;

int worker_count(void);
/* Starts the worker, if need be. When a job is done, `reply` has the machine code, or nothing if it
 * has failed. */
WorkerState worker_poll(int index, bool waits, Buffer *reply);
void worker_send(int index, Bytes ir);

/* policy.c */

/* For the handler of an entry point that has no code, and whose heat has reached the threshold.
 * True if slow_compile should run. */
bool policy_note_heat(EntryPoint *entry);
/* Marks the entry point, and has it count from zero. */
void entry_count_anew(EntryPoint *entry);
Resumption slow_compile(Thread *thread, Frame *frame);
void policy_note_surprises(Unit *unit);

extern __attribute__((visibility("hidden"))) uint32_t heat_threshold;

/* ir/unit.c. NULL if the code is beyond the compiler. */
Unit *unit_build(EntryPoint *entry, Effort effort, Buffer *ir);

#endif
