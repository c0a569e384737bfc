#include "transport.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "connection.h"
#include "peer.h"

static const char HANDSHAKE[] = "JDWP-Handshake";

enum {
    HANDSHAKE_SIZE = sizeof HANDSHAKE - 1,
    MAXIMUM_CANDIDATES = 16, /* a further connection drops the oldest */
    BACKLOG = 16,
};

/* A socket that has not finished its handshake. */
typedef struct Candidate {
    uv_tcp_t socket; /* first, so that the handle's address is the one to free */
    char received[HANDSHAKE_SIZE];
    size_t received_length;
} Candidate;

static const AgentSettings *settings;
static int fd;
static int port;
static bool is_listening;
static uv_tcp_t *listener;
static uv_timer_t first_debugger_timer;
static List candidates = {.outside = true};

/* ---- Opening the socket ---- */

static bool listen_at(int socket_fd, const struct addrinfo *address) {
    const int yes = 1;
    const int no = 0;
    setsockopt(socket_fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (address->ai_family == AF_INET6) {
        setsockopt(socket_fd, IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
    }
    return bind(socket_fd, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(socket_fd, BACKLOG) == 0;
}

static bool connect_to(int socket_fd, const struct addrinfo *address) {
    struct timeval timeout = {settings->timeout / 1000, settings->timeout % 1000 * 1000L};
    setsockopt(socket_fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    return connect(socket_fd, address->ai_addr, address->ai_addrlen) == 0;
}

/* Tries the addresses of one family, and leaves the last failure in errno. */
static bool open_any(const struct addrinfo *addresses, int family) {
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        if (address->ai_family != family) continue;
        fd = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (fd < 0) continue;
        if ((settings->is_server ? listen_at : connect_to)(fd, address)) return true;
        int cause = errno;
        close(fd);
        errno = cause;
    }
    return false;
}

/* IPv4 comes first, as in debuggers. If the port is busy, IPv6 is not tried, because debuggers
 * would not connect to it there. */
static bool open_first(const struct addrinfo *addresses) {
    errno = 0;
    if (open_any(addresses, AF_INET)) return true;
    return errno != EADDRINUSE && open_any(addresses, AF_INET6);
}

static int bound_port(void) {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } address = {0};
    socklen_t length = sizeof address;
    getsockname(fd, &address.any, &length);
    return ntohs(address.any.sa_family == AF_INET ? address.ipv4.sin_port : address.ipv6.sin6_port);
}

static void print_failure(const char *cause) {
    fprintf(stderr, "ERROR: JDWP cannot %s %s:%d: %s\n",
            settings->is_server ? "listen at" : "connect to",
            settings->host ? settings->host : "localhost", settings->port, cause);
}

bool transport_open(const AgentSettings *chosen) {
    settings = chosen;
    bool is_wildcard = settings->host && strcmp(settings->host, "*") == 0;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = is_wildcard ? AI_PASSIVE : 0};
    char service[sizeof "65535"];
    snprintf(service, sizeof service, "%d", settings->port);
    struct addrinfo *addresses;
    int failure = getaddrinfo(is_wildcard ? NULL : settings->host, service, &hints, &addresses);
    if (failure) {
        print_failure(gai_strerror(failure));
        return false;
    }
    bool is_open = open_first(addresses);
    if (!is_open) print_failure(strerror(errno));
    freeaddrinfo(addresses);
    if (is_open) port = settings->is_server ? bound_port() : settings->port;
    is_listening = is_open && settings->is_server;
    return is_open;
}

int transport_port(void) {
    return port;
}

void transport_announce(void) {
    if (!settings->is_server || settings->is_quiet || settings->launch) return;
    dprintf(STDOUT_FILENO, "Listening for transport dt_socket at address: %d\n", port);
}

bool transport_is_open(void) {
    return is_listening || candidates.count > 0;
}

/* Without a host, a debugger connects to loopback. */
bool transport_append_address(Buffer *address) {
    if (!is_listening) return false;
    const char *host = settings->host;
    bool is_local = !host || strcmp(host, "*") == 0 || strcmp(host, "localhost") == 0 ||
                    strcmp(host, "127.0.0.1") == 0;
    buffer_format(address, "dt_socket:%s%s%d", is_local ? "" : host, is_local ? "" : ":", port);
    return true;
}

/* ---- Shaking hands ---- */

static _Noreturn void give_up(void) {
    exit(TRANSPORT_FAILURE_STATUS);
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void dismiss(Candidate *candidate) {
    list_remove(&candidates, candidate);
    uv_close((uv_handle_t *)&candidate->socket, free_handle);
}

static void refuse(Candidate *candidate, const char *cause) {
    fprintf(stderr, "Debugger failed to attach: %s\n", cause);
    if (!settings->is_server) give_up();
    dismiss(candidate);
}

static void admit(Candidate *candidate) {
    if (connection_is_in_use()) {
        refuse(candidate, "another debugger is attached");
        return;
    }
    /* That check may have found that the one debugger of an agent on demand has left. */
    if (uv_is_closing((uv_handle_t *)&candidate->socket)) return;
    uv_os_fd_t original;
    uv_fileno((uv_handle_t *)&candidate->socket, &original);
    if (settings->is_on_demand && !peer_is_owner(original)) {
        refuse(candidate, "it belongs to another user");
        return;
    }
    int copy = fcntl(original, F_DUPFD_CLOEXEC, 0); /* libuv closes the original */
    if (copy < 0) {
        refuse(candidate, strerror(errno));
        return;
    }
    dismiss(candidate);
    uv_timer_stop(&first_debugger_timer);
    connection_open(copy, (Bytes){(const uint8_t *)HANDSHAKE, HANDSHAKE_SIZE});
}

/* Gives libuv a buffer for the handshake alone, so that the first commands stay in the socket. */
static void offer_room(uv_handle_t *handle, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    Candidate *candidate = (Candidate *)handle;
    room->base = candidate->received + candidate->received_length;
    room->len = HANDSHAKE_SIZE - candidate->received_length;
}

static void on_handshake_bytes(uv_stream_t *socket, ssize_t count, const uv_buf_t *room) {
    (void)room;
    Candidate *candidate = (Candidate *)socket;
    if (count < 0) {
        refuse(candidate, "handshake failed - connection prematurely closed");
        return;
    }
    candidate->received_length += (size_t)count;
    if (memcmp(candidate->received, HANDSHAKE, candidate->received_length) != 0) {
        refuse(candidate, "handshake failed - expected >JDWP-Handshake<");
    } else if (candidate->received_length == HANDSHAKE_SIZE) {
        admit(candidate);
    }
}

static Candidate *new_candidate(void) {
    if (candidates.count == MAXIMUM_CANDIDATES) {
        refuse(candidates.items[0], "timeout during handshake");
    }
    Candidate *candidate = calloc(1, sizeof *candidate);
    uv_tcp_init(debug_loop(), &candidate->socket);
    list_add(&candidates, candidate);
    return candidate;
}

static void await_handshake(Candidate *candidate) {
    uv_tcp_nodelay(&candidate->socket, true);
    uv_read_start((uv_stream_t *)&candidate->socket, offer_room, on_handshake_bytes);
}

static bool is_allowed(const uv_tcp_t *socket) {
    struct sockaddr_storage peer;
    int length = sizeof peer;
    return uv_tcp_getpeername(socket, (struct sockaddr *)&peer, &length) == 0 &&
           settings_allow(settings, (struct sockaddr *)&peer);
}

static void on_connection(uv_stream_t *server, int status) {
    if (status < 0) return;
    Candidate *candidate = new_candidate();
    uv_accept(server, (uv_stream_t *)&candidate->socket);
    if (settings->allowed_count == 0 || is_allowed(&candidate->socket)) {
        await_handshake(candidate);
    } else {
        refuse(candidate, "its address is not among those that allow= lists");
    }
}

static void on_timeout(uv_timer_t *timer) {
    (void)timer;
    fprintf(stderr, "ERROR: JDWP timed out: no debugger attached in %d ms\n", settings->timeout);
    give_up();
}

void transport_start(void) {
    if (!first_debugger_timer.loop) uv_timer_init(debug_loop(), &first_debugger_timer);
    if (settings->timeout > 0) {
        uv_update_time(debug_loop());
        uv_timer_start(&first_debugger_timer, on_timeout, (uint64_t)settings->timeout, 0);
    }
    if (settings->is_server) {
        listener = malloc(sizeof *listener);
        uv_tcp_init(debug_loop(), listener);
        uv_tcp_open(listener, fd);
        uv_listen((uv_stream_t *)listener, BACKLOG, on_connection);
        return;
    }
    Candidate *candidate = new_candidate();
    uv_tcp_open(&candidate->socket, fd);
    await_handshake(candidate);
}

void transport_see_off(void) {
    transport_announce();
    if (!settings->is_on_demand) return;
    while (candidates.count > 0)
        dismiss(candidates.items[0]);
    uv_close((uv_handle_t *)listener, free_handle);
    is_listening = false;
    fputs("vitro: the debugger has left; no longer listening\n", stderr);
}
