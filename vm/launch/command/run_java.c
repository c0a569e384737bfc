/* Hands the command line to the JDK's launcher, in a way that makes it load Vitro. */
#include "command.h"
#include "vitro/types.h"

#include <ctype.h>
#include <err.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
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
};

static bool takes_value(const char *option) {
    for (size_t i = 0; i < COUNT_OF(options_with_value); i++) {
        if (strcmp(option, options_with_value[i]) == 0) return true;
    }
    return false;
}

static bool is_option(const char *argument) {
    return argument && (argument[0] == '-' || argument[0] == '@');
}

static char **after_option(char **option) {
    return option + (takes_value(*option) && option[1] ? 2 : 1);
}

/* The launcher obeys the last option that chooses a VM, so -server would bring HotSpot back. */
static void override_vm_choices(char **arguments, char *vitro_choice) {
    for (char **next = arguments; is_option(*next); next = after_option(next)) {
        if (strcmp(*next, "-server") == 0 || strcmp(*next, "-client") == 0) *next = vitro_choice;
    }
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

_Noreturn void run_java(int count, char **arguments) {
    char *java = join_path(find_jdk(), "bin/java");
    char *choice = NULL;
    char **command = calloc(count + 3, sizeof *command);
    if (!command || asprintf(&choice, "-XXaltjvm=%s", find_library_directory()) < 0)
        err(EXIT_FAILURE, "cannot allocate memory");
    if (program_path_has_accents(arguments)) leave_ascii_locale();
    override_vm_choices(arguments, choice);
    command[0] = java;
    command[1] = choice;
    memcpy(command + 2, arguments, count * sizeof *command);
    execv(java, command);
    err(EXIT_FAILURE, "cannot run %s", java);
}
