/* Workers are forks of the JVM, made at the start of the schedule. Each forks again for every
 * trial, so a trial costs only the work that follows that start. Unlike a checkpoint of the world,
 * a fork also takes back what native code did to its own memory. */
#include "trials.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static List workers = {.outside = true}; /* of process ids */

/* Gives 0 in the child, which ends when its parent does. */
static pid_t fork_dependent(void) {
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(0);
    return child;
}

static int await_status(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

/* For a copy that has ended without sending a result. */
static void send_in_its_place(int socket, ResultKind kind, int status) {
    Result result = EMPTY_RESULT;
    Buffer bytes = {.outside = true};
    result.kind = kind;
    buffer_format(&result.signature, "crash");
    buffer_format(&result.description, "the JVM crashed: %s\n",
                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "native code ended it");
    result_write(&bytes, &result);
    message_send(socket, MESSAGE_RESULT, buffer_bytes(&bytes));
    buffer_clear(&bytes);
    result_clear(&result);
}

static bool has_needed_outside(int status) {
    return WIFSIGNALED(status) ? WTERMSIG(status) == SIGSYS
                               : WEXITSTATUS(status) == NEEDS_OUTSIDE_STATUS;
}

/* Returns only in a copy. */
static void serve(int socket, Buffer *plan) {
    bool is_isolated = isolate_worker(socket);
    message_send(socket, MESSAGE_WORKER, (Bytes){0});
    while (message_receive(socket, plan) == MESSAGE_PLAN) {
        rewind_open_files();
        pid_t copy = is_isolated ? fork_dependent() : -1;
        if (copy == 0) return;
        int status = copy > 0 ? await_status(copy) : 0;
        if (copy < 0 || has_needed_outside(status)) {
            send_in_its_place(socket, RESULT_NEEDS_OUTSIDE, status);
        } else if (status != 0) {
            send_in_its_place(socket, RESULT_FAILED, status);
        }
    }
    _exit(EXIT_SUCCESS);
}

int workers_start(uint32_t count, const char *socket_path, int own_socket, Buffer *plan) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s" WORKER_SOCKET_SUFFIX, socket_path);
    for (uint32_t i = 0; i < count; i++) {
        int socket = socket_at(path, false);
        pid_t worker = socket < 0 ? -1 : fork_dependent();
        if (worker == 0) {
            close(own_socket);
            serve(socket, plan);
            return socket;
        }
        if (worker > 0) list_add(&workers, (void *)(intptr_t)worker);
        if (socket >= 0) close(socket);
    }
    message_send(own_socket, MESSAGE_WORKER, (Bytes){0});
    return -1;
}

void workers_stop(void) {
    for (uint32_t i = 0; i < workers.count; i++) {
        pid_t worker = (pid_t)(intptr_t)workers.items[i];
        kill(worker, SIGKILL);
        await_status(worker);
    }
    list_clear(&workers);
}
