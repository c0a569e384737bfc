/* The option launch=: starts a debugger, or anything else, when the agent starts. */
#ifndef JDWP_LAUNCH_H
#define JDWP_LAUNCH_H

#include "settings.h"

/* Runs the command, with the transport and the address as two more arguments, and does not wait
 * for it. No shell reads it. False, with the cause printed, if it cannot be run. */
bool launch_command(const AgentSettings *settings, int port);

#endif
