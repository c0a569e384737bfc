#include "vitro/outside/ending.h"

#include "recording.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/recorder.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Progress {
    bool has_ended;
    Ending ending;
} Progress;

static WORLD_STATE(Progress, progress);

/* What the file says of the crash, once the replay has read that far. */
static struct {
    uint32_t thread;
    Buffer cause;
} crash = {.cause.outside = true};

static __thread uint32_t served_thread;

static Bytes text_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

/* ---- Recording a crash ---- */

void recorder_attribute_crashes(uint32_t thread_number) {
    served_thread = thread_number;
}

uint32_t crashed_thread(bool is_on_loop) {
    const Thread *running = is_on_loop ? thread_current() : NULL;
    return running ? running->number : served_thread;
}

void crash_record(uint32_t thread_number) {
    if (journal_mode != JOURNAL_RECORDING) return;
    const char *cause = fatal_cause() ? fatal_cause() : strsignal(SIGABRT);
    journal_begin(ENTRY_CRASH);
    journal_put_number(scheduler_ticks());
    journal_put_number(thread_number);
    journal_put_bytes(text_bytes(cause));
    recorder_add_mark(&(Mark){.kind = MARK_CRASH, .thread = thread_number, .message = cause});
}

/* ---- Replaying up to the ending ---- */

void replay_note_crash(uint32_t thread_number, Bytes cause) {
    crash.thread = thread_number;
    crash.cause.length = 0;
    /* The text is from the file and goes to a terminal. */
    for (size_t i = 0; i < cause.length; i++) {
        bool is_printable = cause.data[i] >= ' ' && cause.data[i] <= '~';
        buffer_append(&crash.cause, is_printable ? (const char *)&cause.data[i] : "?", 1);
    }
}

bool replay_has_met_crash(void) {
    return crash.cause.length > 0;
}

const Ending *replay_ending(void) {
    return progress->has_ended ? &progress->ending : NULL;
}

void replay_describe_ending(Buffer *text) {
    if (replay_has_met_crash()) {
        buffer_format(text, "the recorded run crashed here, at tick %" PRIu64 ": %s",
                      scheduler_ticks(), crash.cause.data);
    } else {
        buffer_format(text, "the recording was cut short, and ends here, at tick %" PRIu64,
                      scheduler_ticks());
    }
}

static void report(void) {
    Buffer text = {.outside = true};
    replay_describe_ending(&text);
    dprintf(STDERR_FILENO, "vitro: %s\n", text.data);
    buffer_clear(&text);
}

void replay_exit_at_ending(void) {
    report();
    if (crash.thread) fatal_print_java_frames(crash.thread);
    exit(replay_has_met_crash() ? CRASHED_STATUS : EXIT_FAILURE);
}

static void come_to_ending(const Thread *running) {
    if (!options.jdwp) replay_exit_at_ending();
    bool is_crash = replay_has_met_crash();
    uint32_t thread = is_crash || !running ? crash.thread : running->number;
    *progress = (Progress){true, {is_crash, running != NULL, thread}};
}

void replay_reach_end(void) {
    come_to_ending(NULL);
}

/* Format 1 has only this status to tell of a crash in a native library. */
void replay_reach_exit(int status) {
    if (status != CRASHED_STATUS || !options.jdwp) exit(status);
    replay_note_crash(0, text_bytes(strsignal(SIGABRT)));
    come_to_ending(NULL);
}

void replay_run_out(void) {
    if (!options.replay_file) journal_diverged("it runs past the end of the journal");
    Thread *running = thread_current();
    if (!running) replay_exit_at_ending();
    come_to_ending(running);
    for (;;) {
        thread_return_to_loop(running);
    }
}

void replay_crash(const char *cause) {
    replay_note_crash(crashed_thread(true), text_bytes(cause));
    replay_run_out();
}
