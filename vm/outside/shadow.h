/* The shadow is the world's own copy of the off-heap bytes that Java code has written or read. It
 * is kept alike in a recorded run and in its replay, so it predicts what a read will give, and only
 * a read that gives something else needs a journal entry. It is also all that a scratch copy of the
 * past has of off-heap memory.
 *
 * What it predicts is part of the recordings' format: docs/recording-format.md has the rules.
 * Nothing here collects or switches threads. */
#ifndef VITRO_OUTSIDE_SHADOW_H
#define VITRO_OUTSIDE_SHADOW_H

#include "vitro/base/types.h"

/* Gives the prediction. False if some of it is only a guess: Java code has not touched those bytes,
 * or they have been forgotten. */
bool shadow_read(uint64_t address, void *into, size_t size);
/* Writes the bytes, and says whether they were the ones predicted. */
bool shadow_write(uint64_t address, const void *from, size_t size);
void shadow_fill(uint64_t address, uint8_t value, size_t size);
void shadow_copy(uint64_t from, uint64_t to, size_t size);
/* Makes the prediction a guess, and otherwise leaves it as it is. */
void shadow_forget(uint64_t address, size_t size);
bool shadow_has_page_of(uint64_t address);

/* For a scratch copy: as realloc, for memory that exists only in the shadow. */
uint64_t shadow_reallocate(uint64_t address, size_t size);

#endif
