/* Parks threads until their file descriptors are ready. Those are watched through a
 * private epoll instance, which the loop polls. Before the class library closes a file
 * descriptor it signals every thread that waits for it, so a number is never reused while it is
 * watched. */
#include "vitro/outside/fd_wait.h"

#include "inputs.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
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
    DESCRIPTOR_WATCHED = FD_UNKNOWN + 1,
    EVENT_BATCH = 64,
    REMEMBERED_NATURES = 1024,
    /* A socket that polls as writable has at least this share of its buffer free. */
    FREE_SOCKET_SHARE = 4,
    /* The kernel charges the send buffer at most this much for each segment, besides its bytes. */
    SEGMENT_OVERHEAD = 1280,
    /* So much fits in one segment, however small the peer's window is. */
    SMALL_WRITE = 512,
};

typedef struct Wait {
    uint32_t thread_number;
    FileDescriptor fd;
    short events;
    bool only_if_blocking;
    bool is_interrupted;
} Wait;

typedef struct Write {
    FileDescriptor fd;
    size_t length;
} Write;

/* A cache of what statx said of a file descriptor, which saves a system call before each read and
 * write. */
typedef struct Nature {
    uint64_t owner;
    mode_t mode;
    bool never_waits;
} Nature;

typedef struct Watch {
    int fd;
    bool is_duplicate;
} Watch;

static WORLD_STATE(Table, waits); /* by thread number */

static Table watches = {.outside = true};  /* by thread number */
static Nature natures[REMEMBERED_NATURES]; /* by file descriptor, modulo their count */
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

void fds_fill_standard(void) {
    int lowest;
    do {
        lowest = open("/dev/null", O_RDWR);
    } while (lowest >= 0 && lowest <= STDERR_FILENO);
    if (lowest >= 0) close(lowest);
}

void fds_create(void) {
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

static bool is_ready(int fd, short events) {
    struct pollfd entry = {.fd = fd, .events = events};
    return fd < 0 || poll(&entry, 1, 0) > 0;
}

static bool is_blocking(int fd) {
    return !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

static Nature *nature_of(FileDescriptor fd) {
    return &natures[(unsigned)fd.number % REMEMBERED_NATURES];
}

/* Whether I/O on the file descriptor is not expected to block. A pipe or a standard stream is not
 * trusted even if it is non-blocking now: another process may share it, and change its mode at any
 * time. */
static bool is_of_prompt_kind(int fd, const struct statx *status) {
    if (S_ISSOCK(status->stx_mode)) return fd > STDERR_FILENO && !is_blocking(fd);
    if (S_ISCHR(status->stx_mode))
        return makedev(status->stx_rdev_major, status->stx_rdev_minor) == NULL_DEVICE;
    return !S_ISFIFO(status->stx_mode);
}

static bool never_waits(FileDescriptor fd) {
    if (fd.number < 0) return true;
    Nature *nature = nature_of(fd);
    if (nature->owner == fd.owner) return nature->never_waits;
    /* Unlike fstat, this does not ask a file server, which may not answer. */
    struct statx status;
    if (statx(fd.number, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, STATX_TYPE, &status) != 0) {
        return true;
    }
    *nature = (Nature){fd.owner, status.stx_mode, is_of_prompt_kind(fd.number, &status)};
    return nature->never_waits;
}

void fd_forget(FileDescriptor fd) {
    nature_of(fd)->owner = 0;
}

static bool is_input_ready(FileDescriptor fd) {
    return never_waits(fd) || is_ready(fd.number, POLLIN) || !is_blocking(fd.number);
}

/* epoll takes a file descriptor only once, so a second thread that waits for it watches a
 * duplicate. */
static bool start_watching(const Wait *wait) {
    struct epoll_event event = {(uint16_t)wait->events | EPOLLONESHOT,
                                {.u32 = wait->thread_number}};
    Watch watch = {wait->fd.number, false};
    int status = epoll_ctl(watcher, EPOLL_CTL_ADD, watch.fd, &event);
    if (status != 0 && errno == EEXIST) {
        watch = (Watch){fcntl(watch.fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), true};
        status = epoll_ctl(watcher, EPOLL_CTL_ADD, watch.fd, &event);
        if (status != 0 && watch.fd >= 0) close(watch.fd);
    }
    if (status != 0) return false;
    table_put(&watches, wait->thread_number, memcpy(malloc(sizeof watch), &watch, sizeof watch));
    return true;
}

static void stop_watching(uint32_t thread_number) {
    if (!journal_is_live()) return;
    Watch *watch = table_remove(&watches, thread_number);
    epoll_ctl(watcher, EPOLL_CTL_DEL, watch->fd, NULL);
    if (watch->is_duplicate) close(watch->fd);
    free(watch);
}

static int64_t check_or_watch(void *context) {
    const Wait *wait = context;
    bool can_go_on =
        wait->only_if_blocking ? is_input_ready(wait->fd) : is_ready(wait->fd.number, wait->events);
    if (can_go_on) return FD_READY;
    return start_watching(wait) ? DESCRIPTOR_WATCHED : FD_UNKNOWN;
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
        if (wait.is_interrupted) return FD_INTERRUPTED;
        if (!was_woken || journal_mode == JOURNAL_SCRATCH) return FD_TIMED_OUT;
        if (nanoseconds < 0) continue;
        time_left = nanoseconds - (outside_monotonic_time() - start);
        if (time_left <= 0) return FD_TIMED_OUT;
    }
}

Readiness fd_await(Thread *thread, int fd, short events, int64_t nanoseconds) {
    Wait wait = {thread->number, {fd, 0}, events, false, false};
    return await(thread, wait, nanoseconds);
}

Readiness fd_await_input(Thread *thread, FileDescriptor fd) {
    return await(thread, (Wait){thread->number, fd, POLLIN, true, false}, -1);
}

static int64_t ask_never_waits(void *fd) {
    return never_waits(*(FileDescriptor *)fd);
}

bool fd_never_waits(FileDescriptor fd) {
    return outside_number(ask_never_waits, &fd);
}

void fd_interrupt(Thread *thread) {
    Wait *wait = table_get(waits, thread->number);
    if (wait) {
        wait->is_interrupted = true;
        thread_wake(thread);
    } else {
        carrier_interrupt(thread);
    }
}

static int64_t ask_is_blocking(void *fd) {
    return is_blocking(*(int *)fd);
}

bool fd_is_blocking(int fd) {
    return outside_number(ask_is_blocking, &fd);
}

/* 0 if the socket has no such option. */
static size_t socket_option(int fd, int level, int name) {
    int value = 0;
    getsockopt(fd, level, name, &value, &(socklen_t){sizeof value});
    return (size_t)value;
}

/* socket_has_room and pipe_has_room assume that the file descriptor polls as writable. */

static bool socket_has_room(int fd, size_t length) {
    if (length <= SMALL_WRITE) return true;
    size_t segment = socket_option(fd, IPPROTO_TCP, TCP_MAXSEG);
    size_t overhead = segment ? length / segment * SEGMENT_OVERHEAD : 0;
    return length + overhead <= socket_option(fd, SOL_SOCKET, SO_SNDBUF) / FREE_SOCKET_SHARE;
}

static bool pipe_has_room(int fd, size_t length) {
    if (length <= PIPE_BUF) return true;
    int unread = 0;
    return ioctl(fd, FIONREAD, &unread) == 0 && unread == 0 &&
           length <= (size_t)fcntl(fd, F_GETPIPE_SZ);
}

/* Only for sockets and pipes can the free room be known. A write to a blocking terminal may always
 * wait. */
static int64_t ask_has_room(void *context) {
    const Write *wanted = context;
    if (never_waits(wanted->fd)) return true;
    int fd = wanted->fd.number;
    mode_t mode = nature_of(wanted->fd)->mode;
    if (is_ready(fd, POLLOUT)) {
        if (S_ISSOCK(mode) && socket_has_room(fd, wanted->length)) return true;
        if (S_ISFIFO(mode) && pipe_has_room(fd, wanted->length)) return true;
    }
    return !is_blocking(fd);
}

bool fd_has_room(FileDescriptor fd, size_t length) {
    return outside_number(ask_has_room, &(Write){fd, length});
}

static int64_t ask_lingers(void *fd) {
    struct linger linger;
    socklen_t length = sizeof linger;
    return getsockopt(*(int *)fd, SOL_SOCKET, SO_LINGER, &linger, &length) == 0 && linger.l_onoff &&
           linger.l_linger > 0;
}

bool fd_lingers(int fd) {
    return outside_number(ask_lingers, &fd);
}
