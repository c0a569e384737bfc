/* The container of a recording: a signature, and then compressed, checksummed blocks. It knows
 * nothing of what they hold. docs/recording-format.md describes it. */
#ifndef VITRO_RECORDING_CONTAINER_H
#define VITRO_RECORDING_CONTAINER_H

#include "vitro/base/table.h"

enum { RECORDING_VERSION = 2, LARGEST_BLOCK = 64 * 1024 * 1024, LONGEST_PROBLEM = 128 };

/* These numbers are in recordings. The first block, and no other, is the preamble. */
typedef enum BlockKind {
    BLOCK_PREAMBLE,
    BLOCK_JOURNAL,
    BLOCK_LANDMARKS, /* the last kind of version 1 */
    BLOCK_RESOURCES,
    BLOCK_MARKS,
} BlockKind;

/* These append to `file`. Blocks count from 0, and have at most LARGEST_BLOCK bytes. */
void recording_append_signature(Buffer *file, uint32_t version);
void recording_append_block(Buffer *file, uint32_t index, BlockKind kind, Bytes contents);

typedef struct StoredBlock {
    Bytes compressed;
    uint64_t position; /* the size of the journal before it */
    uint32_t size;
} StoredBlock;

typedef struct RecordingFile {
    uint32_t version;
    /* The contents of all blocks of each kind, end to end. */
    Buffer preamble;
    Buffer landmarks;
    Buffer resources;
    Buffer marks;
    Buffer journal; /* of StoredBlock */
    char problem[LONGEST_PROBLEM];
} RecordingFile;

typedef enum Reading {
    READ_ALL,
    READ_MARKS, /* and the preamble; of the other blocks, only the headers are checked */
} Reading;

/* False, with `problem` filled, for a damaged or foreign file; one that is only cut short is
 * accepted. The bytes must outlast the result. */
bool recording_parse(Bytes bytes, Reading reading, RecordingFile *file);
void recording_free(RecordingFile *file);
/* Appends the block's contents. False if it does not expand to its stated size. */
bool recording_expand(const StoredBlock *block, Buffer *contents);

#endif
