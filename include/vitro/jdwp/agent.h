/* Starts the JDWP agent. That is all that the VM asks of it: from then on the agent calls the VM,
 * through debug.h. */
#ifndef VITRO_JDWP_AGENT_H
#define VITRO_JDWP_AGENT_H

#include <stdbool.h>

/* Takes what follows -agentlib:jdwp=. Call it after loop_create, and before the class library
 * starts. False, with the cause printed, if an option is refused or the address cannot be used. */
bool agent_create(const char *options);

#endif
