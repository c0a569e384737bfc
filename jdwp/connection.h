/* The socket of the attached debugger: cuts what arrives into packets, and queues what is sent.
 *
 * Memory stays bounded. While much is unsent, no command is served, and an event pauses the
 * program; a debugger that then reads nothing for ten seconds is dropped. */
#ifndef JDWP_CONNECTION_H
#define JDWP_CONNECTION_H

#include "packet.h"

/* Past this many queued bytes, whatever makes more of them waits. */
enum { BACKLOG_LIMIT = 1024 * 1024 };

/* Takes over the socket, sends the greeting, and begins a session. */
void connection_open(int fd, Bytes greeting);
bool connection_is_open(void);
/* Whether a debugger is attached, and has not hung up since the loop last looked. */
bool connection_is_in_use(void);
/* Sends what is queued, as far as the socket takes it, and ends the session. On the loop only. */
void connection_close(void);

/* Does nothing without a debugger. */
void connection_send(const Writer *packets);
/* Waits, for a bounded time, until all is sent: the process is about to end. */
void connection_drain(void);
/* Holds later commands back while one is unfinished, so that they do not overtake it. */
void connection_hold_commands(bool is_held);

#endif
