/* Landmarks as a recording stores them. */
#ifndef VITRO_OUTSIDE_LANDMARKS_H
#define VITRO_OUTSIDE_LANDMARKS_H

#include "vitro/base/table.h"
#include "vitro/outside/tuning.h"

/* The landmarks that are recorded but not yet in the file. The caller empties the buffer. */
Buffer *landmarks_unstored(void);

/* Adds the landmarks in a block of a file to those that the replay follows. Returns false if the
 * block is damaged. */
bool landmarks_load(Bytes block);
void landmarks_unload(void);

#endif
