/* Decides when the fast form may run a method without its frame: a getter, an empty method, or one
 * that has an intrinsic. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_REPLACE_H
#define VITRO_EXEC_REPLACE_H

#include "executable.h"

/* Whether the whole body only returns a field of `this`, and whether it only returns. */
bool method_is_getter(const Method *method);
bool method_is_empty(const Method *method);

/* Whether the method has an intrinsic that may replace it now: its helpers' classes are
 * initialised, and no observer wants a helper. */
bool intrinsic_is_usable(Method *method);

/* Registers the top frame's call with the callee, so that the call is unlinked if the callee's
 * replacement changes. */
void watch_replaceable_site(const Thread *thread, Executable *callee);
/* Unlinks the calls that are registered with the callee. Each registers again when it is
 * relinked. */
void forget_replaceable_sites(Executable *callee);
/* Undoes every replacement of the method, and of the intrinsics that have it as a helper. */
void reconsider_replacements(Method *method);

#endif
