/* The part of a run that --from, --to, --thread and --test leave. Nothing here collects or switches
 * threads. */
#ifndef VITRO_ASK_SCOPE_H
#define VITRO_ASK_SCOPE_H

#include "vitro/base/types.h"

/* Starts following the tests, if --test is given. It precedes all Java code. */
void scope_start(void);
/* Whether what the thread does now may be in the scope. It is cheaper than naming the moment. */
bool scope_has(const Thread *thread);
bool scope_has_row(const Thread *thread, uint64_t moment);
/* Whether --test allows a test of that name. */
bool scope_has_test(const char *test);
/* The last tick that can be in the scope; UINT64_MAX if that is not known. */
uint64_t scope_last_tick(void);
/* For the end of the replay. Refuses a thread or a test that the run did not have. */
void scope_require_names(void);

#endif
