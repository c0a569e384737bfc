/* TCP has no SO_PEERCRED, but the kernel lists every socket with its owner. */
#include "peer.h"

#include <netinet/in.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_SIZE = 256, WORDS_BEFORE_OWNER = 4, ESTABLISHED = 1 };

/* The line of the peer's socket has its address, ours and its state. A socket that was closed at
 * once has another state, and is listed as root's. */
static bool is_owned_in(const char *table_path, const char *prefix, const struct sockaddr_in *peer,
                        const struct sockaddr_in *own) {
    char wanted[LINE_SIZE];
    snprintf(wanted, sizeof wanted, ": %s%08X:%04X %s%08X:%04X %02X ", prefix,
             peer->sin_addr.s_addr, ntohs(peer->sin_port), prefix, own->sin_addr.s_addr,
             ntohs(own->sin_port), ESTABLISHED);
    FILE *table = fopen(table_path, "re");
    if (!table) return false;
    char line[LINE_SIZE];
    const char *at = NULL;
    while (!at && fgets(line, sizeof line, table))
        at = strstr(line, wanted);
    (void)fclose(table);
    if (!at) return false;
    at += strlen(wanted) - 1;
    for (int i = 1; at && i < WORDS_BEFORE_OWNER; i++)
        at = strchr(at + 1, ' ');
    if (!at) return false;
    unsigned long user = strtoul(at, NULL, 10);
    return user == geteuid() || user == 0;
}

/* Java's sockets are mostly of IPv6, with the IPv4 address mapped into theirs. */
bool peer_is_owner(int fd) {
    struct sockaddr_in peer = {0};
    struct sockaddr_in own = {0};
    if (getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) != 0 ||
        getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0) {
        return false;
    }
    char mapped[sizeof "0000000000000000FFFF0000"];
    snprintf(mapped, sizeof mapped, "%016X%08X", 0, htonl(UINT16_MAX));
    return is_owned_in("/proc/net/tcp", "", &peer, &own) ||
           is_owned_in("/proc/net/tcp6", mapped, &peer, &own);
}
