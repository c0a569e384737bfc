/* Serves the VM on its standard input, which is a socket. Each message is a 32-bit length and then
 * that many bytes. The back end sends an empty one when it is ready. It answers each module of IR
 * with its machine code, or with nothing if that cannot be made. It ends when the VM does. */
#include "backend.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static int print_version(void) {
    const char *library = llvm_load(false);
    if (library) {
        printf("compiling hot code with %s\n", library);
    } else {
        puts("only interpreting, since LLVM's library (version 15 or later) is not installed");
    }
    return EXIT_SUCCESS;
}

/* Holding the VM's streams open would keep whoever reads them waiting. */
static void detach(void) {
    enum { BACKGROUND_NICENESS = 5 };
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    if (fork() != 0) _exit(EXIT_SUCCESS);
    setsid();
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
}

static bool reply(FILE *vm, Bytes message) {
    uint32_t length = (uint32_t)message.length;
    return fwrite(&length, sizeof length, 1, vm) == 1 &&
           (length == 0 || fwrite(message.data, length, 1, vm) == 1) && fflush(vm) == 0;
}

static bool serve_one(FILE *vm) {
    uint32_t length;
    if (fread(&length, sizeof length, 1, stdin) != 1) return false;
    char *ir = calloc((size_t)length + 1, 1);
    bool is_whole = ir && fread(ir, length, 1, stdin) == 1;
    Bytes code = is_whole ? link_object(llvm_compile(ir, length)) : (Bytes){0};
    bool is_sent = is_whole && reply(vm, code);
    free(ir);
    free((void *)code.data);
    return is_sent;
}

int main(int argc, char **argv) {
    if (argc != 2) return EXIT_FAILURE;
    if (strcmp(argv[1], "--version") == 0) return print_version();
    detach();
    FILE *vm = fdopen(dup(STDIN_FILENO), "w");
    if (vm && llvm_load(strcmp(argv[1], "--verify") == 0) && reply(vm, (Bytes){0})) {
        while (serve_one(vm)) {
        }
    }
    _exit(EXIT_SUCCESS);
}
