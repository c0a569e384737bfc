/* Gives the static fields that a hot swap has added their first values. */
#ifndef VITRO_RUNTIME_ADDED_STATICS_H
#define VITRO_RUNTIME_ADDED_STATICS_H

#include "vitro/base/types.h"

/* Precedes each use of such a field by a bytecode, and works as a class's initialisation does: the
 * first thread to come runs the initialisers, and the others wait for it. It may collect and switch
 * threads. It throws nothing: if an initialiser does, that is printed. */
void class_initialize_added_statics(Thread *thread, Class *class);

#endif
