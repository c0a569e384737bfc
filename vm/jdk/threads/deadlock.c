/* Finds the threads that wait for one another. */
#include "../support.h"
#include "threads.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/runtime/monitor.h"
#include "vitro/thread/virtual.h"

Object *java_thread_park_blocker(const Thread *thread) {
    if (thread->state != THREAD_PARKED || !thread->object) return NULL;
    return THREAD_FIELD(Object *, thread->object, "parkBlocker");
}

Thread *java_thread_blocker(const Thread *thread, bool with_synchronizers) {
    if (thread->state == THREAD_BLOCKED && thread->awaited) return monitor_owner(thread->awaited);
    Object *blocker = with_synchronizers ? java_thread_park_blocker(thread) : NULL;
    if (!blocker || !is_library_subtype(blocker->class, SYMBOL(SYNCHRONIZER))) return NULL;
    Object *owner = GET_REFERENCE(blocker, SYNCHRONIZER, "exclusiveOwnerThread");
    return owner ? java_thread_of(owner) : NULL;
}

static void add_cycle(List *cycles, Thread *first, bool with_synchronizers) {
    Thread *thread = first;
    do {
        list_add(cycles, thread);
        thread = java_thread_blocker(thread, with_synchronizers);
    } while (thread != first);
    list_add(cycles, NULL);
}

/* A thread waits for at most one other, so a walk that comes back to its own trail is a cycle. */
void java_threads_find_deadlocks(List *cycles, bool with_synchronizers) {
    Table reached_from = {.outside = true};
    for (Thread *start = NULL; (start = thread_next_of_all(start));) {
        if (!java_thread_blocker(start, with_synchronizers)) continue;
        if (table_get(&reached_from, start->number)) continue;
        Thread *thread = start;
        while (thread && !table_get(&reached_from, thread->number)) {
            table_put(&reached_from, thread->number, start);
            thread = java_thread_blocker(thread, with_synchronizers);
        }
        if (thread && table_get(&reached_from, thread->number) == start) {
            add_cycle(cycles, thread, with_synchronizers);
        }
    }
    table_clear(&reached_from);
}
