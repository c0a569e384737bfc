/* Decides when the fast form may run a method without its frame: a getter, an empty method, or one
 * that has an intrinsic. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_REPLACE_H
#define VITRO_EXEC_REPLACE_H

#include "executable.h"

/* A method whose whole body returns one field of `this`, or does nothing. */
bool method_is_getter(const Method *method);
bool method_is_empty(const Method *method);

/* Whether the method has an intrinsic that can stand for it now. */
bool intrinsic_is_usable(Method *method);

/* Has the top frame's call linked again when what may replace the callee changes. */
void watch_replaceable_site(const Thread *thread, Executable *callee);
/* Unlinks those calls, each of which asks to be watched again when it is linked. */
void forget_replaceable_sites(Executable *callee);
/* Undoes every replacement of the method, and of those whose helper it is. */
void reconsider_replacements(Method *method);

#endif
