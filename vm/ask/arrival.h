/* Replays to the moment that the user names: by its number, or as `failure` or `end`. */
#ifndef VITRO_ASK_ARRIVAL_H
#define VITRO_ASK_ARRIVAL_H

#include "replay.h"

typedef struct Arrival {
    uint64_t name;
    Thread *thread; /* the one that runs there; it is wrong once the replay has moved */
    Progress progress;
} Arrival;

/* Goes to the moment and calls `answer` there, with every frame exact. That must not replay if the
 * moment is the end of the recording. Refuses a moment that the run does not have. */
void arrive_at(const char *moment, void (*answer)(Arrival arrival));
/* Whether the latest arrival is at the end of the recording. */
bool arrival_is_final(void);

/* failure.c. Replays to the first failure, and gives the moment of the latest bytecode that the
 * program's own innermost frame began before the exception was thrown. It does not return if there
 * is no such failure. */
uint64_t find_failure(void);

#endif
