/* Where the journal's bytes are: in blocks, which a file may take or supply. An entry may span
 * blocks only in a file, and only if it is bigger than a block can be. */
#ifndef VITRO_OUTSIDE_JOURNAL_BLOCKS_H
#define VITRO_OUTSIDE_JOURNAL_BLOCKS_H

#include "vitro/recording/container.h"

/* `sink`, which may be NULL, is given each block when it is sealed. Only with `keeps` can the
 * blocks be replayed from memory. */
void journal_start_recording(void (*sink)(Bytes block), bool keeps);
void journal_start_replay(const RecordingFile *file);

/* Ends the block that is being written. Not within an entry. */
void journal_seal(void);
size_t journal_unsealed_size(void);

#endif
