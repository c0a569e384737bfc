/* A snapshot is a copy of the used part of the world. Snapshots share the pages that are the same
 * in both, and the world's writes are tracked. So taking or restoring one costs time and memory in
 * proportion to what was written since the last. For the loop only. */
#ifndef VITRO_SNAPSHOT_H
#define VITRO_SNAPSHOT_H

#include "vitro/base/types.h"

typedef struct Snapshot Snapshot;

/* Shares pages with the one last taken or restored, and with `similar`, which may be NULL. */
Snapshot *snapshot_take(const Snapshot *similar);
void snapshot_restore(Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
/* The bytes of memory that all snapshots take together. */
size_t snapshots_memory(void);
/* The bytes that this one would take if there were no other. */
size_t snapshot_size(const Snapshot *snapshot);
/* Roughly how many bytes the next snapshot would have to copy for a second time. */
size_t snapshot_rewritten_bytes(void);

#endif
