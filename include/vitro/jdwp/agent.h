/* Starts the JDWP agent. That is all that the VM asks of it: from then on the agent calls the VM,
 * through debug.h. */
#ifndef VITRO_JDWP_AGENT_H
#define VITRO_JDWP_AGENT_H

#include "vitro/base/table.h"

/* Takes what follows -agentlib:jdwp=. Call it after loop_create, and before the class library
 * starts. False, with the cause printed, if an option is refused or the address cannot be used. */
bool agent_create(const char *options);
/* For the loop, when a tool asks where a debugger can attach. If the agent is not listening, it
 * does so on loopback until one debugger has come and gone. Appends the address as the attach API
 * has it, or returns false if no debugger can attach now. */
bool agent_listen_for_tool(Buffer *address);

#endif
