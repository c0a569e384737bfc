/* Searches backward through a replay for the latest write of one location. Only the code that could
 * write it gets probes, so a search runs at nearly the speed of a plain replay. Checkpoints must
 * have been kept. These are for the loop, and leave the program at some earlier time. */
#ifndef VITRO_ASK_SEARCH_H
#define VITRO_ASK_SEARCH_H

#include "../location.h"

/* So many ticks can be traced in full in a few milliseconds. */
enum { WINDOW_TICKS = 2048 };

/* The program stands at the end of a tick. Returns a tick that is at most WINDOW_TICKS after the
 * location's latest write, or after its object's allocation, and is before any later write. 0 if
 * that is before the first checkpoint. */
uint64_t find_write(Location location);
/* The program stands at that moment. Returns the name of the latest bytecode that the frame began,
 * or 0. */
uint64_t find_position(Location position, const MethodInfo *method, uint64_t moment);

#endif
