/* The thread MXBean names threads by Thread.getId. Nothing here collects or switches threads. */
#ifndef VITRO_JDK_THREAD_IDS_H
#define VITRO_JDK_THREAD_IDS_H

#include "vitro/table.h"

/* From the ids of the live threads to their Thread.numbers. The caller clears it. */
Table thread_ids_collect(void);
/* NULL if there is no such thread, or it has ended since. */
Thread *thread_ids_find(const Table *ids, int64_t id);

#endif
