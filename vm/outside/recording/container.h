/* The container of a recording: a signature, and then compressed, checksummed blocks. It knows
 * nothing of what they hold. docs/recordings.md describes it. */
#ifndef VITRO_OUTSIDE_CONTAINER_H
#define VITRO_OUTSIDE_CONTAINER_H

#include "vitro/base/table.h"

enum { RECORDING_VERSION = 1, LARGEST_BLOCK = 64 * 1024 * 1024, LONGEST_PROBLEM = 128 };

/* These numbers are in recordings. The first block, and no other, is the preamble. */
typedef enum BlockKind { BLOCK_PREAMBLE, BLOCK_JOURNAL, BLOCK_LANDMARKS } BlockKind;

/* These append to `file`. Blocks count from 0, and have at most LARGEST_BLOCK bytes. */
void recording_append_signature(Buffer *file);
void recording_append_block(Buffer *file, uint32_t index, BlockKind kind, Bytes contents);

typedef struct StoredBlock {
    Bytes compressed;
    uint64_t position; /* the size of the journal before it */
    uint32_t size;
} StoredBlock;

typedef struct RecordingFile {
    Buffer preamble;
    Buffer landmarks; /* those of all blocks, end to end */
    Buffer journal;   /* of StoredBlock */
    char problem[LONGEST_PROBLEM];
} RecordingFile;

/* Checks every block. False, with `problem` filled, for a damaged or foreign file; one that is only
 * cut short is accepted. The bytes must outlast the result. */
bool recording_parse(Bytes bytes, RecordingFile *file);
void recording_free(RecordingFile *file);
/* Appends the block's contents. False if it does not expand to its stated size. */
bool recording_expand(const StoredBlock *block, Buffer *contents);

#endif
