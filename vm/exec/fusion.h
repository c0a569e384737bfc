/* Gives runs of instructions in the fast form one handler. The instructions stay as they are, and
 * only the first one's handler changes, so a branch or a slow path can still land on any of them.
 */
#ifndef VITRO_EXEC_FUSION_H
#define VITRO_EXEC_FUSION_H

#include "translation.h"

enum { LONGEST_SEQUENCE = 4 };

typedef struct Sequence {
    Handler handler;
    uint16_t length;
    uint16_t operations[LONGEST_SEQUENCE];
} Sequence;

extern const Sequence sequences[];
extern const size_t sequence_count;

void fuse_all(Translation *translation);
/* Chooses anew for the instruction, and for those before it whose run may include it. */
void fuse_around(Translation *translation, const Instruction *instruction);

#endif
