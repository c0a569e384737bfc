#include "../installation.h"
#include "command.h"
#include "vitro/types.h"

#include <err.h>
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

/* The launcher obeys the last option that chooses a VM, so -server would bring HotSpot back. */
static void override_vm_choices(char **arguments, char *vitro_choice) {
    for (char **next = arguments; *next && (**next == '-' || **next == '@'); next++) {
        if (strcmp(*next, "-server") == 0 || strcmp(*next, "-client") == 0)
            *next = vitro_choice;
        else if (takes_value(*next) && next[1])
            next++;
    }
}

static _Noreturn void run_java(int count, char **arguments) {
    char *java = join_path(find_jdk(), "bin/java");
    char *choice = NULL;
    char **command = calloc(count + 3, sizeof *command);
    if (!command || asprintf(&choice, "-XXaltjvm=%s", find_library_directory()) < 0)
        err(EXIT_FAILURE, "cannot allocate memory");
    override_vm_choices(arguments, choice);
    command[0] = java;
    command[1] = choice;
    memcpy(command + 2, arguments, count * sizeof *command);
    execv(java, command);
    err(EXIT_FAILURE, "cannot run %s", java);
}

static void print_version(void) {
    puts("vitro " VITRO_VERSION);
    fflush(stdout);
    const char *home = find_jdk();
    char version[JDK_VERSION_SIZE];
    if (is_supported_jdk(home, version))
        printf("on the class library of JDK %s in %s\n", version, home);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_FAILURE;
    }
    if (strcmp(argv[1], "--help") == 0) {
        print_help(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        print_version();
    } else if (strcmp(argv[1], "--make-jdk") == 0) {
        if (argc != 3 || !*argv[2]) errx(EXIT_FAILURE, "--make-jdk takes one folder");
        make_jdk(argv[2], find_jdk(), find_library_directory());
    } else {
        run_java(argc - 1, argv + 1);
    }
    return EXIT_SUCCESS;
}
