/* Compares two versions of a method's code. Nothing here collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_BODIES_H
#define VITRO_RUNTIME_REDEFINE_BODIES_H

#include "vitro/classfile/classfile.h"

bool method_is_lambda_body(const MethodInfo *method);
/* Whether the file's code can be decoded and compared, although it is not verified yet. */
bool file_has_sound_code(const ClassFile *file);

/* Whether the two have the same bytecodes at the same indexes, once their constants are looked up.
 * A frame of one can then go on as a frame of the other. */
bool bodies_are_equivalent(const MethodInfo *old, const MethodInfo *new);
/* Like bodies_are_equivalent, but compares the lambdas that they create by code and not by name,
 * since javac may have renumbered those. */
bool lambdas_are_equivalent(const MethodInfo *old, const MethodInfo *new);

#endif
