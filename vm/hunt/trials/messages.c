/* The encoding of plans and results. The command links this file too, so it uses nothing of the VM.
 */
#include "vitro/hunt/trial.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static void put_part(Buffer *bytes, const void *data, uint64_t length) {
    buffer_append(bytes, &length, sizeof length);
    if (length) buffer_append(bytes, data, length);
}

/* Gives absent bytes if no whole part is left. */
static Bytes take_part(Bytes *bytes) {
    uint64_t length;
    if (bytes->length < sizeof length) return (Bytes){0};
    memcpy(&length, bytes->data, sizeof length);
    if (length > bytes->length - sizeof length) return (Bytes){0};
    Bytes part = {bytes->data + sizeof length, length};
    *bytes = (Bytes){part.data + length, bytes->length - sizeof length - length};
    return part;
}

static bool take_fixed(Bytes *bytes, void *into, size_t size) {
    Bytes part = take_part(bytes);
    if (part.length == size) memcpy(into, part.data, size);
    return part.length == size;
}

static bool take_buffer(Bytes *bytes, Buffer *into) {
    Bytes part = take_part(bytes);
    if (part.data) buffer_append(into, part.data, part.length);
    return part.data != NULL;
}

void plan_write(Buffer *bytes, const Plan *plan) {
    put_part(bytes, &plan->settings, sizeof plan->settings);
    put_part(bytes, plan->choices.data, plan->choices.length);
}

bool plan_read(Bytes bytes, Plan *plan) {
    return take_fixed(&bytes, &plan->settings, sizeof plan->settings) &&
           take_buffer(&bytes, &plan->choices);
}

void result_write(Buffer *bytes, const Result *result) {
    put_part(bytes, &result->kind, sizeof result->kind);
    put_part(bytes, &result->knowledge, sizeof result->knowledge);
    put_part(bytes, result->choices.data, result->choices.length);
    put_part(bytes, result->signature.data, result->signature.length);
    put_part(bytes, result->description.data, result->description.length);
    put_part(bytes, result->story.data, result->story.length);
}

bool result_read(Bytes bytes, Result *result) {
    return take_fixed(&bytes, &result->kind, sizeof result->kind) &&
           take_fixed(&bytes, &result->knowledge, sizeof result->knowledge) &&
           take_buffer(&bytes, &result->choices) && take_buffer(&bytes, &result->signature) &&
           take_buffer(&bytes, &result->description) && take_buffer(&bytes, &result->story);
}

void result_clear(Result *result) {
    buffer_clear(&result->choices);
    buffer_clear(&result->signature);
    buffer_clear(&result->description);
    buffer_clear(&result->story);
}

/* ---- Messages ---- */

typedef struct Header {
    uint64_t kind;
    uint64_t length;
} Header;

/* One call sends it all, so that the receiver is woken only once. */
bool message_send(int socket, MessageKind kind, Bytes contents) {
    Header header = {kind, contents.length};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)contents.data, contents.length}};
    for (size_t part = 0; part < COUNT_OF(parts);) {
        struct msghdr message = {.msg_iov = parts + part, .msg_iovlen = COUNT_OF(parts) - part};
        ssize_t sent = sendmsg(socket, &message, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return false;
        for (; part < COUNT_OF(parts) && (size_t)sent >= parts[part].iov_len; part++)
            sent -= (ssize_t)parts[part].iov_len;
        if (part == COUNT_OF(parts)) break;
        parts[part].iov_base = (char *)parts[part].iov_base + sent;
        parts[part].iov_len -= (size_t)sent;
    }
    return true;
}

static bool receive_fully(int socket, void *into, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(socket, (char *)into + done, length - done);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        done += (size_t)count;
    }
    return true;
}

MessageKind message_receive(int socket, Buffer *contents) {
    static char piece[2 * PLACE_COUNT];
    Header header;
    contents->length = 0;
    buffer_append(contents, "", 0);
    if (!receive_fully(socket, &header, sizeof header)) return MESSAGE_NONE;
    while (contents->length < header.length) {
        size_t left = header.length - contents->length;
        size_t size = left < sizeof piece ? left : sizeof piece;
        if (!receive_fully(socket, piece, size)) return MESSAGE_NONE;
        buffer_append(contents, piece, size);
    }
    return (MessageKind)header.kind;
}

int socket_at(const char *path, bool listens) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s", path) >= room) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int made = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct sockaddr *name = (const struct sockaddr *)&address;
    if (made < 0) return -1;
    if (listens ? bind(made, name, sizeof address) == 0 && listen(made, SOMAXCONN) == 0
                : connect(made, name, sizeof address) == 0) {
        return made;
    }
    close(made);
    return -1;
}
