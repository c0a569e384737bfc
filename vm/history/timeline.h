/* The checkpoints, in the order of their moments, no two of which are equal. They are thinned, so
 * that their spacing grows with their distance from the present and from where the program stands.
 * Adding one may free others. */
#ifndef VITRO_TIMELINE_H
#define VITRO_TIMELINE_H

#include "snapshot.h"
#include "vitro/history/history.h"

typedef struct Checkpoint {
    Moment moment;
    uint64_t journal_position;
    Snapshot *snapshot;
    bool starts_era; /* no replay leads to it */
} Checkpoint;

/* Of the world as it is. It replaces one of the same moment if it starts an era. */
void timeline_add(Moment now, bool starts_era);
void timeline_drop_last(void);
/* Whether the journal since the last checkpoint has used up the room that was left for it. */
bool timeline_is_overfull(void);

/* Each gives NULL if there is none. */
const Checkpoint *timeline_first(void);
const Checkpoint *timeline_last(void);
const Checkpoint *timeline_at(Moment moment);
const Checkpoint *timeline_before(Moment moment);
const Checkpoint *timeline_era_after(Moment moment);

#endif
