/* What the class library needs in a run that can go back in time. */
#ifndef VITRO_JDK_PAST_H
#define VITRO_JDK_PAST_H

#include "vitro/base/types.h"

/* Loads what cannot be loaded in the past, and defines vitro.Time. A run with a journal does so at
 * its start. It runs Java code, and returns false if that threw. */
bool jdk_prepare_for_the_past(Thread *thread);

#endif
