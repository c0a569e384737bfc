/* Starts and ends the runs of a hunt, and talks to their JVMs. */
#include "hunt.h"

#include "../chooser/run_log.h"
#include "vitro/base/files.h"
#include "vitro/options/options.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_POLL_MILLISECONDS = 250,
    /* A JVM that has failed may go on for so long, to print what it has to say. */
    AFTERMATH_SECONDS = 10,
    MOST_OPEN_FOLDERS = 8,
};

static const Hunt *current_hunt;
static pid_t running_group;
static volatile sig_atomic_t received_signal;

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* ---- The folder ---- */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

static void clean_up(void) {
    if (running_group) kill(-running_group, SIGKILL);
    nftw(current_hunt->folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void note_signal(int number) {
    received_signal = number;
}

static void heed_signal(void) {
    if (!received_signal) return;
    report_note("the hunt was stopped after %llu schedules",
                (unsigned long long)current_hunt->tried);
    exit(SIGNALLED_STATUS + received_signal);
}

/* A build's JVMs load Vitro through the chooser, as under `vitro --record`. */
static void route_build(const char *folder) {
    const char *log = join_path(folder, "log");
    close(open(log, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    setenv("JDK_ALTERNATE_VM", join_path(find_library_directory(), CHOOSER_FOLDER), true);
    setenv(FOLDER_VARIABLE, folder, true);
    setenv(LOG_VARIABLE, log, true);
}

/* The path of a socket must be short, so TMPDIR is of use only if it is. */
void runs_prepare(Hunt *hunt) {
    enum { LONGEST_TEMPORARY = 72 };
    const char *temporary = getenv("TMPDIR");
    if (!temporary || *temporary != '/' || strlen(temporary) > LONGEST_TEMPORARY)
        temporary = "/tmp";
    char *folder = join_path(temporary, "vitro-XXXXXX");
    if (!mkdtemp(folder)) err(USAGE_STATUS, "cannot create %s", folder);
    hunt->folder = folder;
    current_hunt = hunt;
    atexit(clean_up);
    const char *path = join_path(folder, "socket");
    hunt->listener = socket_at(path, true);
    hunt->worker_listener = socket_at(format_text("%s" WORKER_SOCKET_SUFFIX, path), true);
    if (hunt->listener < 0 || hunt->worker_listener < 0)
        err(USAGE_STATUS, "cannot create %s", path);
    setenv(HUNT_SOCKET_VARIABLE, path, true);
    setenv(HUNT_OPTIONS_VARIABLE,
           hunt->detects_races ? "-XX:Schedule=0 -XX:+DetectRaces" : "-XX:Schedule=0", true);
    if (hunt->is_build) route_build(folder);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGINT, note_signal);
    signal(SIGTERM, note_signal);
    signal(SIGHUP, note_signal);
}

/* ---- Runs ---- */

/* Every run must read the same input, so only a file will do. */
static void give_input(void) {
    struct stat status;
    bool is_file = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode);
    dup2(open(is_file ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
}

static _Noreturn void become_run(const Hunt *hunt, const char *output_path) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGTTOU, SIG_IGN);
    give_input();
    if (output_path) {
        int output = open(output_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
    }
    if (hunt->is_build) {
        execvp(hunt->command[0], hunt->command);
    } else {
        Words words = {0};
        words_add(&words, "vitro");
        words_add(&words, format_text("-XX:Record=%s/run.rec", hunt->folder));
        for (char **word = hunt->command; *word; word++)
            words_add(&words, *word);
        execv("/proc/self/exe", words.items);
    }
    warn("cannot run %s", hunt->command[0]);
    _exit(USAGE_STATUS);
}

Run run_start(const Hunt *hunt, bool shows_output) {
    Run run = {.output_path = shows_output ? NULL : join_path(hunt->folder, "output")};
    unlink(join_path(hunt->folder, "run.rec"));
    fflush(NULL);
    run.process = fork();
    if (run.process < 0) err(USAGE_STATUS, "cannot run %s", hunt->command[0]);
    if (run.process == 0) become_run(hunt, run.output_path);
    setpgid(run.process, run.process);
    running_group = run.process;
    return run;
}

static bool has_ended(Run *run) {
    if (run->process && waitpid(run->process, &run->status, WNOHANG) != 0) {
        run->process = running_group = 0;
    }
    return !run->process;
}

bool await_any_input(struct pollfd *watched, size_t count, double deadline) {
    for (;;) {
        double left = fmin((deadline - clock_now()) * 1000, LONGEST_POLL_MILLISECONDS);
        int ready = poll(watched, count, left > 0 ? (int)left + 1 : 0);
        heed_signal();
        if (ready > 0) return true;
        if (left <= 0) return false;
        report_progress(current_hunt);
    }
}

bool await_input(int fd, double deadline) {
    return await_any_input(&(struct pollfd){fd, POLLIN, 0}, 1, deadline);
}

static bool accept_jvm(const Hunt *hunt, HuntedJvm *jvm) {
    Buffer path = {.outside = true};
    int socket = accept4(hunt->listener, NULL, NULL, SOCK_CLOEXEC);
    MessageKind kind = message_receive(socket, &path);
    bool is_jvm = kind == MESSAGE_ARRIVED || kind == MESSAGE_THREADLESS;
    if (is_jvm) {
        *jvm = (HuntedJvm){socket, open(path.data, O_RDONLY | O_CLOEXEC), kind != MESSAGE_ARRIVED};
        if (starts_with(path.data, hunt->folder)) unlink(path.data);
    } else {
        close(socket);
    }
    buffer_clear(&path);
    return is_jvm;
}

bool run_await_jvm(const Hunt *hunt, Run *run, double deadline, HuntedJvm *jvm) {
    const double look_seconds = 0.005;
    while (!has_ended(run) && clock_now() < deadline) {
        report_progress(hunt);
        if (await_input(hunt->listener, clock_now() + look_seconds) && accept_jvm(hunt, jvm)) {
            return true;
        }
    }
    return false;
}

/* JVMs that arrive now are not hunted, but a build may need them to finish. */
void run_finish(const Hunt *hunt, Run *run, double deadline) {
    Plan plan = default_plan();
    for (HuntedJvm jvm; run_await_jvm(hunt, run, deadline, &jvm); jvm_close(&jvm))
        send_plan(jvm.socket, &plan);
    if (!run->process) return;
    kill(-run->process, SIGKILL);
    waitpid(run->process, &run->status, 0);
    run->process = running_group = 0;
}

void run_print_output(const Run *run) {
    Bytes output = run->output_path ? map_file(run->output_path) : (Bytes){0};
    if (!output.length) return;
    report_clear_progress();
    fwrite(output.data, 1, output.length, stdout);
    if (output.data[output.length - 1] != '\n') putchar('\n');
    fflush(stdout);
}

/* ---- JVMs ---- */

void send_plan(int socket, const Plan *plan) {
    static Buffer bytes = {.outside = true};
    bytes.length = 0;
    plan_write(&bytes, plan);
    message_send(socket, MESSAGE_PLAN, buffer_bytes(&bytes));
}

void receive_result(int socket, Result *result) {
    static Buffer bytes = {.outside = true};
    result_clear(result);
    if (message_receive(socket, &bytes) == MESSAGE_RESULT &&
        result_read(buffer_bytes(&bytes), result)) {
        return;
    }
    *result = EMPTY_RESULT;
    result->kind = RESULT_FAILED;
    buffer_format(&result->signature, "crash");
    buffer_format(&result->description, "the JVM crashed\n");
}

static void await_end(const HuntedJvm *jvm) {
    if (await_input(jvm->socket, clock_now() + AFTERMATH_SECONDS)) return;
    struct ucred peer;
    if (getsockopt(jvm->socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0) {
        kill(peer.pid, SIGKILL);
    }
}

void jvm_keep_recording(const HuntedJvm *jvm, const char *path) {
    await_end(jvm);
    const mode_t owner_only = S_IRUSR | S_IWUSR;
    int kept = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, owner_only);
    struct stat status;
    if (fstat(kept, &status) == 0 && S_ISREG(status.st_mode)) fchmod(kept, owner_only);
    ssize_t copied = -1;
    while (kept >= 0 && (copied = sendfile(kept, jvm->recording, NULL, INT32_MAX)) > 0) {
    }
    if (copied < 0 || close(kept) != 0) warn("cannot write the recording %s", path);
}

void jvm_close(const HuntedJvm *jvm) {
    close(jvm->socket);
    close(jvm->recording);
}
