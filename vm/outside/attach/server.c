#include "vitro/outside/attach_server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "hand_over.h"
#include "vitro/options/options.h"
#include "vitro/outside/loop.h"

enum { BACKLOG = 16, CHUNK_SIZE = 4096, RETRY_MILLISECONDS = 20 };

/* One tool's connection, which carries one request. */
typedef struct Visit {
    uv_pipe_t tool;
    uv_pipe_t program; /* to the Attach Listener, if the request is passed on */
    uv_timer_t retry;
    uv_write_t writing;
    int open_handles;
    Buffer request;
    Buffer reply;
} Visit;

static AttachResponder responder;
static uv_pipe_t *listener;

/* ---- Serving a tool ---- */

static void on_closed(uv_handle_t *handle) {
    Visit *visit = handle->data;
    if (--visit->open_handles > 0) return;
    buffer_clear(&visit->request);
    buffer_clear(&visit->reply);
    free(visit);
}

static void end_visit(Visit *visit) {
    uv_handle_t *handles[] = {(uv_handle_t *)&visit->tool, (uv_handle_t *)&visit->program,
                              (uv_handle_t *)&visit->retry};
    visit->open_handles = COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        uv_close(handles[i], on_closed);
}

static void on_written(uv_write_t *writing, int status) {
    (void)status;
    end_visit(writing->handle->data);
}

static void send_reply(Visit *visit) {
    uv_buf_t bytes = {visit->reply.data, visit->reply.length};
    if (uv_write(&visit->writing, (uv_stream_t *)&visit->tool, &bytes, 1, on_written) != 0) {
        end_visit(visit);
    }
}

static void offer_room(uv_handle_t *handle, size_t suggested, uv_buf_t *room) {
    static char chunk[CHUNK_SIZE];
    (void)handle;
    (void)suggested;
    *room = (uv_buf_t){chunk, sizeof chunk};
}

static void on_reply_bytes(uv_stream_t *program, ssize_t count, const uv_buf_t *room) {
    Visit *visit = program->data;
    if (count >= 0) {
        buffer_append(&visit->reply, room->base, (size_t)count);
        return;
    }
    uv_read_stop(program);
    send_reply(visit);
}

static void pass_on(Visit *visit, bool awaits_reply) {
    int fd = attach_hand_over(buffer_bytes(&visit->request));
    if (fd < 0) {
        buffer_clear(&visit->reply);
        buffer_format(&visit->reply, "-1\nThe program cannot be reached: %s\n", strerror(errno));
    } else {
        uv_pipe_open(&visit->program, fd);
    }
    if (fd >= 0 && awaits_reply) {
        uv_read_start((uv_stream_t *)&visit->program, offer_room, on_reply_bytes);
    } else {
        send_reply(visit);
    }
}

static void respond(uv_timer_t *retry) {
    Visit *visit = retry->data;
    AttachRequest request;
    attach_parse(&visit->request, &request);
    switch (responder(&request, &visit->reply)) {
    case ATTACH_ANSWERED: send_reply(visit); break;
    case ATTACH_FOR_PROGRAM: pass_on(visit, true); break;
    case ATTACH_DEFERRED: pass_on(visit, false); break;
    case ATTACH_TOO_EARLY: uv_timer_start(retry, respond, RETRY_MILLISECONDS, 0); break;
    }
}

static void on_request_bytes(uv_stream_t *tool, ssize_t count, const uv_buf_t *room) {
    Visit *visit = tool->data;
    if (count > 0) buffer_append(&visit->request, room->base, (size_t)count);
    if (count < 0 || visit->request.length > ATTACH_REQUEST_LIMIT) {
        end_visit(visit);
    } else if (attach_parse(&visit->request, &(AttachRequest){0})) {
        uv_read_stop(tool);
        respond(&visit->retry);
    }
}

static bool is_trusted(uid_t user) {
    return user == geteuid() || user == 0;
}

static bool has_trusted_peer(const uv_pipe_t *tool) {
    uv_os_fd_t fd;
    struct ucred peer;
    return uv_fileno((const uv_handle_t *)tool, &fd) == 0 &&
           getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           is_trusted(peer.uid);
}

static void on_connection(uv_stream_t *server, int status) {
    if (status < 0) return;
    Visit *visit = calloc(1, sizeof *visit);
    visit->request.outside = visit->reply.outside = true;
    uv_pipe_init(loop_handle(), &visit->tool, false);
    uv_pipe_init(loop_handle(), &visit->program, false);
    uv_timer_init(loop_handle(), &visit->retry);
    visit->tool.data = visit->program.data = visit->retry.data = visit;
    if (uv_accept(server, (uv_stream_t *)&visit->tool) == 0 && has_trusted_peer(&visit->tool)) {
        uv_read_start((uv_stream_t *)&visit->tool, offer_room, on_request_bytes);
    } else {
        end_visit(visit);
    }
}

/* ---- The socket ---- */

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

/* A tool connects as soon as it sees the socket's file, so the file is renamed into place only when
 * it is ready. */
static bool publish(int fd) {
    struct sockaddr_un draft = address_of("/tmp", ".java_draft");
    unlink(draft.sun_path);
    return fchmod(fd, S_IRUSR | S_IWUSR) == 0 &&
           bind(fd, (struct sockaddr *)&draft, sizeof draft) == 0 &&
           chown(draft.sun_path, geteuid(), getegid()) == 0 && listen(fd, BACKLOG) == 0 &&
           rename(draft.sun_path, socket_address().sun_path) == 0;
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

/* The socket is opened anew if its file is gone, as after a clean-up of /tmp. */
static void open_socket(void) {
    if (listener && access(socket_address().sun_path, F_OK) == 0) return;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || !publish(fd)) {
        dprintf(STDERR_FILENO, "vitro: cannot listen at %s: %s\n", socket_address().sun_path,
                strerror(errno));
        if (fd >= 0) close(fd);
        return;
    }
    if (listener) {
        uv_close((uv_handle_t *)listener, free_handle);
    } else {
        (void)atexit(remove_socket);
    }
    listener = malloc(sizeof *listener);
    uv_pipe_init(loop_handle(), listener, false);
    uv_pipe_open(listener, fd);
    uv_listen((uv_stream_t *)listener, BACKLOG, on_connection);
}

static bool has_request_in(const char *folder) {
    struct stat status;
    return stat(address_of(folder, ".attach_pid").sun_path, &status) == 0 &&
           is_trusted(status.st_uid);
}

bool attach_server_answer_signal(void) {
    if (!responder || !(has_request_in(".") || has_request_in("/tmp"))) return false;
    open_socket();
    return true;
}

void attach_server_create(AttachResponder chosen) {
    /* A VM of the same process id may have been killed, and left its socket. */
    remove_socket();
    if (options.disable_attach) return;
    responder = chosen;
    /* A tool that finds no socket sends SIGQUIT, which under -Xrs would end the process. */
    if (options.start_attach_listener || options.reduce_signal_usage) open_socket();
}
