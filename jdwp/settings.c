#include "settings.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV4_BITS = 32, IPV6_BITS = 128 };

static bool parse_number(const char *text, long maximum, int *number) {
    if (!*text || text[strspn(text, "0123456789")]) return false;
    long value = strtol(text, NULL, 10);
    *number = (int)value;
    return value <= maximum;
}

static bool parse_flag(const char *text, bool *flag) {
    *flag = strcmp(text, "y") == 0;
    return *flag || strcmp(text, "n") == 0;
}

static struct in6_addr map_ipv4(struct in_addr ipv4) {
    struct in6_addr mapped = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(&mapped.s6_addr[sizeof mapped - sizeof ipv4], &ipv4, sizeof ipv4);
    return mapped;
}

static bool parse_network(char *text, Network *network) {
    const char *address = strsep(&text, "/");
    struct in_addr ipv4;
    bool is_ipv4 = inet_pton(AF_INET, address, &ipv4) == 1;
    if (is_ipv4) {
        network->address = map_ipv4(ipv4);
    } else if (inet_pton(AF_INET6, address, &network->address) != 1) {
        return false;
    }
    int bits = is_ipv4 ? IPV4_BITS : IPV6_BITS;
    int prefix_length = bits;
    if (text && (!parse_number(text, bits, &prefix_length) || prefix_length == 0)) return false;
    network->prefix_length = prefix_length + IPV6_BITS - bits;
    return true;
}

static bool parse_allow(AgentSettings *settings, char *value) {
    settings->allowed_count = 0;
    if (strcmp(value, "*") == 0) return true;
    for (char *entry; (entry = strsep(&value, "+"));) {
        if (settings->allowed_count == MAXIMUM_ALLOWED_NETWORKS) return false;
        if (!parse_network(entry, &settings->allowed[settings->allowed_count++])) return false;
    }
    return true;
}

static bool parse_address(AgentSettings *settings, char *value) {
    settings->has_address = true;
    settings->host = NULL;
    char *colon = strrchr(value, ':');
    if (!colon) return parse_number(value, UINT16_MAX, &settings->port);
    *colon = '\0';
    if (value[0] == '[' && colon[-1] == ']') {
        value++;
        colon[-1] = '\0';
    }
    if (*value) settings->host = value;
    return parse_number(colon + 1, UINT16_MAX, &settings->port);
}

static bool parse_transport(AgentSettings *settings, char *value) {
    settings->transport = value;
    return strcmp(value, "dt_socket") == 0;
}

static bool parse_timeout(AgentSettings *settings, char *value) {
    return parse_number(value, INT_MAX, &settings->timeout);
}

typedef struct Option {
    const char *name;
    const char *form;
    const char *meaning;
    /* Without a parser, the value goes to this member: a bool if the form is y|n, else a string. */
    bool (*parse)(AgentSettings *settings, char *value);
    size_t member;
} Option;

#define MEMBER(name) NULL, offsetof(AgentSettings, name)

static bool parse_obsolete(AgentSettings *settings, char *value) {
    (void)settings;
    bool ignored;
    return parse_flag(value, &ignored);
}

static const Option OPTIONS[] = {
    {"transport", "dt_socket", "required; the only transport", parse_transport, 0},
    {"address", "[HOST:]PORT", "a bare port is on loopback, *:PORT on every interface",
     parse_address, 0},
    {"server", "y|n", "listen for a debugger, or connect to one (default n)", MEMBER(is_server)},
    {"suspend", "y|n", "wait for the debugger before running (default y)", MEMBER(suspends)},
    {"allow", "IP[/BITS]+...", "accept only these debuggers (default *, any)", parse_allow, 0},
    {"timeout", "MILLISECONDS", "give up waiting for the first debugger (default 0, never)",
     parse_timeout, 0},
    {"launch", "COMMAND", "run it when the agent starts, with the transport and the address",
     MEMBER(launch)},
    {"onthrow", "CLASS", "start the agent only when this is thrown", MEMBER(starts_on_throw)},
    {"onuncaught", "y|n", "start it only at an uncaught exception (default n)",
     MEMBER(starts_on_uncaught)},
    {"includevirtualthreads", "y|n", "list virtual threads too, since JDK 21 (default n)",
     MEMBER(lists_virtual_threads)},
    {"mutf8", "y|n", "send modified UTF-8 (default n)", MEMBER(uses_modified_utf8)},
    {"quiet", "y|n", "do not print the \"Listening\" line (default n)", MEMBER(is_quiet)},
    {"strict", "y|n", "no effect", parse_obsolete, 0},
    {"stdalloc", "y|n", "no effect", parse_obsolete, 0},
};

static bool apply(AgentSettings *settings, const Option *option, char *value) {
    if (!value || !*value) return false;
    if (option->parse) return option->parse(settings, value);
    void *member = (char *)settings + option->member;
    if (strcmp(option->form, "y|n") == 0) return parse_flag(value, member);
    *(const char **)member = value;
    return true;
}

static bool parse_option(AgentSettings *settings, char *text, Buffer *problem) {
    const char *name = strsep(&text, "=");
    if (strcmp(name, "help") == 0) {
        settings->wants_help = true;
        return true;
    }
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (strcmp(name, option->name) != 0) continue;
        if (apply(settings, option, text)) return true;
        buffer_format(problem, "option syntax error: expected %s=%s", name, option->form);
        return false;
    }
    buffer_format(problem, "option syntax error: there is no option \"%s\"", name);
    return false;
}

static const char *inconsistency(const AgentSettings *settings) {
    if (settings->lists_virtual_threads && !protocol_has_virtual_threads()) {
        return "includevirtualthreads needs JDK 21 or later";
    }
    if (!settings->transport) return "Must specify a transport";
    if (!settings->is_server && !settings->has_address) {
        return "Non-server transport dt_socket must have a connection address specified through "
               "the 'address=' option";
    }
    if (!settings->is_server && settings->allowed_count > 0) return "allow= needs server=y";
    if ((settings->starts_on_throw || settings->starts_on_uncaught) && !settings->launch) {
        return "Specify launch=<command line> when using onthrow or onuncaught suboption";
    }
    return NULL;
}

bool settings_parse(AgentSettings *settings, const char *options, Buffer *problem) {
    *settings = (AgentSettings){.text = strdup(options), .suspends = true};
    char *rest = settings->text;
    while (rest && *rest) {
        if (!parse_option(settings, strsep(&rest, ","), problem)) return false;
    }
    const char *cause = settings->wants_help ? NULL : inconsistency(settings);
    if (cause) buffer_format(problem, "%s", cause);
    return !cause;
}

void settings_print_help(void) {
    enum { MEANING_COLUMN = 29 };
    printf("jdwp usage: vitro -agentlib:jdwp=[help]|[<option>=<value>, ...]\n\n");
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        int width = printf("  %s=%s", option->name, option->form);
        printf("%*s%s\n", MEANING_COLUMN - width, "", option->meaning);
    }
    printf("\nExample: vitro -agentlib:jdwp=transport=dt_socket,server=y,address=5005 Main\n");
}

static bool network_contains(const Network *network, const struct in6_addr *address) {
    for (int bit = 0; bit < network->prefix_length; bit++) {
        int difference = network->address.s6_addr[bit / 8] ^ address->s6_addr[bit / 8];
        if (difference & (0x80 >> bit % 8)) return false;
    }
    return true;
}

bool settings_allow(const AgentSettings *settings, const struct sockaddr *peer) {
    struct in6_addr address = peer->sa_family == AF_INET
                                  ? map_ipv4(((const struct sockaddr_in *)peer)->sin_addr)
                                  : ((const struct sockaddr_in6 *)peer)->sin6_addr;
    for (int i = 0; i < settings->allowed_count; i++) {
        if (network_contains(&settings->allowed[i], &address)) return true;
    }
    return settings->allowed_count == 0;
}
