/* Keeps the journal in blocks of a useful size, and with -XX:Record streams them to the file. */
#include "recording.h"

#include "../inputs.h"
#include "../system.h"
#include "journal_blocks.h"
#include "landmarks.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/recorder.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    USUAL_BLOCK = 256 * 1024,
    FLUSH_MILLISECONDS = 250, /* the most that kill -9 loses */
    EXIT_PATIENCE_SECONDS = 2,
};

static Buffer file_name = {.outside = true};
static int output = -1;
static pid_t recorded_process;
static uint32_t blocks_written;
static uint64_t progress_tick; /* of the latest INPUT_PROGRESS */
static uv_timer_t flush_timer;
static sem_t is_finished;

static void close_output(void) {
    if (output >= 0) close(output);
    output = -1;
}

/* False, with errno set, if the file does not take it. */
static bool write_block(BlockKind kind, Bytes contents) {
    static Buffer stored = {.outside = true};
    stored.length = 0;
    if (kind == BLOCK_PREAMBLE) recording_append_signature(&stored, RECORDING_VERSION);
    recording_append_block(&stored, blocks_written++, kind, contents);
    return write_fully(output, buffer_bytes(&stored));
}

static void store(BlockKind kind, Bytes contents) {
    for (size_t done = 0; output >= 0 && done < contents.length; done += LARGEST_BLOCK) {
        size_t size = smaller_size(contents.length - done, LARGEST_BLOCK);
        if (write_block(kind, (Bytes){contents.data + done, size})) continue;
        dprintf(STDERR_FILENO, "vitro: the recording %s ends here, and the program goes on: %s\n",
                file_name.data, strerror(errno));
        close_output();
    }
}

static void store_and_empty(BlockKind kind, Buffer *contents) {
    store(kind, buffer_bytes(contents));
    buffer_clear(contents);
}

/* In this order, a file that is cut short has all that its journal needs, and no mark that a replay
 * cannot reach. */
static void store_journal(Bytes block) {
    store_and_empty(BLOCK_LANDMARKS, landmarks_unstored());
    store_and_empty(BLOCK_RESOURCES, resources_unstored());
    store(BLOCK_JOURNAL, block);
    store_and_empty(BLOCK_MARKS, marks_unstored());
}

/* Puts the process's id for each %p. */
static void name_file(void) {
    const char *rest = options.record_file;
    for (const char *mark; (mark = strstr(rest, "%p")); rest = mark + strlen("%p")) {
        buffer_format(&file_name, "%.*s%d", (int)(mark - rest), rest, (int)getpid());
    }
    buffer_format(&file_name, "%s", rest);
}

/* False, with errno set, if it cannot be had: EWOULDBLOCK if another VM is recording to it. */
static bool open_output(void) {
    const mode_t owner_only = S_IRUSR | S_IWUSR;
    output = open(file_name.data, O_WRONLY | O_CREAT | O_CLOEXEC, owner_only);
    struct stat status;
    if (output < 0 || fstat(output, &status) != 0) return false;
    if (!S_ISREG(status.st_mode)) return true;
    if (flock(output, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    /* A file that was there already would keep its mode. */
    return fchmod(output, owner_only) == 0 && ftruncate(output, 0) == 0;
}

static bool write_preamble(void) {
    Buffer preamble = {.outside = true};
    describe_run(&preamble);
    bool is_written = write_block(BLOCK_PREAMBLE, buffer_bytes(&preamble));
    buffer_clear(&preamble);
    return is_written;
}

/* False if the program is not to run. A child that has inherited the option is. */
static bool start_file(void) {
    name_file();
    if (open_output() && write_preamble()) return true;
    bool is_taken = errno == EWOULDBLOCK;
    dprintf(STDERR_FILENO, "vitro: cannot record to %s: %s\n", file_name.data,
            is_taken
                ? "another VM does, so this one runs unrecorded; %p in the name gives each a file"
                : strerror(errno));
    close_output();
    return is_taken;
}

/* Only the loop may write the journal, so a carrier leaves its last entry to the loop. */
static void finish_on_loop(Input ending) {
    inputs_post(ending);
    sem_timedwait(&is_finished, &(struct timespec){time(NULL) + EXIT_PATIENCE_SECONDS, 0});
}

static void note_crash(void) {
    if (output < 0 || getpid() != recorded_process) return;
    if (loop_turns_elsewhere()) {
        finish_on_loop((Input){.kind = INPUT_CRASH, .number = crashed_thread(false)});
    } else {
        crash_record(crashed_thread(true));
        recorder_finish();
    }
}

/* A crash is what a recording is wanted for, so the journal's last part is saved. */
static void save_before_abort(int number) {
    /* The crash may have left a lock taken. */
    alarm(2 * EXIT_PATIENCE_SECONDS);
    note_crash();
    (void)raise(number);
}

static void watch_for_abort(void) {
    struct sigaction present;
    if (sigaction(SIGABRT, NULL, &present) != 0 || present.sa_handler != SIG_DFL) return;
    struct sigaction action = {.sa_handler = save_before_abort, .sa_flags = SA_RESETHAND};
    sigaction(SIGABRT, &action, NULL);
}

bool recorder_start(void) {
    sem_init(&is_finished, 0, 0);
    recorded_process = getpid();
    marks_start_clock();
    if (options.record_file && !start_file()) return false;
    if (output >= 0) watch_for_abort();
    journal_start_recording(options.record_file ? store_journal : NULL, options.rewind);
    return true;
}

/* A block that ends between slices says so, and can then be replayed to its very end. */
static void end_block(void) {
    if (journal_mode != JOURNAL_RECORDING) return;
    if (loop_is_between_slices() && !thread_current()) {
        inputs_record((Input){.kind = INPUT_PROGRESS, .number = heap_next_number() - 1});
        progress_tick = scheduler_ticks();
    }
    journal_seal();
}

static void on_flush_timer(uv_timer_t *timer) {
    (void)timer;
    if (journal_mode != JOURNAL_RECORDING) return;
    marks_inspect();
    recorder_add_mark(&(Mark){.kind = MARK_PROGRESS});
    end_block();
}

void recorder_follow_slice(void) {
    if (journal_mode != JOURNAL_RECORDING) return;
    bool is_overdue = output >= 0 && scheduler_ticks() - progress_tick >= TICKS_BETWEEN_INPUTS;
    if (journal_unsealed_size() >= USUAL_BLOCK || is_overdue) end_block();
    if (output < 0 || uv_is_active((uv_handle_t *)&flush_timer)) return;
    if (!flush_timer.loop) uv_timer_init(loop_handle(), &flush_timer);
    uv_timer_start(&flush_timer, on_flush_timer, FLUSH_MILLISECONDS, 0);
}

void recorder_abandon_file(void) {
    close_output();
    journal_mode = JOURNAL_OFF;
}

void journal_note_interference(void) {
    if (output < 0) return;
    journal_seal();
    close_output();
    dprintf(STDERR_FILENO, "vitro: the recording %s ends here, where a debugger changes the run\n",
            file_name.data);
}

void recorder_finish(void) {
    /* Foreign code may have forked. */
    if (getpid() != recorded_process) return;
    journal_seal();
    close_output();
    sem_post(&is_finished);
}

void recorder_finish_with_exit(int status) {
    marks_inspect();
    recorder_add_mark(&(Mark){.kind = MARK_EXIT, .status = (uint8_t)status});
    recorder_finish();
}

void recorder_note_exit(int status) {
    if (output < 0 || getpid() != recorded_process) return;
    Input ending = {.kind = INPUT_EXIT, .number = (uint32_t)status};
    if (loop_turns_elsewhere()) {
        finish_on_loop(ending);
    } else {
        inputs_record(ending);
        recorder_finish_with_exit(status);
    }
}
