/* What the files about java.lang.Thread share. Only a function that makes an array may collect. */
#ifndef VITRO_JDK_THREADS_H
#define VITRO_JDK_THREADS_H

#include "../support.h"

#define SYNCHRONIZER "java/util/concurrent/locks/AbstractOwnableSynchronizer"

#define THREAD_FIELD(FieldType, object, name)                                                      \
    NAMED_FIELD(FieldType, object, "java/lang/Thread", name)

/* Makes thread->object alive. */
void java_thread_bind(Thread *thread);

/* By Thread.getId. NULL unless it is alive. */
Thread *java_thread_by_id(int64_t id);
int32_t java_threads_count(bool daemons_only);
/* The Threads that have a live java.lang.Thread, oldest first. The caller clears the list. */
List java_threads_list(void);
/* The java.lang.Thread[] of a list of Threads, in which NULLs do not count. It clears the list. */
Array *java_threads_array(Thread *thread, List *threads);

#endif
