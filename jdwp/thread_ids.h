/* A thread whose death has been reported comes back to life when time runs backward. VS Code's
 * debugger ignores every thread that it has once seen die, so such a thread gets a new id for the
 * debugger's use. Its earlier ids stay valid.
 *
 * The main thread has the id 1, as on HotSpot, since people type `thread 1` into jdb. It trades ids
 * with the first object that was allocated. */
#ifndef JDWP_THREAD_IDS_H
#define JDWP_THREAD_IDS_H

#include "vitro/debug/debug.h"

/* These three take the id of the java.lang.Thread, as debug.h gives it. */
void thread_ids_note_main(uint64_t id);
void thread_ids_note_death(uint64_t id);
void thread_ids_note_start(uint64_t id);
void thread_ids_forget(void);

/* These two convert between any object's id and the one in packets. */
uint64_t id_to_wire(uint64_t id);
uint64_t id_from_wire(uint64_t wire_id);

#endif
