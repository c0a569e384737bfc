/* One method's instructions, in one form. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_TRANSLATION_H
#define VITRO_EXEC_TRANSLATION_H

#include "instruction.h"
#include "vitro/exec/intrinsic.h"

typedef enum Form {
    FORM_FAST,
    FORM_EXACT,
    FORM_STEPPED, /* an exact form with a probe on every bytecode, for stepping one frame */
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

/* Instructions are in the order of their bytecodes. They follow a prologue: LOCK_METHOD if the
 * method is synchronized, and then, in the exact form, a place for the entry probe. */
typedef struct Translation {
    Form form;
    bool is_fused; /* set only in the fast form, once the method has proved to be hot */
    uint32_t count;
    uint32_t prologue_count;
    uint32_t pending_count;
    Instruction *instructions;
    PendingOperand *pending; /* sorted by instruction */
} Translation;

/* `intrinsic` is the method's row, if it has one: then it ticks only on entry. */
Translation *translate(const Method *method, Form form, const Intrinsic *intrinsic);

static inline bool translation_contains(const Translation *translation,
                                        const Instruction *instruction) {
    return translation && instruction >= translation->instructions &&
           instruction < translation->instructions + translation->count;
}

/* Finds the first instruction of a bytecode. In the fast form, the bytecode must be the target of a
 * branch or an exception handler. */
Instruction *translation_find(const Translation *translation, int bytecode_index);
/* Writes the operands that are pending at the frame's position. */
void translation_make_exact(const Translation *translation, Frame *frame);
/* Changes an instruction's operation. It keeps its probe, or is fused again, as the case may be. */
void translation_rewrite(Translation *translation, const Instruction *instruction,
                         Operation operation);

#endif
