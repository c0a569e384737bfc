/* Superinstructions: gives a common sequence of instructions in the fast form one fused handler.
 * Only the first instruction's handler changes. The others stay as they are, so a branch or a slow
 * path can still land on any of them. */
#ifndef VITRO_EXEC_FUSION_H
#define VITRO_EXEC_FUSION_H

#include "translation.h"

enum { LONGEST_SEQUENCE = 7, OPERATION_BITS = 8 };

_Static_assert(OPERATION_COUNT <= 1 << OPERATION_BITS, "a sequence's key has too few bits");

typedef struct Sequence {
    uint64_t key; /* the operations, the first in the lowest bits */
    Handler handler;
} Sequence;

/* Ends with a zeroed row. */
extern const Sequence sequences[];

/* Forgets the sequences that have such an operation. It precedes the first translation. */
void fusion_leave_out(bool (*is_left_out)(Operation operation));
/* Fuses the whole translation, unless it is in an exact form or is fused already. */
void fuse_all(Translation *translation);
/* Call this when instructions of the fast form have been marked. */
void fuse_anew(Translation *translation);
/* Call this when an instruction's operation has changed. It chooses handlers again for that
 * instruction, and for the earlier ones whose sequence may include it. */
void fuse_around(Translation *translation, const Instruction *instruction);

#endif
