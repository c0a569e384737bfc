/* Reports Vitro's own faults. */
#include "base.h"
#include "vitro/base/world.h"

#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAXIMUM_C_FRAMES = 32, SIGNAL_STACK_SIZE = 128 * 1024, LONGEST_CAUSE = 8192 };

static void (*print_java_frames)(uint32_t thread_number);
static void (*last_step)(void);
static char cause[LONGEST_CAUSE];

void fatal_set_last_step(void (*step)(void)) {
    last_step = step;
}

void fatal_set_frame_printer(void (*print_frames)(uint32_t thread_number)) {
    print_java_frames = print_frames;
}

void fatal_print_java_frames(uint32_t thread_number) {
    if (print_java_frames) print_java_frames(thread_number);
}

const char *fatal_cause(void) {
    return cause[0] ? cause : NULL;
}

static void print_c_frames(void) {
    void *addresses[MAXIMUM_C_FRAMES];
    fputs("C frames:\n", stderr);
    backtrace_symbols_fd(addresses, backtrace(addresses, MAXIMUM_C_FRAMES), STDERR_FILENO);
}

void fatal_write_report(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    int saved = dup(STDERR_FILENO);
    if (file < 0 || dup2(file, STDERR_FILENO) < 0) return;
    fprintf(stderr, "vitro: fatal error: %s\n", cause);
    fatal_print_java_frames(0);
    print_c_frames();
    dup2(saved, STDERR_FILENO);
}

/* Printing frames may fault in turn, and come back here: each step is tried only once. */
static _Noreturn void finish_report(void) {
    static volatile sig_atomic_t tried_java_frames, tried_c_frames;
    if (!tried_java_frames) {
        tried_java_frames = true;
        fatal_print_java_frames(0);
    }
    if (!tried_c_frames) {
        tried_c_frames = true;
        print_c_frames();
    }
    fputs("Unless a native library or a use of Unsafe caused it, this is a fault in Vitro.\n"
          "Please report it to Vitro's issue tracker, with this output, the command line and\n"
          "the output of `vitro --version`.\n",
          stderr);
    void (*step)(void) = last_step;
    last_step = NULL;
    if (step) step();
    abort();
}

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fprintf(stderr, "vitro: fatal error: %s\n", cause);
    finish_report();
}

void fatal_abort(const char *reported_cause) {
    snprintf(cause, sizeof cause, "%s", reported_cause);
    abort();
}

static void report_fault(int signal_number, siginfo_t *information, void *context) {
    (void)context;
    fatal("%s, at address %p", strsignal(signal_number), information->si_addr);
}

void fatal_catch_faults(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    /* The fault may be that a native stack has run into its guard page. */
    static char signal_stack[SIGNAL_STACK_SIZE];
    struct sigaction action = {.sa_sigaction = report_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct sigaction present;
        sigaction(faults[i], NULL, &present);
        /* If a sanitizer or a program that embeds the VM has installed a handler, leave faults to
         * it. */
        if (present.sa_handler != SIG_DFL) return;
        sigaction(faults[i], &action, NULL);
    }
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
}
