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

#endif
