/* A session lasts from a debugger's attaching to its detaching. It serves the debugger's commands
 * in order, and at the end undoes its requests and suspensions. */
#ifndef JDWP_SESSION_H
#define JDWP_SESSION_H

#include "packet.h"

void session_begin(void);
/* Clears the requests, lets go of the objects, and resumes every thread. */
void session_end(void);
/* Runs the command in one whole packet, and replies. */
void session_serve(Bytes packet);

/* A handler calls this if it will reply later. Returns the packet id to pass to session_reply. */
int32_t session_defer_reply(void);
/* `body` is left out of an error's reply. */
void session_reply(int32_t id, DebugError error, const Writer *body);
/* A handler calls this to have `action` run once its reply has been sent. */
void session_after_reply(void (*action)(void));

#endif
