/* Compares two versions of a class file. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_COMPARE_H
#define VITRO_RUNTIME_REDEFINE_COMPARE_H

#include "vitro/runtime/redefine.h"

/* Whether the two agree in all that a redefinition may not change, methods aside. */
Refusal compare_shapes(const ClassFile *old, const ClassFile *new);
/* Whether the two have the same bytecodes at the same indexes, once their constants are looked up.
 * A frame of one can then go on as a frame of the other. */
bool bodies_are_equivalent(const MethodInfo *old, const MethodInfo *new);
/* The same, but the lambdas that they make may have been numbered anew. */
bool lambdas_are_equivalent(const MethodInfo *old, const MethodInfo *new);

#endif
