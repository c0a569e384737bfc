/* One debugger's stay: serves its commands in order, and undoes what it asked for when it goes. */
#ifndef JDWP_SESSION_H
#define JDWP_SESSION_H

#include "packet.h"

void session_begin(void);
/* Clears the requests, lets go of the objects, and resumes every thread. */
void session_end(void);
/* Takes a whole packet. */
void session_serve(Bytes packet);

/* For a handler whose work ends later. Gives the id for session_reply. */
int32_t session_defer_reply(void);
/* `body` is left out of an error's reply. */
void session_reply(int32_t id, DebugError error, const Writer *body);
/* For a handler: this follows the sending of its reply. */
void session_after_reply(void (*action)(void));

#endif
