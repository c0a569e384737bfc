/* What the files of vm/base/ offer one another. */
#ifndef VITRO_BASE_H
#define VITRO_BASE_H

#include "vitro/base/area.h"

/* The unit in which writes are tracked. It is the size of a huge page, so that protecting a granule
 * never splits one. */
#define GRANULE_SIZE (2 * MEGABYTE)

void blocks_create(Area area);
void stacks_create(Area area);
/* Sets the part of the world in which world_watch_writes tracks writes. */
void writes_create(Area area);
/* Marks an area as written by the kernel, as by madvise, which causes no fault. */
void writes_note(Area area);
/* Makes a segmentation fault, or its like, a fatal error. */
void fatal_catch_faults(void);

#endif
