/* The life of a green thread, and the list of those that are alive. */
#include "green.h"

#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/thread/upcalls.h"

#include <sanitizer/asan_interface.h>

/* Native code, and the VM itself, may use this much stack below native_stack_limit. */
#define NATIVE_HEADROOM (512 * KILOBYTE)
/* A call through C takes several times as much native stack as JVM stack. Only touched pages cost
 * memory. */
#define NATIVE_BYTES_PER_JVM_BYTE 2
#define SMALLEST_NATIVE_STACK MEGABYTE

typedef struct Threads {
    Queue live;
    Table by_number;
    uint32_t last_number;
    ThreadCounts counts; /* of platform threads */
} Threads;

static WORLD_STATE(Threads, threads);

Thread *thread_next(const Thread *previous) {
    if (!previous) return (Thread *)threads->live.first;
    return (Thread *)green_thread(previous)->links[QUEUE_LIVE].next;
}

Thread *thread_by_number(uint32_t number) {
    return table_get(&threads->by_number, number);
}

ThreadCounts scheduler_thread_counts(void) {
    return threads->counts;
}

void scheduler_reset_peak(void) {
    threads->counts.peak = threads->counts.live;
}

char *thread_native_stack_pointer(const Thread *thread) {
    return green_thread(thread)->coroutine.stack_pointer;
}

void green_thread_forget(GreenThread *green) {
    queue_remove(green, QUEUE_LIVE);
    table_remove(&threads->by_number, green->thread.number);
    world_free(green->thread.locks);
}

static void end_platform_thread(GreenThread *green) {
    gate_forget_thread(&green->thread);
    threads->counts.live--;
    if (green->spare_stack) stack_release(green->spare_stack);
    stack_release(green->stack);
}

static _Noreturn void end_thread(GreenThread *green) {
    Thread *thread = &green->thread;
    scheduler_heed_alarm(thread);
    thread->state = THREAD_TERMINATED;
    green_thread_forget(green);
    if (thread->is_virtual) {
        virtual_thread_release_carrier(thread);
    } else {
        end_platform_thread(green);
    }
    scheduler_finish(green);
}

static void run_thread(void) {
    GreenThread *green = green_thread(thread_current());
    thread_stand_while_suspended(&green->thread);
    green->body.run(&green->thread, green->body.argument);
    end_thread(green);
}

static size_t native_stack_size(size_t jvm_size) {
    size_t size = larger_size(jvm_size * NATIVE_BYTES_PER_JVM_BYTE, SMALLEST_NATIVE_STACK);
    /* The two stacks meet within a page, so a thread with few frames touches only that page. */
    return align_up(size, PAGE_MULTIPLE) + NATIVE_HEADROOM - KILOBYTE;
}

Stack *thread_allocate_stacks(size_t jvm_size) {
    return stack_allocate(native_stack_size(jvm_size) + jvm_size + STACK_RESERVE);
}

GreenThread *green_thread_create(void) {
    GreenThread *green = world_allocate(sizeof(GreenThread));
    green->thread.number = ++threads->last_number;
    table_put(&threads->by_number, green->thread.number, green);
    return green;
}

void green_thread_place(GreenThread *green, const Stack *stack, size_t jvm_size) {
    size_t native_size = native_stack_size(jvm_size);
    Area native_stack = {stack->area.start, native_size};
    /* The stack's previous thread never returned from its functions, so ASan still has their frames
     * poisoned. */
    ASAN_UNPOISON_MEMORY_REGION(native_stack.start + native_size - PAGE_MULTIPLE, PAGE_MULTIPLE);
    coroutine_prepare(&green->coroutine, native_stack, run_thread);
    green->thread.native_stack_limit = native_stack.start + NATIVE_HEADROOM;
    green->thread.stack_base = (Slot *)(native_stack.start + native_size);
    green->thread.stack_limit = (char *)green->thread.stack_base + jvm_size;
    queue_append(&threads->live, green, QUEUE_LIVE);
}

Thread *thread_start(Stack *stack, size_t jvm_size, ThreadBody body, void *argument) {
    GreenThread *green = green_thread_create();
    green->stack = stack;
    green->body = (Task){body, argument};
    green_thread_place(green, stack, jvm_size);
    threads->counts.started++;
    if (++threads->counts.live > threads->counts.peak) scheduler_reset_peak();
    thread_wake(&green->thread);
    return &green->thread;
}
