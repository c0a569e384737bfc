#include "connection.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <uv.h>

#include "session.h"
#include "threads.h"
#include "transport.h"

enum {
    PACKET_FLAGS_OFFSET = 8,
    READ_SIZE = 64 * 1024,
    STALL_MILLISECONDS = 10000,
    DRAIN_MILLISECONDS = 2000,
};

/* Bytes are added at the end, and taken from `start`. */
typedef struct Queue {
    Buffer bytes;
    size_t start;
} Queue;

typedef struct Connection {
    uv_poll_t poll; /* first, so that the handle's address is the one to free */
    int fd;
    int polled_events;
    Queue input;
    Queue output;
    bool is_at_end;  /* the debugger has closed its sending side */
    bool is_broken;  /* the socket has failed, or the debugger has gone */
    bool is_serving; /* replies are gathered, to go in one write */
    bool commands_are_held;
} Connection;

static Connection *current;
static uv_timer_t stall_timer;

static size_t queue_length(const Queue *queue) {
    return queue->bytes.length - queue->start;
}

static const uint8_t *queue_front(const Queue *queue) {
    return (const uint8_t *)queue->bytes.data + queue->start;
}

/* Removes bytes from the front. The rest is moved down only when it is the smaller part, so each
 * byte is moved about once. */
static void queue_take(Queue *queue, size_t count) {
    queue->start += count;
    size_t left = queue_length(queue);
    if (left > queue->start) return;
    if (left > 0) memmove(queue->bytes.data, queue_front(queue), left);
    queue->bytes.length = left;
    queue->start = 0;
    if (left == 0 && queue->bytes.capacity > BACKLOG_LIMIT) buffer_clear(&queue->bytes);
}

static bool is_congested(void) {
    return queue_length(&current->output) > BACKLOG_LIMIT;
}

static bool can_serve(void) {
    return current && !current->commands_are_held && !is_congested();
}

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void send_some(void) {
    Queue *output = &current->output;
    if (queue_length(output) == 0) return;
    ssize_t count = send(current->fd, queue_front(output), queue_length(output), MSG_NOSIGNAL);
    if (count < 0 && would_block()) return;
    if (count < 0) current->is_broken = true;
    queue_take(output, count < 0 ? queue_length(output) : (size_t)count);
    uv_timer_stop(&stall_timer);
}

static void receive_some(void) {
    static char chunk[READ_SIZE];
    ssize_t count = recv(current->fd, chunk, sizeof chunk, 0);
    if (count > 0) buffer_append(&current->input.bytes, chunk, (size_t)count);
    if (count == 0) current->is_at_end = true;
    if (count < 0 && !would_block()) current->is_broken = true;
}

static void drop(const char *cause) {
    fprintf(stderr, "Debugger dropped: %s\n", cause);
    connection_close();
}

static void on_stall(uv_timer_t *timer) {
    (void)timer;
    drop("it has stopped reading");
}

static void on_ready(uv_poll_t *poll, int status, int events);

/* Call this after a queue changes. It chooses the events to poll for, starts or stops the timer for
 * a debugger that reads nothing, and unpauses the program if the backlog has gone. */
static void adjust(void) {
    bool is_stuck = is_congested() || (current->is_at_end && queue_length(&current->output) > 0);
    if (is_stuck && !uv_is_active((uv_handle_t *)&stall_timer)) {
        uv_update_time(debug_loop());
        uv_timer_start(&stall_timer, on_stall, STALL_MILLISECONDS, 0);
    }
    if (!is_congested()) threads_pause_for(PAUSE_CONGESTION, false);
    int events = 0;
    if (can_serve() && !current->is_at_end) events |= UV_READABLE;
    if (current->commands_are_held) events |= UV_DISCONNECT;
    if (queue_length(&current->output) > 0 || current->is_broken) events |= UV_WRITABLE;
    if (events != current->polled_events) uv_poll_start(&current->poll, events, on_ready);
    current->polled_events = events;
}

/* Serves the next packet. Returns false if no whole packet has arrived. */
static bool serve_packet(void) {
    Connection *connection = current;
    Queue *input = &connection->input;
    if (queue_length(input) < sizeof(uint32_t)) return false;
    size_t length = read_u32_at(queue_front(input));
    if (length < PACKET_HEADER_SIZE || length > MAXIMUM_PACKET_SIZE) {
        drop("a packet's length is below 11 bytes or above 64 MB");
        return false;
    }
    if (queue_length(input) < length) return false;
    /* The agent asks nothing, so a reply is as wrong as an unknown flag. */
    if (queue_front(input)[PACKET_FLAGS_OFFSET] != 0) {
        drop("a packet's flags are not those of a command");
        return false;
    }
    session_serve((Bytes){queue_front(input), length});
    queue_take(input, length);
    return true;
}

static void serve_packets(void) {
    current->is_serving = true;
    while (can_serve() && serve_packet()) {
        if (current && is_congested()) send_some();
    }
    if (!current) return;
    current->is_serving = false;
    send_some();
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)poll;
    if (status < 0 || (events & UV_DISCONNECT)) current->is_broken = true;
    if (events & UV_WRITABLE) send_some();
    if (events & UV_READABLE) receive_some();
    serve_packets();
    if (!current) return;
    bool is_finished = current->is_at_end && queue_length(&current->output) == 0 && can_serve();
    if (is_finished || current->is_broken) {
        connection_close();
    } else {
        adjust();
    }
}

void connection_open(int fd, Bytes greeting) {
    if (!stall_timer.loop) uv_timer_init(debug_loop(), &stall_timer);
    current = calloc(1, sizeof *current);
    current->fd = fd;
    current->input.bytes.outside = true;
    current->output.bytes.outside = true;
    uv_poll_init(debug_loop(), &current->poll, fd);
    buffer_append(&current->output.bytes, greeting.data, greeting.length);
    session_begin();
    send_some();
    adjust();
}

bool connection_is_open(void) {
    return current != NULL;
}

bool connection_is_in_use(void) {
    if (!current) return false;
    struct pollfd socket = {.fd = current->fd, .events = POLLRDHUP};
    if (poll(&socket, 1, 0) > 0) connection_close();
    return current != NULL;
}

static void free_connection(uv_handle_t *handle) {
    Connection *connection = (Connection *)handle;
    buffer_clear(&connection->input.bytes);
    buffer_clear(&connection->output.bytes);
    free(connection);
}

void connection_close(void) {
    send_some();
    uv_timer_stop(&stall_timer);
    uv_close((uv_handle_t *)&current->poll, free_connection);
    close(current->fd);
    current = NULL;
    threads_pause_for(PAUSE_CONGESTION, false);
    session_end();
    transport_see_off();
}

void connection_send(const Writer *packets) {
    if (!current || packets->length == 0) return;
    buffer_append(&current->output.bytes, packets->data, packets->length);
    if (current->is_serving) return;
    /* If the socket was full, the loop calls back when it has room again. */
    if (!(current->polled_events & UV_WRITABLE)) send_some();
    /* The program is producing events faster than the debugger reads them. */
    if (is_congested()) threads_pause_for(PAUSE_CONGESTION, true);
    adjust();
}

void connection_drain(void) {
    if (!current) return;
    struct pollfd socket = {.fd = current->fd, .events = POLLOUT};
    while (queue_length(&current->output) > 0 && poll(&socket, 1, DRAIN_MILLISECONDS) > 0) {
        send_some();
    }
}

void connection_hold_commands(bool is_held) {
    if (!current) return;
    current->commands_are_held = is_held;
    if (is_held) return;
    /* Whole packets may be waiting, so have the loop call back even if nothing more arrives. */
    current->polled_events = UV_WRITABLE;
    uv_poll_start(&current->poll, UV_WRITABLE, on_ready);
}
