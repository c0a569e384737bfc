/* What the files about the memory and collector MXBeans share. A function that takes a Thread may
 * run Java code, collect and throw. */
#ifndef VITRO_JDK_BEANS_H
#define VITRO_JDK_BEANS_H

#include "../support.h"

/* The heap's spaces and its kinds of collection come first, under their own numbers. */
enum { POOL_CLASSES = SPACE_COUNT, POOL_COUNT };
enum { MANAGER_CLASSES = COLLECTION_KINDS, MANAGER_COUNT };

int pool_of(const Object *bean);
int manager_of(const Object *bean);
/* NULL until the program has asked for it. */
Object *pool_bean(int pool);
Object *manager_bean(int manager);

SpaceUsage pool_usage(int pool);
SpaceUsage whole_heap_usage(void);
/* A MemoryUsage with `used` bytes in the capacity of `usage`. NULL, too, if already throwing. */
Object *memory_usage_new(Thread *thread, size_t used, SpaceUsage usage);

/* The VM's uptime in milliseconds, at that reading of the monotonic clock. */
int64_t uptime_at(int64_t time);

/* thresholds.c: brings the pools' sensors up to date after such a collection. */
void thresholds_check(Thread *thread, CollectionKind kind, const SpaceUsage *after);
/* collections.c: from now on, a thread of the VM's own follows up each collection. */
void collections_watch(void);

#endif
