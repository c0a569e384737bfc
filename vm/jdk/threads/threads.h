/* What the files about java.lang.Thread share. Only a function that makes an array may collect. */
#ifndef VITRO_JDK_THREADS_H
#define VITRO_JDK_THREADS_H

#include "../support.h"

#define SYNCHRONIZER "java/util/concurrent/locks/AbstractOwnableSynchronizer"

#define THREAD_FIELD(FieldType, object, name)                                                      \
    NAMED_FIELD(FieldType, object, "java/lang/Thread", name)

#define THREAD_HOLDER "java/lang/Thread$FieldHolder"

/* The object that has a platform thread's group, priority, daemon, threadStatus and stackSize: on
 * JDK 17 the Thread itself. NULL for a virtual thread, and until the constructor has made it. */
static inline Object *thread_holder(const Object *object) {
    return jdk_is(JDK_17) ? (Object *)object : THREAD_FIELD(Object *, object, "holder");
}

#define HOLDER_OFFSET(name)                                                                        \
    (jdk_is(JDK_17) ? FIELD_OFFSET("java/lang/Thread", name) : FIELD_OFFSET(THREAD_HOLDER, name))
#define HOLDER_FIELD(FieldType, object, name)                                                      \
    OBJECT_FIELD(FieldType, thread_holder(object), HOLDER_OFFSET(name))

/* Unsafe takes this address, with no base, for the counter from which Thread draws its ids. The
 * counter is part of the world, which memory outside the heap is not. */
enum { NEXT_THREAD_ID_ADDRESS = -(int)sizeof(int64_t) };
int64_t *java_threads_next_id(void);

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
