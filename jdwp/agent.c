#include "vitro/agent.h"

#include <stdio.h>

bool agent_create(const char *options) {
    fprintf(stderr, "ERROR: this build has no JDWP agent for: %s\n", options);
    return false;
}
