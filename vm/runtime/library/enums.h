/* What follows from swapping an enum for one with other constants. The constants take the ordinals
 * of the new source, since javac may have compiled those into switches. All that is indexed by an
 * ordinal is then rearranged: the compilers' switch tables, EnumSets and EnumMaps. */
#ifndef VITRO_RUNTIME_LIBRARY_ENUMS_H
#define VITRO_RUNTIME_LIBRARY_ENUMS_H

#include "vitro/class/class.h"

/* How the name of a field with a switch table begins. The enum's name follows. */
#define JAVAC_SWITCH_TABLE "$SwitchMap$"
#define ECLIPSE_SWITCH_TABLE "$SWITCH_TABLE$"

/* Whether it is the compiler's field from which values() copies its result. */
bool field_lists_enum_constants(const Field *field);
/* That field's array; NULL if the class is no enum. */
Array *enum_constants(const Class *class);
/* Whether the file has other constants than the class, or has them in another order. */
bool enum_constants_differ(const Class *class, const ClassFile *file);
/* The EnumSets of a small enum are one long each. If some may exist, this gives the first constant
 * of the file's that would not fit; else NULL. */
const FieldInfo *enum_constant_beyond_sets(const Class *class, const ClassFile *file);

/* Call this when the class has its new array of constants. It may collect and throw
 * OutOfMemoryError, but does not switch threads. */
void enum_renumber(Thread *thread, Class *class, Array *old_constants);

#endif
