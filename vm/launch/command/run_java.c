/* Hands the command line to the JDK's launcher, in a way that makes it load Vitro. */
#include "../chooser/run_log.h"
#include "command.h"

#include <ctype.h>
#include <err.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The launcher's options whose value is the next argument. */
static const char *const options_with_value[] = {
    "-cp",
    "-classpath",
    "--class-path",
    "-p",
    "--module-path",
    "--upgrade-module-path",
    "--add-modules",
    "--limit-modules",
    "--enable-native-access",
    "--add-exports",
    "--add-opens",
    "--add-reads",
    "--source",
    "--patch-module",
    "-m",
    "--module",
    "-d",
    "--describe-module",
    NULL,
};

static const char *const vm_choices[] = {"-server", "-client", "-zero", "-dcevm", NULL};

static bool is_among(const char *option, const char *const *names) {
    while (*names && strcmp(option, *names) != 0)
        names++;
    return *names != NULL;
}

bool takes_value(const char *option) {
    return is_among(option, options_with_value);
}

bool chooses_vm(const char *option) {
    return is_among(option, vm_choices);
}

static bool is_option(const char *argument) {
    return argument && (argument[0] == '-' || argument[0] == '@');
}

static char **after_option(char **option) {
    return option + (takes_value(*option) && option[1] ? 2 : 1);
}

char **find_program(char **arguments) {
    while (is_option(*arguments))
        arguments = after_option(arguments);
    return arguments;
}

/* The launcher obeys the last option that chooses a VM, so -server would bring HotSpot back. True
 * if there was such an option. */
static bool override_vm_choices(char **arguments, char *vitro_choice) {
    bool has_choice = false;
    for (char **next = arguments; is_option(*next); next = after_option(next)) {
        if (!chooses_vm(*next)) continue;
        *next = vitro_choice;
        has_choice = true;
    }
    return has_choice;
}

static bool has_accents(const char *path) {
    while (path && *path && isascii(*path))
        path++;
    return path && *path;
}

/* Looks at the paths that the class library opens: the jar or source file, the class and module
 * paths, agents, and the working directory. */
static bool program_path_has_accents(char **arguments) {
    char **next = arguments;
    for (; is_option(*next); next = after_option(next)) {
        if (takes_value(*next) && has_accents(next[1])) return true;
        bool is_for_library = strncmp(*next, "-D", 2) != 0 && strncmp(*next, "-XX", 3) != 0;
        if (is_for_library && has_accents(*next)) return true;
    }
    char directory[PATH_MAX];
    return has_accents(*next) || has_accents(getenv("CLASSPATH")) ||
           has_accents(getcwd(directory, sizeof directory));
}

/* In the C locale the class library cannot name a file with an accent. */
static void leave_ascii_locale(void) {
    setlocale(LC_CTYPE, "");
    if (strcmp(nl_langinfo(CODESET), "ANSI_X3.4-1968") != 0) return;
    const char *overriding = getenv("LC_ALL");
    setenv(overriding && *overriding ? "LC_ALL" : "LC_CTYPE", "C.UTF-8", true);
}

/* Under `vitro --record`, the chooser loads Vitro, and has the run recorded. */
static const char *find_vm_directory(void) {
    const char *directory = find_library_directory();
    const char *log = getenv(LOG_VARIABLE);
    return log && access(log, W_OK) == 0 ? join_path(directory, CHOOSER_FOLDER) : directory;
}

_Noreturn void run_java(char **arguments) {
    if (asks_for_replay(arguments) && !has_jdk()) run_replay(arguments);
    const char *home = find_jdk();
    char *choice = format_text("-XXaltjvm=%s", find_vm_directory());
    char **expanded = expand_argument_files(home, arguments);
    if (program_path_has_accents(expanded)) leave_ascii_locale();
    /* The files are left to the launcher if they can be: they may hold more than exec takes. */
    if (override_vm_choices(expanded, choice)) arguments = expanded;

    Words command = {0};
    words_add(&command, join_path(home, "bin/java"));
    words_add(&command, choice);
    while (*arguments)
        words_add(&command, *arguments++);
    execv(command.items[0], command.items);
    err(EXIT_FAILURE, "cannot run %s", command.items[0]);
}
