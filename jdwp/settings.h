/* The agent's own options: what follows -agentlib:jdwp=. */
#ifndef JDWP_SETTINGS_H
#define JDWP_SETTINGS_H

#include <netinet/in.h>

#include "vitro/debug/debug.h"

enum { MAXIMUM_ALLOWED_NETWORKS = 32 };

/* An IPv4 network is held as IPv4-mapped IPv6. */
typedef struct Network {
    struct in6_addr address;
    int prefix_length;
} Network;

typedef struct AgentSettings {
    char *text; /* a copy of the options, which the strings below point into */
    const char *transport;
    const char *host; /* NULL for loopback; "*" for every interface */
    int port;
    bool has_address;
    bool is_server;
    bool suspends;
    bool is_quiet;
    bool uses_modified_utf8;
    bool starts_on_uncaught;
    bool lists_virtual_threads;
    bool wants_help;
    bool is_on_demand; /* for one debugger, of the same user or root, that a tool has announced */
    const char *starts_on_throw; /* an exception's class */
    const char *launch;
    int timeout; /* in milliseconds; 0 for none */
    Network allowed[MAXIMUM_ALLOWED_NETWORKS];
    int allowed_count; /* 0 allows everyone */
} AgentSettings;

/* Those of this run. */
const AgentSettings *agent_settings(void);

static inline bool protocol_has_virtual_threads(void) {
    enum { FIRST_RELEASE = 21 };
    return debug_release() >= FIRST_RELEASE;
}

/* False, with the cause appended to `problem`, if an option is refused. */
bool settings_parse(AgentSettings *settings, const char *options, Buffer *problem);
void settings_print_help(void);
bool settings_allow(const AgentSettings *settings, const struct sockaddr *peer);

#endif
