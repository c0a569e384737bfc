/* Mounts and unmounts virtual threads, and lists those that are unmounted. */
#include "green.h"

#include "vitro/base/world.h"
#include "vitro/thread/upcalls.h"

/* Three quarters of the world's area for blocks. */
#define MOST_UNMOUNTED_BYTES (3 * GIGABYTE)

typedef struct VirtualThreads {
    Queue unmounted;
    size_t unmounted_bytes;
    size_t jvm_size; /* of every spare stack, so that any thread's frames fit on any carrier */
} VirtualThreads;

static WORLD_STATE(VirtualThreads, virtual_threads);

Thread *thread_next_unmounted(const Thread *previous) {
    if (!previous) return (Thread *)virtual_threads->unmounted.first;
    return (Thread *)green_thread(previous)->links[QUEUE_LIVE].next;
}

Thread *thread_next_of_all(const Thread *previous) {
    if (previous && thread_is_unmounted(previous)) return thread_next_unmounted(previous);
    Thread *next = thread_next(previous);
    return next ? next : thread_next_unmounted(NULL);
}

void thread_set_may_be_young(Thread *thread, bool may_be_young) {
    thread->frames_may_be_young = may_be_young;
    if (!thread_is_unmounted(thread)) return;
    Queue *unmounted = &virtual_threads->unmounted;
    queue_remove(green_thread(thread), QUEUE_LIVE);
    queue_insert(unmounted, may_be_young ? NULL : unmounted->last, green_thread(thread),
                 QUEUE_LIVE);
}

static Area stored_frames(const Thread *thread) {
    char *start = (char *)thread->stack_base;
    return (Area){start, (size_t)(thread->stack_limit - start)};
}

static size_t unmounted_size(const Thread *thread) {
    return sizeof(GreenThread) + stored_frames(thread).size;
}

static void list_as_unmounted(Thread *thread) {
    thread->frames_may_be_young = true;
    queue_insert(&virtual_threads->unmounted, NULL, green_thread(thread), QUEUE_LIVE);
    virtual_threads->unmounted_bytes += unmounted_size(thread);
}

Thread *virtual_thread_create(void) {
    Thread *thread = &green_thread_create()->thread;
    thread->is_virtual = true;
    list_as_unmounted(thread);
    return thread;
}

void virtual_thread_discard(Thread *thread) {
    virtual_threads->unmounted_bytes -= unmounted_size(thread);
    world_free(thread->stack_base);
    green_thread_forget(green_thread(thread));
    world_free(thread);
}

bool virtual_threads_are_too_many(void) {
    return virtual_threads->unmounted_bytes > MOST_UNMOUNTED_BYTES;
}

bool thread_has_spare_stacks(const Thread *carrier) {
    return green_thread(carrier)->spare_stack != NULL;
}

void thread_set_spare_stacks(Thread *carrier, Stack *stack, size_t jvm_size) {
    green_thread(carrier)->spare_stack = stack;
    virtual_threads->jvm_size = jvm_size;
}

/* On HotSpot a carrier and the thread that it carries are one OS thread. So the class library
 * expects them to share this state. */
static void pass_shared_state(Thread *from, Thread *to) {
    to->current_object = from->current_object ? from->current_object : from->object;
    to->scoped_value_cache = from->scoped_value_cache;
    to->jni = from->jni;
    to->has_permit = from->has_permit;
    from->current_object = from->scoped_value_cache = NULL;
    from->jni = NULL;
}

/* The thread does not wait for its turn, since to the program the same one merely goes on. */
static void wake_in_place_of(const Thread *running, Thread *thread) {
    thread_wake(thread);
    queue_remove(green_thread(thread), QUEUE_RUN);
    queue_insert(green_thread(running)->links[QUEUE_RUN].queue, green_thread(running),
                 green_thread(thread), QUEUE_RUN);
}

Area virtual_thread_mount(Thread *carrier, Thread *thread, ThreadBody body, void *argument) {
    GreenThread *green = green_thread(thread);
    Area frames = stored_frames(thread);
    virtual_threads->unmounted_bytes -= unmounted_size(thread);
    queue_remove(green, QUEUE_LIVE);
    green->body = (Task){body, argument};
    green->has_asked_for_carrier = false;
    green_thread_place(green, green_thread(carrier)->spare_stack, virtual_threads->jvm_size);
    thread->carrier = carrier;
    thread->is_timed = false;
    carrier->mounted = thread;
    pass_shared_state(carrier, thread);
    return frames;
}

void virtual_thread_carry(Thread *carrier) {
    wake_in_place_of(carrier, carrier->mounted);
    while (carrier->mounted)
        thread_block(carrier, THREAD_IN_NATIVE, -1);
}

void virtual_thread_release_carrier(Thread *thread) {
    Thread *carrier = thread->carrier;
    pass_shared_state(thread, carrier);
    thread->carrier = carrier->mounted = NULL;
    wake_in_place_of(thread, carrier);
}

void virtual_thread_prepare_unmount(Thread *thread) {
    scheduler_heed_alarm(thread);
}

void virtual_thread_unmount(Thread *thread, Area frames, ThreadState state) {
    thread->held = NULL;
    thread->stack_base = (Slot *)frames.start;
    thread->stack_limit = frames.start + frames.size;
    virtual_thread_release_carrier(thread);
    queue_remove(green_thread(thread), QUEUE_LIVE);
    list_as_unmounted(thread);
    thread_block(thread, state, -1);
    fatal("an unmounted thread has run");
}

void virtual_thread_wake(Thread *thread) {
    GreenThread *green = green_thread(thread);
    if (thread->state != THREAD_BLOCKED || green->has_asked_for_carrier) return;
    green->has_asked_for_carrier = true;
    java_thread_ask_for_carrier(thread);
}
