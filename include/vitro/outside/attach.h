/* The requests of tools that attach by process id, and how the Attach Listener thread gets those
 * that must run Java code. Mockito and profilers load a Java agent that way. attach_server.h has
 * the socket itself. */
#ifndef VITRO_OUTSIDE_ATTACH_H
#define VITRO_OUTSIDE_ATTACH_H

#include "vitro/base/table.h"

/* A request is these five texts, each ended by a NUL. A reply is a line with 0, or another number
 * for a failure, and then the operation's output or the failure's cause. */
typedef struct AttachRequest {
    const char *version;
    const char *operation;
    const char *arguments[3];
} AttachRequest;

#define ATTACH_VERSION "1"
enum { ATTACH_WRONG_VERSION = 101, ATTACH_REQUEST_LIMIT = 64 * 1024 };

/* False while some of the texts are still to come. They point into `bytes`. */
bool attach_parse(const Buffer *bytes, AttachRequest *request);

/* The results of the functions below are journaled. Those that take a Thread may switch threads. */

/* The file descriptor on which connections arrive, or -1. */
int attach_listen(void);
/* False only in a recording of format 1, where the thread had the socket itself, and its file could
 * vanish. */
bool attach_is_reachable(void);
/* The next request's connection; -1 if there was none. */
int attach_accept(Thread *thread, int listener);
/* Appends a part of the request. False if no more comes. */
bool attach_receive(Thread *thread, int connection, Buffer *request);
void attach_send(Thread *thread, int connection, Bytes reply);
void attach_close(int fd);

#endif
