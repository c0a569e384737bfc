/* Talks to the back end. It is a program of its own, so LLVM's memory, signal handlers and faults
 * stay out of the Java program's process. backend/main.c describes the messages. */
#include "units.h"

#include "vitro/base/machine.h"
#include "vitro/exec/compiler.h"
#include "vitro/options/options.h"
#include "vitro/outside/loan.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_STARTS = 3 };

typedef struct Worker {
    int socket;
    int starts;
    bool is_running;
    bool has_greeted;
    bool has_job;
} Worker;

static Worker workers[MOST_WORKERS];

int worker_count(void) {
    static size_t count;
    if (!count) {
        size_t idle_cores = machine_processors(options.heeds_container) - 1;
        count = smaller_size(larger_size(idle_cores, 1), MOST_WORKERS);
    }
    return (int)count;
}

/* A copy of this process must not take the replies that are meant for the original. */
static void forget_workers(void) {
    for (int i = 0; i < MOST_WORKERS; i++)
        workers[i] = (Worker){.starts = MOST_STARTS};
}

/* The program forks at once, so that the Java program has no child that it did not start. */
static bool spawn(int socket) {
    Buffer path = {.outside = true};
    buffer_format(&path, "%s/" COMPILER_PROGRAM, options.library_directory);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    pid_t child;
    char *arguments[] = {path.data, options.compile_after ? "--verify" : "--serve", NULL};
    bool has_started = posix_spawn(&child, path.data, &actions, NULL, arguments, environ) == 0;
    while (has_started && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    posix_spawn_file_actions_destroy(&actions);
    buffer_clear(&path);
    return has_started;
}

static void start(Worker *worker) {
    static bool is_first = true;
    if (is_first) pthread_atfork(NULL, NULL, forget_workers);
    is_first = false;
    loan_recall();
    int ends[2];
    worker->starts++;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return;
    *worker = (Worker){ends[0], worker->starts, .is_running = spawn(ends[1])};
    close(ends[1]);
    if (!worker->is_running) close(ends[0]);
}

static bool receive(const Worker *worker, void *into, size_t size) {
    while (size > 0) {
        ssize_t count = recv(worker->socket, into, size, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count < 0) continue;
        into = (char *)into + count;
        size -= (size_t)count;
    }
    return true;
}

static bool receive_message(const Worker *worker, Buffer *message) {
    uint32_t remaining;
    if (!receive(worker, &remaining, sizeof remaining)) return false;
    for (char piece[4096]; remaining > 0;) {
        size_t size = smaller_size(remaining, sizeof piece);
        if (!receive(worker, piece, size)) return false;
        buffer_append(message, piece, size);
        remaining -= size;
    }
    return true;
}

static bool is_silent(const Worker *worker) {
    char byte;
    return recv(worker->socket, &byte, 1, MSG_DONTWAIT | MSG_PEEK) < 0 &&
           (errno == EAGAIN || errno == EINTR);
}

/* One that ends before its greeting has no library, and is not tried again. */
static void lose(Worker *worker) {
    close(worker->socket);
    *worker = (Worker){.starts = worker->has_greeted ? worker->starts : MOST_STARTS};
}

WorkerState worker_poll(int index, bool waits, Buffer *reply) {
    Worker *worker = &workers[index];
    if (!worker->is_running && worker->starts < MOST_STARTS) start(worker);
    if (!worker->is_running) return WORKER_GONE;
    if (worker->has_greeted && !worker->has_job) return WORKER_IDLE;
    if (!waits && is_silent(worker)) return WORKER_BUSY;
    bool had_job = worker->has_job;
    reply->length = 0;
    if (receive_message(worker, reply)) {
        worker->has_greeted = true;
        worker->has_job = false;
        return had_job ? WORKER_DONE : WORKER_IDLE;
    }
    reply->length = 0;
    lose(worker);
    return had_job ? WORKER_DONE : WORKER_GONE;
}

/* A failure shows when the reply is missing. */
static void send_fully(const Worker *worker, const void *data, size_t size) {
    while (size > 0) {
        ssize_t count = send(worker->socket, data, size, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return;
        if (count < 0) continue;
        data = (const char *)data + count;
        size -= (size_t)count;
    }
}

void worker_send(int index, Bytes ir) {
    Worker *worker = &workers[index];
    uint32_t length = (uint32_t)ir.length;
    send_fully(worker, &length, sizeof length);
    send_fully(worker, ir.data, ir.length);
    worker->has_job = true;
}
