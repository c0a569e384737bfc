/* When a swap gives the name of an anonymous or local class to what is really another class, the
 * old one retires. It stays as it is, for its objects and for the old code that names it. A
 * successor is made from the new file, and takes over the name in its loader. Debuggers are told
 * that the old class was unloaded, and see it under a name of its own from then on.
 *
 * Other classes of the same source file may name the retiring one. These are the bystanders. They
 * get a new version of their own code, in which the name means the successor. */
#ifndef VITRO_RUNTIME_REDEFINE_RETIREMENT_H
#define VITRO_RUNTIME_REDEFINE_RETIREMENT_H

#include "batch.h"

/* Whether the class is local or anonymous, or lies inside one that is. */
bool has_numbered_name(const Class *class);
/* Takes a class's name or a descriptor. */
bool text_names_retiring_class(const Batch *batch, const Symbol *text);
bool code_names_retiring_class(const Batch *batch, const MethodInfo *code);

/* Adds the bystanders to the batch. One that is itself local or anonymous retires too, since its
 * objects may hold those of the other. */
void retirement_add_bystanders(Batch *batch);

/* These two may load classes. */

Refusal retirement_derive_successor(Batch *batch, Candidate *candidate);
/* Has the loaded members of the candidate's nest find their host while that still lists them. */
Refusal retirement_settle_nest(Batch *batch, Candidate *candidate);

/* Follows the installing of the other candidates. */
void retirement_hand_over_names(const Batch *batch);

#endif
