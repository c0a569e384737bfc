/* The timeline holds the checkpoints in the order of their moments, no two of which are equal. Some
 * are dropped as others are added, so that they lie close together near the present and near the
 * program's position, and further apart elsewhere. */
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

/* Takes a checkpoint of the world. One that starts an era replaces any of the same moment. */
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
/* The latest checkpoint of an earlier tick, or else the first of all. */
const Checkpoint *timeline_before_tick(uint64_t tick);

#endif
