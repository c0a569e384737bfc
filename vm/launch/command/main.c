#include "command.h"
#include "vitro/exec/compiler.h"
#include "vitro/options/installation.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_version(void) {
    puts("vitro " VITRO_VERSION);
    fflush(stdout);
    const char *home = find_jdk();
    char version[JDK_VERSION_SIZE];
    if (is_supported_jdk(home, version))
        printf("on the class library of JDK %s in %s\n", version, home);
    fflush(stdout);
    char *compiler = join_path(find_library_directory(), COMPILER_PROGRAM);
    execl(compiler, compiler, "--version", NULL);
    printf("only interpreting, since %s cannot be run\n", compiler);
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
    } else if (strcmp(argv[1], "--ask") == 0) {
        ask(argv + 2);
    } else if (strcmp(argv[1], "--debug") == 0) {
        debug_command(argv + 2);
    } else if (strcmp(argv[1], "--hunt") == 0 || starts_with(argv[1], "--hunt=") ||
               starts_with(argv[1], "--shard=")) {
        hunt_command(argv + 1);
    } else if (starts_with(argv[1], "--record") || starts_with(argv[1], "--keep=")) {
        record_command(argv + 1);
    } else {
        run_java(argv + 1);
    }
    return EXIT_SUCCESS;
}
