/* What the files of vm/thread/ share. */
#ifndef VITRO_GREEN_H
#define VITRO_GREEN_H

#include "vitro/thread/coroutine.h"
#include "vitro/thread/virtual.h"

typedef struct GreenThread GreenThread;

/* A thread can be in one queue of each kind at a time. */
typedef enum QueueKind { QUEUE_LIVE, QUEUE_RUN, QUEUE_MONITOR, QUEUE_KINDS } QueueKind;

typedef struct Queue {
    GreenThread *first;
    GreenThread *last;
} Queue;

typedef struct QueueLinks {
    Queue *queue; /* NULL while it is in none */
    GreenThread *previous;
    GreenThread *next;
} QueueLinks;

typedef struct Task {
    void (*run)(Thread *thread, void *argument);
    void *argument;
} Task;

/* A thread's native stack grows down from the address at which its JVM stack grows up. So the two
 * share a page table, and the used parts of both are one run of memory. */
struct GreenThread {
    Thread thread;
    Coroutine coroutine;
    QueueLinks links[QUEUE_KINDS];
    Stack *stack;       /* NULL for a virtual thread */
    Stack *spare_stack; /* of a carrier, for the virtual threads that it carries */
    Task body;
    Task invocation;
    uint64_t ticks;           /* those that it ran before its latest turn */
    uint64_t allocated_bytes; /* before its latest turn */
    uint64_t lock_wakes;
    bool is_suspended;
    bool has_timed_out;
    bool has_asked_for_carrier;
};

static inline GreenThread *green_thread(const Thread *thread) {
    return (GreenThread *)thread;
}

static inline void queue_append(Queue *queue, GreenThread *thread, QueueKind kind) {
    thread->links[kind] = (QueueLinks){queue, queue->last, NULL};
    *(queue->last ? &queue->last->links[kind].next : &queue->first) = thread;
    queue->last = thread;
}

/* With NULL for `previous`, the thread becomes the first. */
static inline void queue_insert(Queue *queue, GreenThread *previous, GreenThread *thread,
                                QueueKind kind) {
    GreenThread **link = previous ? &previous->links[kind].next : &queue->first;
    thread->links[kind] = (QueueLinks){queue, previous, *link};
    *(*link ? &(*link)->links[kind].previous : &queue->last) = thread;
    *link = thread;
}

static inline void queue_remove(GreenThread *thread, QueueKind kind) {
    QueueLinks links = thread->links[kind];
    *(links.previous ? &links.previous->links[kind].next : &links.queue->first) = links.next;
    *(links.next ? &links.next->links[kind].previous : &links.queue->last) = links.previous;
    thread->links[kind].queue = NULL;
}

static inline bool green_thread_is_held_back(const GreenThread *thread) {
    return thread->is_suspended || thread->thread.is_suspended_by_program;
}

/* A thread that has a number, but no stacks yet, and is in no queue. */
GreenThread *green_thread_create(void);
/* Makes it live. When it first gets the processor, it starts its body on those stacks. */
void green_thread_place(GreenThread *green, const Stack *stack, size_t jvm_size);
/* Frees its number and its lock records, but not the thread itself. */
void green_thread_forget(GreenThread *green);

/* For a mounted thread that unmounts or ends: its carrier is the next to run. */
void virtual_thread_release_carrier(Thread *thread);
/* Stands in for thread_wake while the thread is unmounted. */
void virtual_thread_wake(Thread *thread);

/* Called when the scheduler skips a runnable thread because it is suspended. If that thread was
 * woken to enter a monitor, this wakes the next one that waits to, so that the monitor does not
 * stay unused. */
void monitor_pass_over(Thread *thread);
/* Returns to the loop if the alarm's tick has come. Call it before switching threads, since a
 * switch takes a tick. */
void scheduler_heed_alarm(Thread *thread);
/* Takes the running thread off the processor for good, and then frees it. */
_Noreturn void scheduler_finish(GreenThread *thread);

#endif
