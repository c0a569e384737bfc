/* Landmarks as a recording stores them. */
#ifndef VITRO_OUTSIDE_LANDMARKS_H
#define VITRO_OUTSIDE_LANDMARKS_H

#include "vitro/base/table.h"
#include "vitro/outside/tuning.h"

/* Those that were recorded since the caller last emptied this. */
Buffer *landmarks_unstored(void);

/* Adds a stored block's to those that the replay follows. False if the block is damaged. */
bool landmarks_load(Bytes block);
void landmarks_unload(void);

#endif
