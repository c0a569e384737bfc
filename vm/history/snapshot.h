/* Copies of the world's used part. Those taken near each other share the pages that did not change,
 * so each costs a comparison of the world, and memory only for what is new. For the loop only. */
#ifndef VITRO_SNAPSHOT_H
#define VITRO_SNAPSHOT_H

#include "vitro/base/types.h"

typedef struct Snapshot Snapshot;

/* Shares pages with the one last taken or restored, and with `similar`, which may be NULL. */
Snapshot *snapshot_take(const Snapshot *similar);
void snapshot_restore(Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
/* In bytes, of all of them. */
size_t snapshots_memory(void);
/* While writes are followed, only what was written is compared. Follows taking or restoring one,
 * and is not for a time when foreign code runs: see world_watch_writes. */
void snapshots_follow_writes(bool follows);

#endif
