/* Starts the command of `vitro --record`, stands in for it, and ends as it did. */
#include "record.h"

#include "command.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define USAGE "usage: vitro --record=DIR [--keep=failed] -- COMMAND [ARGUMENT...]"

enum {
    CANNOT_EXECUTE = 126, /* a shell's statuses */
    NOT_FOUND = 127,
    LOOK_MILLISECONDS = 1000,
    /* A signal that ends a build reaches its test JVMs a moment later. */
    GRACE_MILLISECONDS = 2000,
    GRACE_STEP_MILLISECONDS = 20,
};

/* Gives the command's words. */
static char **parse_arguments(char **arguments, RecordedCommand *command) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (starts_with(*arguments, "--record=")) {
            command->shown_folder = *arguments + strlen("--record=");
        } else if (strcmp(*arguments, "--keep=failed") == 0) {
            command->keeps_only_failures = true;
        } else if (strcmp(*arguments, "--keep=all") == 0) {
            command->keeps_only_failures = false;
        } else {
            errx(USAGE_STATUS, "unexpected %s\n" USAGE, quote_for_shell(*arguments));
        }
    }
    if (!command->shown_folder || !*command->shown_folder || !*arguments || !arguments[1]) {
        errx(USAGE_STATUS, USAGE);
    }
    return arguments + 1;
}

static void prepare_folder(RecordedCommand *command) {
    const char *folder = command->shown_folder;
    if (!make_folders(folder) || access(join_path(folder, "."), W_OK | X_OK) != 0 ||
        !(command->folder = realpath(folder, NULL))) {
        err(USAGE_STATUS, "cannot record to %s", folder);
    }
    if (strstr(command->folder, "%p")) {
        errx(USAGE_STATUS, "cannot record to %s: %%p in a path stands for a process id", folder);
    }
}

/* The log is not in the folder, since `mvn clean` may delete that. */
static void create_log(RecordedCommand *command) {
    const char *temporary = getenv("TMPDIR");
    char *path = join_path(temporary && *temporary == '/' ? temporary : "/tmp", "vitro-XXXXXX");
    int log = mkostemp(path, O_CLOEXEC);
    if (log < 0 || !(command->log = fdopen(log, "r"))) err(EXIT_FAILURE, "cannot create %s", path);
    command->log_path = path;
}

static void set_environment(const RecordedCommand *command) {
    setenv("JDK_ALTERNATE_VM", join_path(find_library_directory(), CHOOSER_FOLDER), true);
    setenv(FOLDER_VARIABLE, command->folder, true);
    setenv(LOG_VARIABLE, command->log_path, true);
}

static sigset_t signals_to_receive(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&signals, numbers[i]);
    return signals;
}

/* Unlike posix_spawnp, execvp runs a script that has no #! line, as a shell would. */
static pid_t start(char **words, const sigset_t *mask) {
    pid_t child = fork();
    if (child < 0) err(EXIT_FAILURE, "cannot run %s", words[0]);
    if (child > 0) return child;
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(words[0], words);
    int status = errno == ENOENT ? NOT_FOUND : CANNOT_EXECUTE;
    warn("cannot run %s", words[0]);
    _exit(status);
}

/* A signal from the terminal has gone to the whole process group, and so to the child already. */
static void pass_signals_on(int signals, pid_t child) {
    struct signalfd_siginfo received;
    while (read(signals, &received, sizeof received) == sizeof received) {
        if (received.ssi_signo != SIGCHLD && received.ssi_code != SI_KERNEL) {
            kill(child, (int)received.ssi_signo);
        }
    }
}

/* Orphans become this process's children too. */
static bool has_ended(pid_t child, int *status) {
    for (pid_t ended; (ended = waitpid(-1, status, WNOHANG)) > 0;) {
        if (ended == child) return true;
    }
    return false;
}

static void drain(int descriptor) {
    char events[BUFSIZ];
    while (read(descriptor, events, sizeof events) > 0) {
    }
}

/* Gives the command's status, as waitpid has it. */
static int run(RecordedCommand *command, char **words) {
    sigset_t received = signals_to_receive();
    sigset_t mask;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &received, &mask);
    /* A JVM whose parent has ended can then still be told from those of other commands. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct pollfd watched[] = {{signalfd(-1, &received, SFD_CLOEXEC | SFD_NONBLOCK), POLLIN, 0},
                               {watch_for_hotspot(), POLLIN, 0}};
    if (watched[0].fd < 0) err(EXIT_FAILURE, "cannot receive signals");
    pid_t child = start(words, &mask);
    int status = 0;
    for (bool is_over = false; !is_over;) {
        poll(watched, COUNT_OF(watched), LOOK_MILLISECONDS);
        pass_signals_on(watched[0].fd, child);
        drain(watched[1].fd);
        is_over = has_ended(child, &status);
        find_strays(command);
        settle_ended_jvms(command);
    }
    return status;
}

static void await_jvms(RecordedCommand *command) {
    for (int waited = 0; !settle_ended_jvms(command) && waited < GRACE_MILLISECONDS;
         waited += GRACE_STEP_MILLISECONDS) {
        poll(NULL, 0, GRACE_STEP_MILLISECONDS);
    }
}

static _Noreturn void end_like(int status) {
    if (!WIFSIGNALED(status)) exit(WEXITSTATUS(status));
    /* A core dump of this process would take the place of the command's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, WTERMSIG(status));
    signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    raise(WTERMSIG(status));
    exit(SIGNALLED_STATUS + WTERMSIG(status));
}

_Noreturn void record_command(char **arguments) {
    RecordedCommand command = {.jvms.outside = true, .jvms_by_process.outside = true};
    char **words = parse_arguments(arguments, &command);
    prepare_folder(&command);
    create_log(&command);
    set_environment(&command);
    int status = run(&command, words);
    unlink(command.log_path);
    await_jvms(&command);
    settle_running_jvms(&command, status != 0);
    print_report(&command);
    end_like(status);
}
