/* The debugger's side of moving in time. */
#ifndef VM_DEBUG_REVERSE_SEARCH_H
#define VM_DEBUG_REVERSE_SEARCH_H

#include "internal.h"
#include "vitro/history/history.h"

/* reverse_search.c */

void reverse_search_start(const Listener *chosen);
/* Tells the listener of the event, if it is news to the debugger. */
void reverse_search_report(Event *event);
/* For a search: the debugger would stop at that moment, unless it notes another afterwards. */
void reverse_search_note_stop(Moment stop);
/* The next class that the debugger may have been told of, in the past; NULL gives the first. */
const ClassRecord *reverse_search_next_class(const ClassRecord *previous);

/* read_only.c */

/* Decides about a change where history is read-only. True if it is to be made, in a scratch copy;
 * else `answer` gets what the debugger is told. */
bool read_only_admits(const Change *change, DebugError *answer);
/* Makes the changes that had to wait for the present. */
void read_only_catch_up(void);

/* step_back.c */

/* Adds an observer. It must come before the debugger's own, which moves a step on to the caller
 * when it sees a return. */
void steps_observe_searches(void);
/* These two serve the TravelHooks of the same names. */
Moment steps_begin_search(uint32_t turning_thread);
void steps_begin_window(void);
/* For a search that meets a breakpoint. Going forward, the user would have begun a new step there.
 */
void steps_pass_breakpoint(Thread *thread);
/* Whether a step into must search all its windows again as one. In the middle of a line, it cannot
 * tell where the line began unless it has seen what went before. */
bool steps_may_have_missed_stop(void);
void steps_enter_new_world(void);
/* Each step forgets where it was bound, and begins again where its thread stands. */
void steps_start_afresh(void);
/* The thread of the step that was requested last; NULL if there is none. */
Thread *steps_newest_thread(void);

/* versions.c */

bool method_is_superseded(const Method *method);

/* ids.c */

/* Objects may have come to exist that were shared at a later time. */
void ids_note_time_moved(void);
void ids_enter_new_world(void);

#endif
