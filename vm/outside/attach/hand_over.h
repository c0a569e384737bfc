/* How the loop passes a tool's request on to the Attach Listener thread. */
#ifndef VITRO_OUTSIDE_ATTACH_HAND_OVER_H
#define VITRO_OUTSIDE_ATTACH_HAND_OVER_H

#include "vitro/base/types.h"

/* Returns the socket on which the reply will come, or -1 with errno set. */
int attach_hand_over(Bytes request);

#endif
