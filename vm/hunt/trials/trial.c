/* Gets this run's plan from `vitro --hunt`, watches for a failure, and sends the result. */
#include "trials.h"

#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/takeover.h"
#include "vitro/runtime/observer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Trial {
    char *socket_path; /* NULL outside a hunt */
    pid_t process;     /* native code may fork too */
    int socket;
    bool has_plan;
    bool is_copy;
    bool is_over;
    Result result;
} Trial;

static Trial trial;

bool trials_are_wanted(void) {
    return trial.socket_path != NULL;
}

bool trial_is_running(void) {
    return trials_are_wanted() && !trial.is_over;
}

bool trial_is_copy(void) {
    return trial.is_copy;
}

/* ---- Talking to the command ---- */

static _Noreturn void lose_command(void) {
    dprintf(STDERR_FILENO, "vitro: the hunt that this JVM belongs to is over\n");
    _exit(EXIT_FAILURE);
}

static void await_plan(MessageKind greeting, Buffer *plan) {
    const char *path = options.record_file ? options.record_file : "";
    trial.socket = socket_at(trial.socket_path, false);
    if (!message_send(trial.socket, greeting, (Bytes){(const uint8_t *)path, strlen(path)})) {
        lose_command();
    }
    MessageKind kind = message_receive(trial.socket, plan);
    if (kind == MESSAGE_FORK) {
        uint32_t count;
        memcpy(&count, plan->data, sizeof count);
        int socket = workers_start(count, trial.socket_path, trial.socket, plan);
        trial.is_copy = socket >= 0;
        if (trial.is_copy) trial.socket = socket;
        kind = trial.is_copy ? MESSAGE_PLAN : message_receive(trial.socket, plan);
        if (!trial.is_copy) workers_stop();
    }
    if (kind != MESSAGE_PLAN) lose_command();
    trial.process = getpid();
    trial.has_plan = true;
}

bool trial_obtain_plan(Buffer *plan) {
    static Buffer received = {.outside = true};
    static Plan settings = {.choices.outside = true};
    if (!trial.has_plan) await_plan(MESSAGE_ARRIVED, &received);
    if (trial.is_over) {
        /* The run failed before it started a thread, and goes on by default. */
        settings.settings.is_listed = true;
        plan_write(plan, &settings);
    } else {
        buffer_append(plan, received.data, received.length);
    }
    return true;
}

static void finish(ResultKind kind) {
    Result *result = &trial.result;
    Buffer bytes = {.outside = true};
    if (!trial.has_plan) await_plan(MESSAGE_THREADLESS, &bytes);
    trial.is_over = true;
    result->kind = kind;
    result->knowledge.ticks = schedule_ticks();
    result->knowledge.point_count = schedule_point_count();
    Bytes choices = schedule_choices();
    if (kind != RESULT_PASSED && choices.data) {
        buffer_append(&result->choices, choices.data, choices.length);
    }
    bytes.length = 0;
    result_write(&bytes, result);
    message_send(trial.socket, MESSAGE_RESULT, buffer_bytes(&bytes));
    buffer_clear(&bytes);
    if (trial.is_copy) _exit(EXIT_SUCCESS);
}

void trial_fail(ResultKind kind, const char *signature, const char *description) {
    if (!trial_is_running()) return;
    buffer_format(&trial.result.signature, "%s", signature);
    buffer_format(&trial.result.description, "%s", description);
    story_tell(&trial.result.story);
    finish(kind);
}

void trial_note_action(Thread *thread, const Action *action, Pending pending) {
    sharing_note(thread->number, pending, trial.result.knowledge.places);
    story_note_action(thread, action, pending);
}

/* ---- Watching for failures ---- */

static void fail_by_exception(const Mark *mark) {
    Buffer signature = {.outside = true};
    Buffer text = {.outside = true};
    const char *exception = mark->exception ? mark->exception : "no exception";
    const char *place = mark->place ? mark->place : "";
    buffer_format(&signature, "%s %s %s", mark->test ? mark->test : "", exception, place);
    if (mark->kind == MARK_TEST_FAILED) {
        buffer_format(&text, "test %s failed: %s", mark->test, exception);
    } else {
        buffer_format(&text, "uncaught exception in \"%s\": %s", mark->thread_name, exception);
    }
    if (mark->message) buffer_format(&text, ": %s", mark->message);
    buffer_format(&text, "\n");
    if (mark->place) buffer_format(&text, "\tat %s\n", place);
    if (mark->cause) buffer_format(&text, "Caused by: %s\n", mark->cause);
    story_note_deed(thread_current(), mark->test ? "reports the failed test" : "dies of it");
    trial_fail(RESULT_FAILED, signature.data, text.data);
    buffer_clear(&signature);
    buffer_clear(&text);
}

static bool is_only_runnable(const Thread *thread) {
    const Thread *first = next_candidate(NULL);
    return first == thread && !next_candidate(first);
}

/* What follows the last test is the framework's report, which takes longer than many a test. */
static void count_ended_test(void) {
    uint64_t count = ++trial.result.knowledge.test_count;
    if (trial.is_copy && count == schedule_settings()->last_test &&
        is_only_runnable(thread_current())) {
        finish(RESULT_PASSED);
    }
}

static void note_outcome(const Mark *mark) {
    if (!trial_is_running()) return;
    if (mark->kind == MARK_UNCAUGHT || mark->kind == MARK_TEST_FAILED) fail_by_exception(mark);
    if (mark->kind == MARK_TEST_PASSED || mark->kind == MARK_TEST_SKIPPED) count_ended_test();
}

static void at_exit(int status, __attribute__((unused)) void *context) {
    if (!trial_is_running() || getpid() != trial.process) return;
    if (status == EXIT_SUCCESS) {
        finish(RESULT_PASSED);
        return;
    }
    char text[sizeof "exit status -2147483648\n"];
    snprintf(text, sizeof text, "exit status %d\n", status);
    trial_fail(RESULT_FAILED, text, text);
}

static bool is_launcher_giving_up(const Thread *thread) {
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        if (is_library_method(frame->method, SYMBOL("sun/launcher/LauncherHelper"),
                              SYMBOL("abort"))) {
            return true;
        }
    }
    return false;
}

/* Daemons may have deadlocked unnoticed. A copy lacks the launcher's first thread, which would call
 * exit after DestroyJavaVM. */
static void vm_dying(Thread *thread) {
    if (!trial_is_running()) return;
    if (is_launcher_giving_up(thread)) finish(RESULT_NO_PROGRAM);
    Buffer report = {.outside = true};
    if (append_deadlocks(&report)) trial_fail(RESULT_FAILED, "deadlock", report.data);
    buffer_clear(&report);
    if (thread->frame) story_note_deed(thread, "exits");
    if (trial.is_copy && !thread->frame) finish(RESULT_PASSED);
}

static void vm_started(__attribute__((unused)) Thread *thread) {
    on_exit(at_exit, NULL);
}

/* JVMs that the program starts are no part of the hunt. */
void trials_create(void) {
    static const Observer observer = {.vm_started = vm_started, .vm_dying = vm_dying};
    const char *path = getenv(HUNT_SOCKET_VARIABLE);
    if (!path || options.replay_file) return;
    trial = (Trial){.socket_path = strdup(path), .process = getpid(), .result = EMPTY_RESULT};
    takeover_forgo();
    unsetenv(HUNT_SOCKET_VARIABLE);
    unsetenv(HUNT_OPTIONS_VARIABLE);
    outcomes_watch(note_outcome);
    observer_add(&observer);
}
