/* Green threads and monitors, with bodies written in C. Each thread writes its letter in a log. */
#include "vitro/base/area.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/monitor.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Buffer log_text = {.outside = true};
static Object lock = {.header = 1 << HEADER_NUMBER_SHIFT};

static void note(const char *letter) {
    buffer_format(&log_text, "%s", letter);
}

static void assert_run_logs(const char *expected) {
    note("");
    while (scheduler_has_runnable()) {
        scheduler_run_slice();
    }
    assert_string_equal(log_text.data, expected);
    buffer_clear(&log_text);
}

static void take_turns(Thread *thread, void *letter) {
    errno = *(uint8_t *)letter;
    note(letter);
    thread_yield(thread);
    note(errno == *(uint8_t *)letter ? letter : "?");
}

static void threads_take_turns_with_their_own_errno(void **state) {
    (void)state;
    thread_create(0, take_turns, "a");
    thread_create(0, take_turns, "b");
    assert_run_logs("abab");
    assert_null(thread_next(NULL));
}

static void a_stack_has_the_size_asked_for(void **state) {
    (void)state;
    Thread *thread = thread_create(123456, take_turns, "a");
    assert_int_equal(thread->stack_limit - (char *)thread->stack_base, 123456);
    thread->stack_limit[STACK_RESERVE - 1] = 1;
    assert_null(thread_create(SIZE_MAX / 2, take_turns, "b"));
    assert_run_logs("aa");
}

static void pause_midway(Thread *thread, void *letter) {
    note(letter);
    scheduler_set_paused(true);
    thread_honour_suspension(thread);
    note(letter);
}

static void run_invocation(Thread *thread, void *letter) {
    note(thread == thread_current() ? letter : "?");
}

static void a_pause_keeps_the_schedule_and_runs_invocations(void **state) {
    (void)state;
    Thread *paused = thread_create(0, pause_midway, "a");
    thread_create(0, take_turns, "b");
    assert_run_logs("a");
    uint64_t ticks = scheduler_ticks();
    thread_send_invocation(paused, run_invocation, "e");
    scheduler_set_paused(false);
    assert_run_logs("eabb");
    assert_int_equal(scheduler_ticks() - ticks, 3); /* two ends and a yield */
}

static void lock_twice(Thread *thread, void *letter) {
    monitor_enter(thread, &lock, NULL);
    monitor_enter(thread, &lock, NULL);
    take_turns(thread, letter);
    monitor_exit(thread, &lock);
    take_turns(thread, letter);
    monitor_exit(thread, &lock);
    if (monitor_exit(thread, &lock)) note("?");
}

static void a_monitor_excludes_others(void **state) {
    (void)state;
    thread_create(0, lock_twice, "a");
    thread_create(0, lock_twice, "b");
    assert_run_logs("aaaabbbb");
    assert_int_equal(lock.header & (HEADER_LOCKED | HEADER_AWAITED), 0);
}

static void suspend_next_after_unlocking(Thread *thread, void *letter) {
    lock_twice(thread, letter);
    thread_set_suspended(thread_next(thread), true);
}

static void a_suspended_entrant_keeps_nobody_out(void **state) {
    (void)state;
    thread_create(0, suspend_next_after_unlocking, "a");
    Thread *suspended = thread_create(0, lock_twice, "b");
    thread_create(0, lock_twice, "c");
    assert_run_logs("aaaacccc");
    thread_set_suspended(suspended, false);
    assert_run_logs("bbbb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_take_turns_with_their_own_errno),
        cmocka_unit_test(a_stack_has_the_size_asked_for),
        cmocka_unit_test(a_pause_keeps_the_schedule_and_runs_invocations),
        cmocka_unit_test(a_monitor_excludes_others),
        cmocka_unit_test(a_suspended_entrant_keeps_nobody_out),
    };
    options.stack_size = MEGABYTE;
    options.slice_ticks = 50000;
    world_create(MEGABYTE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
