/* Compares the shapes of two versions of a class: its name, supertypes, modifiers, fields, nest,
 * permitted subclasses and record components. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_SHAPES_H
#define VITRO_RUNTIME_REDEFINE_SHAPES_H

#include "vitro/runtime/redefine.h"

/* Returns the first difference that an agent may not make, or REFUSAL_NONE. */
Refusal compare_shapes(const ClassFile *old, const ClassFile *new);
bool files_have_same_supertypes(const ClassFile *old, const ClassFile *new);

/* Whether `info` declares that same field, though perhaps with other modifiers. */
bool field_is_kept_as(const Field *field, const FieldInfo *info);
bool file_keeps_field(const ClassFile *file, const Field *field);

#endif
