/* Each request that is passed on gets a pair of sockets. The thread's end of it goes through a
 * pipe, for which the thread waits as for any other file descriptor. */
#include "hand_over.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../inputs.h"
#include "vitro/outside/attach.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/signals.h"

enum { CHUNK_SIZE = 1024 };

static const int64_t PATIENCE_NANOSECONDS = 10 * INT64_C(1000000000);

typedef struct Transfer {
    int connection;
    Bytes bytes;
} Transfer;

enum { READ_END, WRITE_END };
static int queue[2] = {-1, -1};

bool attach_parse(const Buffer *bytes, AttachRequest *request) {
    const char **parts[] = {&request->version, &request->operation, &request->arguments[0],
                            &request->arguments[1], &request->arguments[2]};
    size_t start = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (start >= bytes->length) return false;
        *parts[i] = bytes->data + start;
        start += strlen(*parts[i]) + 1;
    }
    return start <= bytes->length;
}

/* ---- The loop's side ---- */

static bool open_queue(void) {
    return queue[READ_END] >= 0 || pipe2(queue, O_CLOEXEC | O_NONBLOCK) == 0;
}

/* A request is smaller than a socket's buffer, so writing it does not wait. */
int attach_hand_over(Bytes request) {
    int ends[2];
    if (!open_queue() || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends)) {
        return -1;
    }
    if (write_fully(ends[WRITE_END], request) &&
        write_fully(queue[WRITE_END], (Bytes){(const uint8_t *)&ends[READ_END], sizeof(int)})) {
        inputs_add((Input){.kind = INPUT_SIGNAL, .number = SIGNAL_ATTACH});
        return ends[WRITE_END];
    }
    close(ends[READ_END]);
    close(ends[WRITE_END]);
    return -1;
}

/* ---- The thread's side ---- */

static int64_t ask_for_queue(void *unused) {
    (void)unused;
    open_queue();
    return queue[READ_END];
}

int attach_listen(void) {
    return (int)outside_number(ask_for_queue, NULL);
}

bool attach_is_reachable(void) {
    return outside_known_number(true);
}

static int64_t take_connection(void *listener) {
    int connection;
    return read(*(int *)listener, &connection, sizeof connection) > 0 ? connection : -1;
}

int attach_accept(Thread *thread, int listener) {
    if (fd_await(thread, listener, POLLIN, -1) != FD_READY) return -1;
    return (int)outside_number(take_connection, &listener);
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
