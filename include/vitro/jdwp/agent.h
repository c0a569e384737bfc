/* The JDWP agent, as the VM's start-up sees it. All else goes the other way, through debug.h. */
#ifndef VITRO_JDWP_AGENT_H
#define VITRO_JDWP_AGENT_H

#include <stdbool.h>

/* Takes what follows -agentlib:jdwp=. Call it after loop_create, and before the class library
 * starts. False, with the cause printed, if an option is refused or the address cannot be used. */
bool agent_create(const char *options);

#endif
