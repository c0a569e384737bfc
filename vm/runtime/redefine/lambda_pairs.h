/* Tells which lambda of a new class file is which of the old one.
 *
 * Only peers can be the same: lambdas in methods of one name, for one interface, and nested equally
 * deep. Those whose code is unchanged are paired first, wherever they stand. They divide the others
 * into gaps. An edited lambda is paired with the one at its place in the same gap, but only if the
 * gap is as long as it was, and no other changed lambda is as much like either of the two.
 *
 * Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_LAMBDA_PAIRS_H
#define VITRO_RUNTIME_REDEFINE_LAMBDA_PAIRS_H

#include "vitro/base/table.h"
#include "vitro/classfile/classfile.h"

/* Calls `report` for the body of each lambda of the new file, in the order of the code. `old` is
 * NULL for one that is new, or in doubt. */
void lambdas_pair(const ClassFile *old_file, const ClassFile *new_file,
                  void (*report)(const MethodInfo *old, const MethodInfo *new, void *context),
                  void *context);

#endif
