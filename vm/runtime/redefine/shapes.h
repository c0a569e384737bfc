/* Compares the shapes of two versions of a class: its name, supertypes, modifiers, fields, nest,
 * permitted subclasses and record components. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_SHAPES_H
#define VITRO_RUNTIME_REDEFINE_SHAPES_H

#include "vitro/runtime/redefine.h"

/* Returns the first difference that a redefinition may not make, or REFUSAL_NONE. */
Refusal compare_shapes(const ClassFile *old, const ClassFile *new);

#endif
