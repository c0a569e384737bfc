/* Gives runs of instructions in the fast form one handler. The instructions stay as they are, and
 * only the first one's handler changes, so a branch or a slow path can still land on any of them.
 */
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

/* Leaves alone an exact form, and one that is fused already. */
void fuse_all(Translation *translation);
/* Chooses anew for the instruction, and for those before it whose run may include it. */
void fuse_around(Translation *translation, const Instruction *instruction);

#endif
