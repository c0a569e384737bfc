/* Threads' timers, in a binary heap ordered by deadline. libuv's timers count whole milliseconds,
 * which is too coarse, so a timerfd wakes the loop instead. */
#include "inputs.h"
#include "system.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/thread.h"
#include "vitro/thread/upcalls.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

typedef struct Timer {
    int64_t deadline;
    uint32_t thread_number;
    uint32_t index; /* in the heap */
} Timer;

static List heap = {.outside = true};
static Table timers_by_thread = {.outside = true};

static int alarm_fd = -1;
static int64_t alarm_deadline; /* 0 while the alarm is not set */
static uv_poll_t alarm_poll;

static Timer *timer_at(uint32_t index) {
    return heap.items[index];
}

static void place(Timer *timer, uint32_t index) {
    heap.items[index] = timer;
    timer->index = index;
}

/* Puts the timer in the vacant place at `index`, and sifts it up or down to restore the heap's
 * order. */
static void settle(Timer *timer, uint32_t index) {
    while (index > 0 && timer_at((index - 1) / 2)->deadline > timer->deadline) {
        place(timer_at((index - 1) / 2), index);
        index = (index - 1) / 2;
    }
    for (uint32_t child = 2 * index + 1; child < heap.count; child = 2 * index + 1) {
        bool has_sibling = child + 1 < heap.count;
        if (has_sibling && timer_at(child + 1)->deadline < timer_at(child)->deadline) child++;
        if (timer_at(child)->deadline >= timer->deadline) break;
        place(timer_at(child), index);
        index = child;
    }
    place(timer, index);
}

static void remove_timer(uint32_t thread_number) {
    Timer *timer = table_remove(&timers_by_thread, thread_number);
    if (!timer) return;
    Timer *last = timer_at(--heap.count);
    if (last != timer) settle(last, timer->index);
    free(timer);
}

static void start_timer(Thread *thread, int64_t nanoseconds) {
    if (journal_mode == JOURNAL_SCRATCH) inputs_add_scratch_timer(thread->number);
    if (!journal_is_live()) return;
    remove_timer(thread->number);
    Timer *timer = malloc(sizeof *timer);
    if (!timer) fatal("no memory is left for a timer");
    timer->thread_number = thread->number;
    if (__builtin_add_overflow(clock_read(CLOCK_MONOTONIC), nanoseconds, &timer->deadline)) {
        timer->deadline = INT64_MAX;
    }
    table_put(&timers_by_thread, thread->number, timer);
    list_add(&heap, timer);
    settle(timer, heap.count - 1);
}

void outside_set_timer(Thread *thread, int64_t nanoseconds) {
    if (nanoseconds >= 0) {
        start_timer(thread, nanoseconds);
    } else if (journal_is_live()) {
        remove_timer(thread->number);
    }
}

bool timers_take_due(uint32_t *thread_number) {
    if (heap.count == 0 || timer_at(0)->deadline > clock_read(CLOCK_MONOTONIC)) return false;
    *thread_number = timer_at(0)->thread_number;
    remove_timer(*thread_number);
    return true;
}

static void on_alarm(uv_poll_t *poll, int status, int events) {
    (void)poll, (void)status, (void)events;
    uint64_t expirations;
    if (read(alarm_fd, &expirations, sizeof expirations) > 0) alarm_deadline = 0;
}

void timers_create(void) {
    alarm_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    if (alarm_fd < 0) fatal("cannot create a timer: %s", strerror(errno));
    uv_poll_init(loop_handle(), &alarm_poll, alarm_fd);
    uv_poll_start(&alarm_poll, UV_READABLE, on_alarm);
}

void timers_set_alarm(void) {
    /* A timer that cannot be delivered now would wake the loop over and over. */
    if (heap.count == 0 || !journal_is_live() || !loop_is_between_slices()) return;
    int64_t deadline = timer_at(0)->deadline;
    /* An earlier alarm is left set: waking once in vain is cheaper than moving it each time. */
    if (alarm_deadline && alarm_deadline <= deadline) return;
    alarm_deadline = deadline;
    struct itimerspec setting = {
        .it_value = {deadline / NANOSECONDS_PER_SECOND, deadline % NANOSECONDS_PER_SECOND}};
    timerfd_settime(alarm_fd, TFD_TIMER_ABSTIME, &setting, NULL);
}
