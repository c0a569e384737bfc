/* The JDK's image, lib/modules, as the boot loader reads it. */
#ifndef VITRO_RUNTIME_IMAGE_H
#define VITRO_RUNTIME_IMAGE_H

#include "vitro/base/types.h"

/* NULL if the module has no such class. The result lasts for good. */
const ClassFile *image_find_class(const Symbol *module, const Symbol *name);

#endif
