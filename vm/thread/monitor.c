/* Contended monitors, and Object.wait. An object has a Monitor only while HEADER_AWAITED is set.
 *
 * An entrant is a thread that waits to enter. Releasing a monitor wakes the first entrant, but does
 * not make it the owner: the running thread may take the monitor again meanwhile. That saves a
 * thread switch at every entry into a busy monitor. */
#include "vitro/thread/monitor.h"

#include "green.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/thread/policy.h"

enum { FIRST_LOCK_CAPACITY = 8 };

typedef struct Monitor {
    Queue entrants;
    /* Virtual threads that unmount while they wait. One of each queue is woken, since these may
     * find no carrier for as long as the others wait. */
    Queue unmounting_entrants;
    Queue waiters;
    uint32_t last_known_owner; /* spares a search through every thread for each entrant */
} Monitor;

/* A lock record that a thread gave up for Object.wait, and gets back afterwards. */
typedef struct SuspendedEntry {
    uint32_t index;
    ptrdiff_t frame_offset; /* from the stack's base, since frames may move; -1 for C code */
} SuspendedEntry;

/* By the object's number. */
static WORLD_STATE(Table, monitors);

static void (*observer)(Thread *thread, Object *object, bool is_entry);

void monitors_observe(void (*chosen)(Thread *thread, Object *object, bool is_entry)) {
    observer = chosen;
}

static Monitor *find_monitor(const Object *object) {
    return object->header & HEADER_AWAITED ? table_get(monitors, object_number(object)) : NULL;
}

static Monitor *monitor_of(Object *object) {
    Monitor *monitor = find_monitor(object);
    if (monitor) return monitor;
    monitor = world_allocate(sizeof(Monitor));
    table_put(monitors, object_number(object), monitor);
    object->header |= HEADER_AWAITED;
    return monitor;
}

static void leave_queue(Thread *thread, Object *object) {
    Monitor *monitor = find_monitor(object);
    queue_remove(green_thread(thread), QUEUE_MONITOR);
    if (monitor->entrants.first || monitor->unmounting_entrants.first || monitor->waiters.first)
        return;
    world_free(table_remove(monitors, object_number(object)));
    object->header &= ~(uint64_t)HEADER_AWAITED;
}

/* The thread's latest record of the object, or NULL. */
static LockRecord *find_record(const Thread *thread, const Object *object) {
    if (!(object->header & HEADER_LOCKED)) return NULL;
    for (uint32_t i = thread->lock_count; i > 0; i--) {
        if (thread->locks[i - 1].object == object) return &thread->locks[i - 1];
    }
    return NULL;
}

bool monitor_is_owned_by(const Thread *thread, const Object *object) {
    return find_record(thread, object) != NULL;
}

Thread *monitor_owner(const Object *object) {
    if (!(object->header & HEADER_LOCKED)) return NULL;
    Monitor *monitor = find_monitor(object);
    Thread *thread = monitor ? thread_by_number(monitor->last_known_owner) : NULL;
    if (thread && monitor_is_owned_by(thread, object)) return thread;
    for (thread = thread_next_of_all(NULL); thread; thread = thread_next_of_all(thread)) {
        if (!monitor_is_owned_by(thread, object)) continue;
        if (monitor) monitor->last_known_owner = thread->number;
        return thread;
    }
    return NULL;
}

Object *monitor_awaited_by(const Thread *thread) {
    return thread->awaited;
}

static void insert_record(Thread *thread, uint32_t index, LockRecord record) {
    if (thread->lock_count == thread->lock_capacity) {
        uint32_t capacity = thread->lock_capacity ? thread->lock_capacity * 2 : FIRST_LOCK_CAPACITY;
        thread->locks = world_reallocate(thread->locks, capacity * sizeof(LockRecord));
        thread->lock_capacity = capacity;
    }
    for (uint32_t i = thread->lock_count++; i > index; i--) {
        thread->locks[i] = thread->locks[i - 1];
    }
    thread->locks[index] = record;
    record.object->header |= HEADER_LOCKED;
    if (UNLIKELY(observer) && !record.is_recursive) observer(thread, record.object, true);
}

/* Moves the thread that a seeded run chooses to the front of the queue. */
static void let_policy_choose(Queue *queue) {
    uint32_t count = 0;
    for (const GreenThread *thread = queue->first; thread; count++)
        thread = thread->links[QUEUE_MONITOR].next;
    if (count < 2 || !thread_current()) return;
    for (uint32_t i = scheduling_policy->choose_waiter(thread_current(), count); i > 0; i--) {
        GreenThread *passed_over = queue->first;
        queue_remove(passed_over, QUEUE_MONITOR);
        queue_append(queue, passed_over, QUEUE_MONITOR);
    }
}

/* Wakes the first entrant that is not suspended, or else the first. */
static void wake_first(const Queue *entrants, void (*wake)(Thread *thread)) {
    GreenThread *entrant = entrants->first;
    if (!entrant) return;
    while (entrant && green_thread_is_held_back(entrant)) {
        entrant = entrant->links[QUEUE_MONITOR].next;
    }
    wake((Thread *)(entrant ? entrant : entrants->first));
}

/* It wakes none while the monitor is owned. */
static void wake_entrants(const Object *object, void (*wake)(Thread *thread)) {
    const Monitor *monitor = find_monitor(object);
    if (!monitor || (object->header & HEADER_LOCKED)) return;
    wake_first(&monitor->entrants, wake);
    wake_first(&monitor->unmounting_entrants, wake);
}

void monitor_pass_over(Thread *thread) {
    if (thread->awaited) wake_entrants(thread->awaited, thread_wake);
}

static void remove_record(Thread *thread, LockRecord *record) {
    LockRecord removed = *record;
    thread->lock_count--;
    for (; record < &thread->locks[thread->lock_count]; record++) {
        record[0] = record[1];
    }
    if (removed.is_recursive) return;
    removed.object->header &= ~(uint64_t)HEADER_LOCKED;
    if (UNLIKELY(observer)) observer(thread, removed.object, false);
    if (UNLIKELY(scheduling_policy) && find_monitor(removed.object)) {
        let_policy_choose(&find_monitor(removed.object)->entrants);
    }
    wake_entrants(removed.object, thread_wake_for_lock);
}

/* Blocks an entrant until the monitor is free, takes it off the queue, and returns the object. */
static Object *await_turn(Thread *thread) {
    while (monitor_is_locked(thread->awaited)) {
        thread_block(thread, THREAD_BLOCKED, -1);
    }
    Object *object = thread->awaited;
    thread->awaited = NULL;
    leave_queue(thread, object);
    return object;
}

bool monitor_enter_if_free(Thread *thread, Object *object, Frame *frame) {
    bool is_recursive = monitor_is_owned_by(thread, object);
    if (!is_recursive && (object->header & HEADER_LOCKED)) return false;
    insert_record(thread, thread->lock_count, (LockRecord){object, frame, is_recursive});
    return true;
}

static void join_entrants(Monitor *monitor, GreenThread *thread, bool unmounts) {
    queue_append(unmounts ? &monitor->unmounting_entrants : &monitor->entrants, thread,
                 QUEUE_MONITOR);
}

void monitor_begin_entry(Thread *thread, Object *object, bool unmounts) {
    thread->awaited = object;
    join_entrants(monitor_of(object), green_thread(thread), unmounts);
}

void monitor_finish_entry(Thread *thread, Frame *frame) {
    Object *object = await_turn(thread);
    insert_record(thread, thread->lock_count, (LockRecord){object, frame, false});
}

void monitor_await_entry(Thread *thread, Object *object, Frame *frame) {
    monitor_begin_entry(thread, object, false);
    monitor_finish_entry(thread, frame);
}

bool monitor_exit(Thread *thread, Object *object) {
    LockRecord *record = find_record(thread, object);
    if (record) remove_record(thread, record);
    return record != NULL;
}

/* Releases all of the thread's entries into the monitor, and appends a SuspendedEntry for each, the
 * latest first. */
static void give_up_entries(Thread *thread, const Object *object, Buffer *entries) {
    for (LockRecord *record; (record = find_record(thread, object));) {
        SuspendedEntry entry = {(uint32_t)(record - thread->locks), -1};
        if (record->frame) entry.frame_offset = (char *)record->frame - (char *)thread->stack_base;
        buffer_append(entries, &entry, sizeof entry);
        remove_record(thread, record);
    }
}

static void take_back_entries(Thread *thread, Object *object, Buffer *entries) {
    const SuspendedEntry *latest = (const SuspendedEntry *)entries->data;
    size_t count = entries->length / sizeof(SuspendedEntry);
    for (size_t i = count; i > 0; i--) {
        ptrdiff_t offset = latest[i - 1].frame_offset;
        Frame *frame = offset < 0 ? NULL : (Frame *)((char *)thread->stack_base + offset);
        LockRecord record = {object, frame, i < count};
        insert_record(thread, latest[i - 1].index, record);
    }
    buffer_clear(entries);
}

static void become_entrant(Monitor *monitor, GreenThread *waiter, bool unmounts) {
    queue_remove(waiter, QUEUE_MONITOR);
    join_entrants(monitor, waiter, unmounts);
}

void monitor_begin_wait(Thread *thread, Object *object, Buffer *entries) {
    thread->waited_count++;
    thread->awaited = object;
    queue_append(&monitor_of(object)->waiters, green_thread(thread), QUEUE_MONITOR);
    give_up_entries(thread, object, entries);
}

bool monitor_end_wait(Thread *thread, bool unmounts) {
    GreenThread *green = green_thread(thread);
    Monitor *monitor = monitor_of(thread->awaited);
    const Queue *queue = green->links[QUEUE_MONITOR].queue;
    bool is_notified = queue != &monitor->waiters;
    if (!is_notified) thread->blocked_count += monitor_is_locked(thread->awaited);
    if (!is_notified || (unmounts && queue == &monitor->entrants)) {
        become_entrant(monitor, green, unmounts);
    }
    return is_notified;
}

void monitor_reenter(Thread *thread, Buffer *entries) {
    take_back_entries(thread, await_turn(thread), entries);
}

WaitResult monitor_await_notification(Thread *thread, Object *object, int64_t nanoseconds) {
    Buffer entries = {0};
    monitor_begin_wait(thread, object, &entries);
    bool timed_out = !thread_block(thread, THREAD_WAITING, nanoseconds);
    bool is_notified = monitor_end_wait(thread, false);
    monitor_reenter(thread, &entries);
    if (is_notified) return WAIT_NOTIFIED;
    return timed_out ? WAIT_TIMED_OUT : WAIT_ROUSED;
}

void monitor_wake_waiters(const Object *object, bool all) {
    Monitor *monitor = find_monitor(object);
    if (UNLIKELY(scheduling_policy) && monitor && !all) let_policy_choose(&monitor->waiters);
    while (monitor && monitor->waiters.first) {
        GreenThread *waiter = monitor->waiters.first;
        become_entrant(monitor, waiter, thread_is_unmounted(&waiter->thread));
        waiter->thread.blocked_count++;
        thread_set_state(&waiter->thread, THREAD_BLOCKED);
        if (!all) return;
    }
}
