/* Finds out whose process is at the other end of a connection within this machine. */
#ifndef JDWP_PEER_H
#define JDWP_PEER_H

#include <stdbool.h>

/* Whether the peer of an IPv4 socket belongs to the VM's own user, or to root. */
bool peer_is_owner(int fd);

#endif
