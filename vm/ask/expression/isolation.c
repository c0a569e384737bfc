#include "isolation.h"

#include "vitro/class/class.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Ticks decide, so that the answer is the same on every machine. The seconds of processor time are
 * for code whose ticks are very slow, such as copies of huge arrays. */
enum { MOST_TICKS = 20 * 1000 * 1000, MOST_SECONDS = 10 };

typedef enum CopyStatus { COPY_RETURNED, COPY_RAN_ON, COPY_WAITS, COPY_FAILED } CopyStatus;

static uint64_t last_tick; /* 0 except in a copy */

void isolation_follow_slice(void) {
    while (last_tick) {
        if (scheduler_ticks() > last_tick) _exit(COPY_RAN_ON);
        if (!loop_has_work()) _exit(COPY_WAITS);
        loop_run_slice();
    }
}

static void become_copy(Thread *thread) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS + 1});
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    last_tick = scheduler_ticks() + MOST_TICKS;
    observers[0] = NULL;
    scheduler_set_alarm(NO_ALARM);
    journal_set_scratch(true);
    classes_enter_scratch();
    thread->exception = thread->async_exception = NULL;
    for (Thread *each = thread_next(NULL); each; each = thread_next(each))
        thread_set_suspended(each, each != thread);
}

static const char *reason_for(int status) {
    if (WIFSIGNALED(status)) return WTERMSIG(status) == SIGXCPU ? "did not end" : "crashed";
    switch (WEXITSTATUS(status)) {
    case COPY_RETURNED: return NULL;
    case COPY_RAN_ON: return "did not end";
    case COPY_WAITS: return "would wait for another thread";
    default: return "crashed";
    }
}

static const char *await_copy(pid_t copy, int from_copy, Buffer *reply) {
    char piece[BUFSIZ];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(from_copy, piece, sizeof piece))) > 0;)
        buffer_append(reply, piece, (size_t)size);
    int status;
    return TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) < 0 ? strerror(errno) : reason_for(status);
}

bool isolate(Thread *thread, void (*work)(void *context, Buffer *reply), void *context,
             Buffer *reply) {
    size_t start = reply->length;
    int ends[2] = {-1, -1};
    signal(SIGCHLD, SIG_DFL);
    pid_t copy = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (copy == 0) {
        Buffer own = {.outside = true};
        become_copy(thread);
        work(context, &own);
        _exit(write_fully(ends[1], buffer_bytes(&own)) ? COPY_RETURNED : COPY_FAILED);
    }
    const char *reason = copy < 0 ? strerror(errno) : NULL;
    close(ends[1]);
    if (!reason) reason = await_copy(copy, ends[0], reply);
    close(ends[0]);
    if (!reason) return true;
    reply->length = start;
    buffer_format(reply, "%s", reason);
    return false;
}
