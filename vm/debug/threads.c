/* Threads, their groups and their monitors, as a debugger sees them. */
#include "internal.h"
#include "vitro/base/release.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/runtime/monitor.h"
#include "vitro/thread/virtual.h"

bool thread_is_shown(const Thread *thread) {
    return thread->object && java_thread_of(thread->object) && java_thread_has_id(thread) &&
           !is_service_thread(thread);
}

Thread *debug_next_thread(const Thread *previous) {
    Thread *thread = thread_next(previous);
    while (thread && (thread->is_virtual || !thread_is_shown(thread)))
        thread = thread_next(thread);
    return thread;
}

Thread *debug_next_of_all_threads(const Thread *previous) {
    Thread *thread = thread_next_of_all(previous);
    while (thread && !thread_is_shown(thread))
        thread = thread_next_of_all(thread);
    return thread;
}

bool debug_is_virtual(const Object *thread_object) {
    return jdk_thread_is_virtual(thread_object);
}

int debug_release(void) {
    return jdk_release();
}

Thread *debug_thread(Object *thread_object) {
    Thread *thread = java_thread_of(thread_object);
    /* A debugger may have written anything into the object. */
    bool is_its_own = thread && thread->object == thread_object;
    return is_its_own && !is_service_thread(thread) ? thread : NULL;
}

Object *debug_thread_object(const Thread *thread) {
    return thread ? thread->object : NULL;
}

uint32_t debug_thread_number(const Thread *thread) {
    return thread->number;
}

ThreadStatus debug_thread_status(Object *thread_object) {
    const Thread *thread = debug_thread(thread_object);
    if (!thread) return jdk_thread_has_started(thread_object) ? STATUS_ZOMBIE : STATUS_NOT_STARTED;
    if (thread->mounted) return STATUS_WAIT;
    if (thread_is_unmounted(thread) && jdk_virtual_thread_is_runnable(thread))
        return STATUS_RUNNING;
    switch (thread->state) {
    case THREAD_BLOCKED: return STATUS_MONITOR;
    case THREAD_WAITING:
    case THREAD_PARKED: return STATUS_WAIT;
    case THREAD_SLEEPING: return STATUS_SLEEPING;
    case THREAD_TERMINATED: return STATUS_ZOMBIE;
    default: return STATUS_RUNNING;
    }
}

Object *debug_thread_name(const Object *thread_object) {
    return jdk_thread_name(thread_object);
}

Object *debug_thread_group(const Object *thread_object) {
    return jdk_thread_group(thread_object);
}

bool debug_is_suspended(const Thread *thread) {
    return thread_is_suspended(thread);
}

Object *debug_top_group(void) {
    Object *group = NULL;
    for (Thread *thread = NULL; !group && (thread = debug_next_thread(thread));) {
        group = jdk_thread_group(thread->object);
    }
    while (group && jdk_group_parent(group))
        group = jdk_group_parent(group);
    return group;
}

Object *debug_group_name(const Object *group) {
    return jdk_group_name(group);
}

Object *debug_group_parent(const Object *group) {
    return jdk_group_parent(group);
}

void debug_subgroups(const Object *group, List *subgroups) {
    jdk_group_children(group, subgroups);
}

/* Lists the monitors of a run of lock records, each only where it is first seen. */
static void list_monitors(const Thread *thread, uint32_t start, uint32_t end, int32_t depth,
                          Table *seen, Buffer *rows) {
    for (const LockRecord *lock = &thread->locks[start]; lock < &thread->locks[end]; lock++) {
        uint64_t id = object_number(lock->object);
        if (lock->object == monitor_awaited_by(thread) || table_get(seen, id)) continue;
        table_put(seen, id, lock->object);
        OwnedMonitor row = {lock->object, lock->frame ? depth : -1};
        buffer_append(rows, &row, sizeof row);
    }
}

void debug_owned_monitors(const Thread *thread, Buffer *rows) {
    Table seen = {.outside = true};
    int32_t depth = 0;
    const Frame *frame = shown_top_frame(thread);
    for (uint32_t end = thread->lock_count; end > 0; depth++) {
        uint32_t start = end;
        for (; start > 0; start--) {
            const Frame *holder = thread->locks[start - 1].frame;
            if (frame && holder && holder != frame) break;
        }
        list_monitors(thread, start, end, depth, &seen, rows);
        end = start;
        if (frame) frame = frame_caller(frame);
    }
    table_clear(&seen);
}

Object *debug_awaited_monitor(const Thread *thread) {
    return monitor_awaited_by(thread);
}

/* Since JDK 23 a monitor does not count while the thread still waits to be notified. */
Object *debug_contended_monitor(const Thread *thread) {
    return thread->state == THREAD_WAITING && jdk_is(JDK_25) ? NULL : monitor_awaited_by(thread);
}

Thread *debug_monitor_owner(const Object *object, int32_t *entry_count) {
    Thread *owner = monitor_owner(object);
    /* Since JDK 23 the protocol tells only of platform threads here. */
    if (owner && owner->is_virtual && jdk_is(JDK_25)) owner = NULL;
    *entry_count = 0;
    for (uint32_t i = 0; owner && i < owner->lock_count; i++) {
        if (owner->locks[i].object == object) ++*entry_count;
    }
    return owner;
}
