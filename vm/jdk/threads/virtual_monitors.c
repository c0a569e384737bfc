/* Since JDK 24, a virtual thread that waits at a monitor frees its carrier. The VM tells the class
 * library why it has unmounted, through VirtualThread.state. The library times the wait. When the
 * monitor is free, the VM hands the thread to the library's "unblocker", which schedules it. */
#include "virtual_threads.h"

#include "vitro/jdk/java_thread.h"

typedef struct Unblocker {
    Thread *waiting; /* NULL while it is busy */
    List threads;    /* the numbers of those that it is to schedule */
} Unblocker;

static WORLD_STATE(Unblocker, unblocker);

static void publish_unmount(const Thread *thread) {
    int32_t *state = &VIRTUAL_FIELD(int32_t, thread->object, "state");
    if (thread->state == THREAD_BLOCKED) {
        *state = VIRTUAL_BLOCKING;
    } else {
        bool is_timed = VIRTUAL_FIELD(int64_t, thread->object, "timeout") > 0;
        *state = is_timed ? VIRTUAL_TIMED_WAITING : VIRTUAL_WAITING;
    }
}

/* In any other state the library is dealing with the thread, and will look at the flag. */
static void publish_notification(const Thread *thread) {
    int32_t *state = &VIRTUAL_FIELD(int32_t, thread->object, "state");
    VIRTUAL_FIELD(bool, thread->object, "notified") = true;
    if (*state == VIRTUAL_WAIT || *state == VIRTUAL_TIMED_WAIT) *state = VIRTUAL_BLOCKED;
}

void virtual_thread_publish_state(Thread *thread) {
    if (!thread->awaited) return;
    if (thread == thread_current()) {
        publish_unmount(thread);
    } else {
        publish_notification(thread);
    }
}

void java_thread_ask_for_carrier(Thread *thread) {
    list_add(&unblocker->threads, (void *)(uintptr_t)thread->number);
    if (unblocker->waiting) thread_wake(unblocker->waiting);
}

/* Links the threads through VirtualThread.next, the earliest first. */
BUILTIN(take_threads_to_unblock) {
    unblocker->waiting = thread;
    while (unblocker->threads.count == 0)
        thread_block(thread, THREAD_IN_NATIVE, -1);
    unblocker->waiting = NULL;
    Object *first = NULL;
    while (unblocker->threads.count > 0) {
        void *number = unblocker->threads.items[--unblocker->threads.count];
        const Thread *blocked = thread_by_number((uint32_t)(uintptr_t)number);
        if (!blocked || VIRTUAL_FIELD(bool, blocked->object, "onWaitingList")) continue;
        VIRTUAL_FIELD(bool, blocked->object, "onWaitingList") = true;
        SET_REFERENCE(blocked->object, VIRTUAL_THREAD, "next", first);
        first = blocked->object;
    }
    return object_value(first);
}

static const BuiltinRow unblocker_builtins[] = {
    {"takeVirtualThreadListToUnblock", "()L" VIRTUAL_THREAD ";", take_threads_to_unblock, JDK_25},
};
REGISTER_BUILTINS(VIRTUAL_THREAD, unblocker_builtins)

/* What Object.wait keeps while its thread is unmounted. */
typedef struct Wait {
    Buffer entries;
    WaitResult result;
    WaitFinisher finish;
} Wait;

BUILTIN(reenter_monitor) {
    if (monitor_is_locked(thread->awaited)) {
        virtual_thread_yield(thread, THREAD_BLOCKED, reenter_monitor);
    }
    Wait wait = *(Wait *)thread->rest_context;
    world_free(thread->rest_context);
    monitor_reenter(thread, &wait.entries);
    wait.finish(thread, arguments, wait.result);
    return NO_VALUE;
}

BUILTIN(end_wait) {
    Wait *wait = thread->rest_context;
    if (monitor_end_wait(thread, true)) {
        wait->result = WAIT_NOTIFIED;
    } else {
        bool is_interrupted = THREAD_FIELD(bool, thread->object, "interrupted");
        wait->result = is_interrupted ? WAIT_ROUSED : WAIT_TIMED_OUT;
    }
    return reenter_monitor(thread, arguments);
}

void virtual_thread_wait(Thread *thread, Object *object, int64_t milliseconds,
                         WaitFinisher finish) {
    Wait *wait = thread->rest_context = world_allocate(sizeof(Wait));
    wait->finish = finish;
    VIRTUAL_FIELD(bool, thread->object, "notified") = false;
    VIRTUAL_FIELD(int64_t, thread->object, "timeout") = milliseconds;
    monitor_begin_wait(thread, object, &wait->entries);
    virtual_thread_yield(thread, THREAD_WAITING, end_wait);
}
