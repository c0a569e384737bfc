#include "vitro/outside/attach.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "vitro/options/options.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/outside.h"

enum { BACKLOG = 16, CHUNK_SIZE = 1024 };

/* How long to wait for a silent tool, which meanwhile keeps other tools waiting. */
static const int64_t PATIENCE_NANOSECONDS = 10 * INT64_C(1000000000);

typedef struct Transfer {
    int connection;
    Bytes bytes;
} Transfer;

/* The JDK's attach API has these paths built in. */
static struct sockaddr_un address_of(const char *folder, const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/%s%d", folder, name, getpid());
    return address;
}

static struct sockaddr_un socket_address(void) {
    return address_of("/tmp", ".java_pid");
}

static void remove_socket(void) {
    unlink(socket_address().sun_path);
}

void attach_create(void) {
    remove_socket();
}

static bool is_trusted(uid_t user) {
    return user == geteuid() || user == 0;
}

static bool has_request_in(const char *folder) {
    struct stat status;
    return stat(address_of(folder, ".attach_pid").sun_path, &status) == 0 &&
           is_trusted(status.st_uid);
}

bool attach_is_requested(void) {
    return !options.disable_attach && (has_request_in(".") || has_request_in("/tmp"));
}

/* A tool connects as soon as it sees the socket's file, so the file is renamed into place only when
 * it is ready. */
static bool publish(int listener) {
    struct sockaddr_un draft = address_of("/tmp", ".java_draft");
    unlink(draft.sun_path);
    return fchmod(listener, S_IRUSR | S_IWUSR) == 0 &&
           bind(listener, (struct sockaddr *)&draft, sizeof draft) == 0 &&
           chown(draft.sun_path, geteuid(), getegid()) == 0 && listen(listener, BACKLOG) == 0 &&
           rename(draft.sun_path, socket_address().sun_path) == 0;
}

static int64_t open_listener(void *unused) {
    (void)unused;
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && publish(listener)) {
        (void)atexit(remove_socket);
        return listener;
    }
    dprintf(STDERR_FILENO, "vitro: cannot listen at %s: %s\n", socket_address().sun_path,
            strerror(errno));
    if (listener >= 0) close(listener);
    return -1;
}

int attach_listen(void) {
    return (int)outside_number(open_listener, NULL);
}

static int64_t find_socket(void *unused) {
    (void)unused;
    return access(socket_address().sun_path, F_OK) == 0;
}

bool attach_is_reachable(void) {
    return outside_number(find_socket, NULL);
}

static int64_t accept_trusted(void *listener) {
    int connection = accept4(*(int *)listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (connection < 0) return -1;
    struct ucred peer;
    socklen_t length = sizeof peer;
    bool is_known = getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0;
    if (is_known && is_trusted(peer.uid)) return connection;
    close(connection);
    return -1;
}

int attach_accept(Thread *thread, int listener) {
    if (fd_await(thread, listener, POLLIN, -1) != FD_READY) return -1;
    return (int)outside_number(accept_trusted, &listener);
}

static bool receive_chunk(void *connection, Buffer *request) {
    char chunk[CHUNK_SIZE];
    ssize_t count = read(*(int *)connection, chunk, sizeof chunk);
    if (count > 0) buffer_append(request, chunk, (size_t)count);
    return count > 0;
}

bool attach_receive(Thread *thread, int connection, Buffer *request) {
    return fd_await(thread, connection, POLLIN, PATIENCE_NANOSECONDS) == FD_READY &&
           outside_bytes(receive_chunk, &connection, request);
}

static int64_t send_some(void *context) {
    const Transfer *transfer = context;
    return send(transfer->connection, transfer->bytes.data, transfer->bytes.length, MSG_NOSIGNAL);
}

void attach_send(Thread *thread, int connection, Bytes reply) {
    while (reply.length > 0 &&
           fd_await(thread, connection, POLLOUT, PATIENCE_NANOSECONDS) == FD_READY) {
        int64_t count = outside_number(send_some, &(Transfer){connection, reply});
        if (count <= 0) return;
        reply = (Bytes){reply.data + count, reply.length - (size_t)count};
    }
}

static int64_t close_fd(void *fd) {
    return close(*(int *)fd);
}

void attach_close(int fd) {
    outside_number(close_fd, &fd);
}
