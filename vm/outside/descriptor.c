/* Parked threads watch their descriptors on a private epoll descriptor, which the loop polls. Each
 * watches a duplicate: so several can wait for one file, and closing it leaves them waiting, just
 * as it leaves a blocked system call. */
#include "vitro/descriptor.h"

#include "inputs.h"
#include "vitro/carrier.h"
#include "vitro/journal.h"
#include "vitro/loop.h"
#include "vitro/outside.h"
#include "vitro/thread.h"
#include "vitro/world.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define NULL_DEVICE makedev(1, 3)

enum {
    DESCRIPTOR_WATCHED = DESCRIPTOR_UNKNOWN + 1,
    EVENT_BATCH = 64,
    REMEMBERED_NATURES = 1024,
    /* A socket that polls as writable has at least this share of its buffer free. */
    FREE_SOCKET_SHARE = 4,
};

typedef struct Wait {
    uint32_t thread_number;
    Descriptor descriptor;
    short events;
    bool only_if_blocking;
    bool is_interrupted;
} Wait;

typedef struct Write {
    Descriptor descriptor;
    size_t length;
} Write;

/* What is known of a descriptor, which saves a system call before each read and write. */
typedef struct Nature {
    uint64_t owner;
    bool never_waits;
} Nature;

static WORLD_STATE(Table, waits); /* by thread number */

static Table duplicates = {.outside = true}; /* by thread number; each is stored plus one */
static Nature natures[REMEMBERED_NATURES];   /* by descriptor, modulo their count */
static int watcher;
static uv_poll_t watcher_poll;

static void on_events(uv_poll_t *poll, int status, int events) {
    (void)poll, (void)status, (void)events;
    struct epoll_event ready[EVENT_BATCH];
    int count = epoll_wait(watcher, ready, EVENT_BATCH, 0);
    for (int i = 0; i < count; i++) {
        inputs_add((Input){.kind = INPUT_WAKE, .number = ready[i].data.u32});
    }
}

void descriptors_fill_standard(void) {
    int lowest;
    do {
        lowest = open("/dev/null", O_RDWR);
    } while (lowest >= 0 && lowest <= STDERR_FILENO);
    if (lowest >= 0) close(lowest);
}

void descriptors_create(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    watcher = epoll_create1(EPOLL_CLOEXEC);
    if (watcher < 0) fatal("cannot watch descriptors: %s", strerror(errno));
    uv_poll_init(loop_handle(), &watcher_poll, watcher);
    uv_poll_start(&watcher_poll, UV_READABLE, on_events);
}

static bool is_ready(int descriptor, short events) {
    struct pollfd entry = {.fd = descriptor, .events = events};
    return descriptor < 0 || poll(&entry, 1, 0) > 0;
}

static bool is_blocking(int descriptor) {
    return !(fcntl(descriptor, F_GETFL) & O_NONBLOCK);
}

static Nature *nature_of(Descriptor descriptor) {
    return &natures[(unsigned)descriptor.number % REMEMBERED_NATURES];
}

/* A pipe may be shared with another process, which can change its mode at any time. */
static bool is_of_prompt_kind(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return true;
    if (S_ISSOCK(status.st_mode)) return descriptor > STDERR_FILENO && !is_blocking(descriptor);
    if (S_ISCHR(status.st_mode)) return status.st_rdev == NULL_DEVICE;
    return !S_ISFIFO(status.st_mode);
}

static bool never_waits(Descriptor descriptor) {
    if (descriptor.number < 0) return true;
    Nature *nature = nature_of(descriptor);
    if (nature->owner != descriptor.owner) {
        *nature = (Nature){descriptor.owner, is_of_prompt_kind(descriptor.number)};
    }
    return nature->never_waits;
}

void descriptor_forget(Descriptor descriptor) {
    nature_of(descriptor)->owner = 0;
}

static int64_t check_or_watch(void *context) {
    const Wait *wait = context;
    int descriptor = wait->descriptor.number;
    if (wait->only_if_blocking && never_waits(wait->descriptor)) return DESCRIPTOR_READY;
    if (is_ready(descriptor, wait->events)) return DESCRIPTOR_READY;
    if (wait->only_if_blocking && !is_blocking(descriptor)) return DESCRIPTOR_READY;
    int duplicate = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (duplicate < 0) return DESCRIPTOR_UNKNOWN;
    struct epoll_event event = {(uint16_t)wait->events | EPOLLONESHOT,
                                {.u32 = wait->thread_number}};
    if (epoll_ctl(watcher, EPOLL_CTL_ADD, duplicate, &event) != 0) {
        close(duplicate);
        return DESCRIPTOR_UNKNOWN;
    }
    table_put(&duplicates, wait->thread_number, (void *)((intptr_t)duplicate + 1));
    return DESCRIPTOR_WATCHED;
}

static void stop_watching(uint32_t thread_number) {
    if (!journal_is_live()) return;
    int duplicate = (int)((intptr_t)table_remove(&duplicates, thread_number) - 1);
    epoll_ctl(watcher, EPOLL_CTL_DEL, duplicate, NULL);
    close(duplicate);
}

static Readiness await(Thread *thread, Wait wait, int64_t nanoseconds) {
    int64_t start = nanoseconds < 0 ? 0 : outside_monotonic_time();
    int64_t time_left = nanoseconds;
    for (;;) {
        int64_t state = outside_number(check_or_watch, &wait);
        if (state != DESCRIPTOR_WATCHED) return (Readiness)state;
        table_put(waits, thread->number, &wait);
        bool was_woken = thread_block(thread, THREAD_IN_NATIVE, time_left);
        table_remove(waits, thread->number);
        stop_watching(thread->number);
        if (wait.is_interrupted) return DESCRIPTOR_INTERRUPTED;
        if (!was_woken || journal_mode == JOURNAL_SCRATCH) return DESCRIPTOR_TIMED_OUT;
        if (nanoseconds < 0) continue;
        time_left = nanoseconds - (outside_monotonic_time() - start);
        if (time_left <= 0) return DESCRIPTOR_TIMED_OUT;
    }
}

Readiness descriptor_await(Thread *thread, int descriptor, short events, int64_t nanoseconds) {
    Wait wait = {thread->number, {descriptor, 0}, events, false, false};
    return await(thread, wait, nanoseconds);
}

Readiness descriptor_await_input(Thread *thread, Descriptor descriptor) {
    return await(thread, (Wait){thread->number, descriptor, POLLIN, true, false}, -1);
}

void descriptor_interrupt(Thread *thread) {
    Wait *wait = table_get(waits, thread->number);
    if (wait) {
        wait->is_interrupted = true;
        thread_wake(thread);
    } else {
        carrier_interrupt(thread);
    }
}

static int64_t ask_is_blocking(void *descriptor) {
    return is_blocking(*(int *)descriptor);
}

bool descriptor_is_blocking(int descriptor) {
    return outside_number(ask_is_blocking, &descriptor);
}

/* How much a descriptor that polls as writable takes at once. */
static size_t sure_room(int descriptor, mode_t mode) {
    int size = 0;
    socklen_t length = sizeof size;
    if (S_ISSOCK(mode) && getsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &size, &length) == 0) {
        return (size_t)size / FREE_SOCKET_SHARE;
    }
    if (S_ISFIFO(mode) && ioctl(descriptor, FIONREAD, &size) == 0 && size == 0) {
        return (size_t)fcntl(descriptor, F_GETPIPE_SZ);
    }
    return PIPE_BUF;
}

static int64_t ask_has_room(void *context) {
    const Write *wanted = context;
    if (never_waits(wanted->descriptor)) return true;
    int descriptor = wanted->descriptor.number;
    bool is_writable = is_ready(descriptor, POLLOUT);
    if (is_writable && wanted->length <= PIPE_BUF) return true;
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !is_blocking(descriptor)) return true;
    return is_writable && wanted->length <= sure_room(descriptor, status.st_mode);
}

bool descriptor_has_room(Descriptor descriptor, size_t length) {
    return outside_number(ask_has_room, &(Write){descriptor, length});
}

static int64_t ask_lingers(void *descriptor) {
    struct linger linger;
    socklen_t length = sizeof linger;
    return getsockopt(*(int *)descriptor, SOL_SOCKET, SO_LINGER, &linger, &length) == 0 &&
           linger.l_onoff && linger.l_linger > 0;
}

bool descriptor_lingers(int descriptor) {
    return outside_number(ask_lingers, &descriptor);
}

static int64_t ask_is_pipe(void *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool path_is_pipe(const char *path) {
    return outside_number(ask_is_pipe, (void *)path);
}
