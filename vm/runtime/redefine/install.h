/* The step of a redefinition that changes a class. It cannot fail, and neither collects nor
 * switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_INSTALL_H
#define VITRO_RUNTIME_REDEFINE_INSTALL_H

#include "vitro/class/class.h"

/* Says whether methods came or went. */
bool class_install_file(Class *class, const ClassFile *file);

#endif
