/* A JVM goes past the chooser if its options choose a VM, as -server does, if its environment was
 * cleared, or if no Java launcher starts it. Such a stray is found in /proc, so that it can at
 * least be named. */
#include "record.h"

#include "command.h"
#include "vitro/base/files.h"

#include <argz.h>
#include <dirent.h>
#include <envz.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DECIMAL = 10, DEEPEST_TREE = 256 };

#define FREED __attribute__((cleanup(buffer_clear)))

/* HotSpot makes a file in this folder as it starts, unless it has -XX:-UsePerfData. Such a one is
 * found only by the look that is taken each second. */
int watch_for_hotspot(void) {
    const struct passwd *user = getpwuid(geteuid());
    int watcher = user ? inotify_init1(IN_CLOEXEC | IN_NONBLOCK) : -1;
    if (watcher < 0) return -1;
    const char *folder = format_text("/tmp/hsperfdata_%s", user->pw_name);
    mkdir(folder, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
    inotify_add_watch(watcher, folder, IN_CREATE);
    return watcher;
}

/* Empty if the process has ended, or is another user's. */
static Buffer read_about(pid_t process, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)process, name);
    Buffer text = {.outside = true};
    read_whole_file(path, &text);
    return text;
}

/* What follows the process's name, which may hold anything: its state, and then its parent. */
static const char *status_fields(const Buffer *status) {
    const char *closing = strrchr(status->data, ')');
    return closing && closing[1] ? closing + strlen(") ") : "X 0";
}

bool process_is_running(pid_t process) {
    FREED Buffer status = read_about(process, "stat");
    return !strchr("XZ", *status_fields(&status));
}

static pid_t parent_of(pid_t process) {
    FREED Buffer status = read_about(process, "stat");
    return (pid_t)strtol(status_fields(&status) + 1, NULL, DECIMAL);
}

static bool is_descendant(pid_t process) {
    for (int depth = 0; depth < DEEPEST_TREE && process > 1; depth++) {
        process = parent_of(process);
        if (process == getpid()) return true;
    }
    return false;
}

/* A Gradle daemon that was running already gives its workers the environment of the build. */
static bool has_environment_of(const RecordedCommand *command, pid_t process) {
    FREED Buffer environment = read_about(process, "environ");
    const char *log = envz_get(environment.data, environment.length, LOG_VARIABLE);
    return log && strcmp(log, command->log_path) == 0;
}

/* Between fork and exec, a JVM's child has the JVM's command line and libraries. */
static bool is_copy_of_parent(pid_t process, const Buffer *line) {
    FREED Buffer parents = read_about(parent_of(process), "cmdline");
    return parents.length == line->length && memcmp(parents.data, line->data, line->length) == 0;
}

/* The chooser logs a process before it loads a VM. */
static bool has_loaded_vm(pid_t process) {
    static const char library[] = "/libjvm.so\n";
    static const char chooser[] = "/vitro/" CHOOSER_FOLDER;
    FREED Buffer maps = read_about(process, "maps");
    for (const char *found = maps.data; (found = strstr(found, library)); found++) {
        if (strncmp(found - strlen(chooser), chooser, strlen(chooser)) != 0) return true;
    }
    return false;
}

static const char *reason_for_straying(char **words, bool has_environment) {
    if (!has_environment) return "it did not inherit the command's environment";
    for (char **word = words + 1; *word; word++) {
        if (chooses_vm(*word)) return format_text("its option %s chose another VM", *word);
    }
    return "no Java launcher started it, or its options chose another VM";
}

static void add_stray(RecordedCommand *command, pid_t process, const Buffer *line) {
    Words words = {0};
    for (char *word = NULL; (word = argz_next(line->data, line->length, word));)
        words_add(&words, word);
    if (!words.items) return;
    const char *launcher = basename(words.items[0]);
    const char *main = strcmp(launcher, "java") == 0 ? *find_program(words.items + 1) : NULL;
    const char *program = main ? name_of_program(main, NULL) : strdup(launcher);
    const char *tool = main ? build_tool_of(program, main) : NULL;
    const char *reason = reason_for_straying(words.items, has_environment_of(command, process));
    add_jvm(command, tool ? (LogEntry){TREATMENT_BUILD_TOOL, process, tool, ""}
                          : (LogEntry){TREATMENT_UNRECORDED, process, program, reason});
    free(words.items);
}

static bool is_known(const RecordedCommand *command, pid_t process) {
    return table_get(&command->jvms_by_process, (uint64_t)process) != NULL;
}

static void examine(RecordedCommand *command, pid_t process) {
    if (process <= 0 || is_known(command, process)) return;
    if (!is_descendant(process) && !has_environment_of(command, process)) return;
    FREED Buffer line = read_about(process, "cmdline");
    if (is_copy_of_parent(process, &line) || !has_loaded_vm(process)) return;
    read_log(command);
    if (!is_known(command, process)) add_stray(command, process, &line);
}

void find_strays(RecordedCommand *command) {
    DIR *processes = opendir("/proc");
    if (!processes) return;
    read_log(command);
    for (const struct dirent *entry; (entry = readdir(processes));)
        examine(command, (pid_t)strtol(entry->d_name, NULL, DECIMAL));
    closedir(processes);
}
