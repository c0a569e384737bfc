/* One method's instructions, in one form. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_TRANSLATION_H
#define VITRO_EXEC_TRANSLATION_H

#include "instruction.h"
#include "vitro/exec/intrinsic.h"

typedef enum Form {
    FORM_FAST,
    FORM_EXACT,
    FORM_STEPPED, /* a second exact one, with a probe on every bytecode, for single frames */
    FORM_COUNT,
} Form;

/* An operand that the fast form has not written when it reaches an instruction. */
typedef struct PendingOperand {
    uint32_t instruction;
    uint16_t depth;
    bool is_constant;
    union {
        Slot constant;
        int32_t source; /* the slot that it is a copy of */
    };
} PendingOperand;

/* Instructions are in the order of their bytecodes. Before them stands the prologue: LOCK_METHOD if
 * the method is synchronized, and then, in the exact form, a place for the entry probe. */
typedef struct Translation {
    Form form;
    bool is_fused; /* only the fast form, and only once it has proved to be warm */
    uint32_t count;
    uint32_t prologue_count;
    uint32_t pending_count;
    Instruction *instructions;
    PendingOperand *pending; /* by instruction */
} Translation;

/* `intrinsic` is the method's row, if it has one: then it ticks only on entry. */
Translation *translate(const Method *method, Form form, const Intrinsic *intrinsic);

static inline bool translation_contains(const Translation *translation,
                                        const Instruction *instruction) {
    return translation && instruction >= translation->instructions &&
           instruction < translation->instructions + translation->count;
}

/* Where a bytecode starts. In the fast form, only one that is a branch's or a handler's target. */
Instruction *translation_find(const Translation *translation, int bytecode_index);
/* Writes the operands that are pending at the frame's position. */
void translation_make_exact(const Translation *translation, Frame *frame);
/* Changes an instruction's operation, and keeps its probe or its fusing right. */
void translation_rewrite(Translation *translation, const Instruction *instruction,
                         Operation operation);

#endif
