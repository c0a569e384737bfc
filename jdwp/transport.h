/* Finds debuggers: listens for them or connects to one, and shakes hands. Any number may be shaking
 * hands at once, so that a silent one keeps nobody out. */
#ifndef JDWP_TRANSPORT_H
#define JDWP_TRANSPORT_H

#include "settings.h"

/* What the process exits with if the transport fails. */
enum { TRANSPORT_FAILURE_STATUS = 2 };

/* Binds or connects, but serves nothing yet. False, with the cause printed, if it cannot. */
bool transport_open(const AgentSettings *settings);
/* Starts accepting debuggers and shaking hands, on the loop. A socket that completes the handshake
 * is passed to connection_open. */
void transport_start(void);
/* Prints the "Listening for transport" line, if the settings ask for it. */
void transport_announce(void);
/* The port that was bound or connected to. */
int transport_port(void);
/* Whether it listens, or still shakes hands with the debugger that it has connected to. */
bool transport_is_open(void);
/* Appends where it listens, as "dt_socket:5005". False if it does not. */
bool transport_append_address(Buffer *address);
/* Call this when a debugger has left. It stops listening, or says again where it does. */
void transport_see_off(void);

#endif
