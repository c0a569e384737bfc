/* A compiler numbers the bodies of a class's lambdas as it meets them, so one more lambda renames
 * the later ones. The lambda objects that exist, and the frames of old code, still call the old
 * names. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_LAMBDAS_H
#define VITRO_RUNTIME_REDEFINE_LAMBDAS_H

#include "batch.h"

/* Appends a copy of the candidate's file in which each lambda that the class already has keeps its
 * name, and no other takes a name that it ever had. It appends nothing if that is the file itself.
 */
void lambdas_keep_names(const Batch *batch, const Candidate *candidate, Buffer *renamed);

#endif
