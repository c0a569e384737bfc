/* What the files of vm/base/ offer one another. */
#ifndef VITRO_BASE_H
#define VITRO_BASE_H

#include "vitro/area.h"

void blocks_create(Area area);
void stacks_create(Area area);
/* Makes a segmentation fault, or its like, a fatal error. */
void fatal_catch_faults(void);

#endif
