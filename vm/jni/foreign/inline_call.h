/* A foreign call on the loop's own OS thread. The function runs on a stack outside the world, and
 * switches back to its green thread for each request that is not simple. If it blocks, another OS
 * thread takes the loop over (see takeover.h), and the call's thread serves as its carrier from
 * then on. The journal cannot tell the two apart, except that only a carrier is ever waited for. */
#ifndef VITRO_JNI_INLINE_CALL_H
#define VITRO_JNI_INLINE_CALL_H

#include "mailbox.h"

typedef struct InlineCall InlineCall;

/* For the green thread, and only while the journal is live. */

/* NULL if there is no memory for its stack. The function starts at the first inline_call_run. */
InlineCall *inline_call_create(Thread *thread, const ForeignCall *foreign);
/* Runs the function up to its next request. NULL if it has blocked instead, now or earlier. */
Request *inline_call_run(InlineCall *call);
/* The mailbox of a call that has blocked. */
Carrier *inline_call_carrier(InlineCall *call);
void inline_call_reply(InlineCall *call, uint64_t reply);
/* Call this after its OPERATION_RETURN. */
void inline_call_free(InlineCall *call);
/* The mailbox of the thread's latest call that has blocked and not yet returned; or NULL. */
Carrier *inline_call_blocked(const Thread *thread);

/* For foreign code. */

/* Whether the calling OS thread is within such a call. */
bool inline_call_is_running(void);
/* Also for a call in a scratch copy, which has no InlineCall. */
uint64_t inline_call_request(Request *request);

#endif
