/* The life of a green thread, and the list of those that are alive. */
#include "green.h"

#include "vitro/base/world.h"
#include "vitro/exec/frame.h"
#include "vitro/jni/gate.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/tuning.h"

#include <sanitizer/asan_interface.h>

/* Native code, and the VM itself, may use this much stack below native_stack_limit. */
#define NATIVE_HEADROOM (512 * KILOBYTE)
/* A call through C takes several times as much native stack as JVM stack. Only touched pages cost
 * memory. */
#define NATIVE_BYTES_PER_JVM_BYTE 2
#define SMALLEST_NATIVE_STACK MEGABYTE
#define LARGEST_STACK (16 * GIGABYTE)

typedef struct Threads {
    Queue live;
    Table by_number;
    ThreadCounts counts;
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

static char *jvm_stack_top(const Thread *thread) {
    Frame *frame = thread->frame;
    if (!frame) return (char *)thread->stack_base;
    size_t operands = frame->method ? frame->method->info->max_stack : ARGUMENT_SLOT_LIMIT;
    return (char *)(frame_operands(frame) + operands + 1);
}

void threads_visit_used_stacks(AreaVisitor visit, void *context) {
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        char *bottom = green_thread(thread)->coroutine.stack_pointer;
        visit((Area){bottom, (size_t)(jvm_stack_top(thread) - bottom)}, context);
    }
}

static _Noreturn void end_thread(GreenThread *green) {
    Thread *thread = &green->thread;
    scheduler_heed_alarm(thread);
    thread->state = THREAD_TERMINATED;
    gate_forget_thread(thread);
    queue_remove(green, QUEUE_LIVE);
    table_remove(&threads->by_number, thread->number);
    threads->counts.live--;
    world_free(thread->locks);
    stack_release(green->stack);
    scheduler_finish(green);
}

static void run_thread(void) {
    GreenThread *green = green_thread(thread_current());
    thread_stand_while_suspended(&green->thread);
    green->body.run(&green->thread, green->body.argument);
    end_thread(green);
}

/* Whether the allocation succeeds depends on the machine and on this release's sizes, so the
 * outcome is journaled. */
static Stack *allocate_stack_as_recorded(size_t size) {
    Stack *stack = stack_allocate(size);
    bool had_room = outside_known_number(stack != NULL);
    if (had_room && !stack) journal_diverged("there is no room for a thread's stack");
    if (!had_room && stack) stack_release(stack);
    return had_room ? stack : NULL;
}

static GreenThread *new_thread(size_t stack_size) {
    /* A scratch copy of the past must not place guard pages, which would outlast it. */
    if (stack_size > LARGEST_STACK || journal_mode == JOURNAL_SCRATCH) return NULL;
    stack_size = tuning_stack_size(stack_size);
    size_t native_size = larger_size(stack_size * NATIVE_BYTES_PER_JVM_BYTE, SMALLEST_NATIVE_STACK);
    /* The two stacks meet within a page, so a thread with few frames touches only that page. */
    native_size = align_up(native_size, PAGE_MULTIPLE) + NATIVE_HEADROOM - KILOBYTE;
    Stack *stack = allocate_stack_as_recorded(native_size + stack_size + STACK_RESERVE);
    if (!stack) return NULL;

    GreenThread *green = world_allocate(sizeof(GreenThread));
    Area native_stack = {stack->area.start, native_size};
    /* The stack's previous thread never returned from its functions, so ASan still has their frames
     * poisoned. */
    ASAN_UNPOISON_MEMORY_REGION(native_stack.start + native_size - PAGE_MULTIPLE, PAGE_MULTIPLE);
    coroutine_prepare(&green->coroutine, native_stack, run_thread);
    green->stack = stack;
    green->thread.native_stack_limit = native_stack.start + NATIVE_HEADROOM;
    green->thread.stack_base = (Slot *)(native_stack.start + native_size);
    green->thread.stack_limit = (char *)green->thread.stack_base + stack_size;
    return green;
}

Thread *thread_create(size_t stack_size, void (*body)(Thread *thread, void *argument),
                      void *argument) {
    GreenThread *green = new_thread(stack_size ? stack_size : options.stack_size);
    if (!green) return NULL;
    Thread *thread = &green->thread;
    green->body = (Task){body, argument};
    thread->number = ++threads->counts.started;
    if (++threads->counts.live > threads->counts.peak) scheduler_reset_peak();
    queue_append(&threads->live, green, QUEUE_LIVE);
    table_put(&threads->by_number, thread->number, thread);
    thread_wake(thread);
    return thread;
}
