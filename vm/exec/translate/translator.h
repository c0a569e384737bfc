/* The translator reads bytecodes in order, and tracks where each operand's value is.
 *
 * In the fast form, a load or a constant emits nothing. Its operand is then called pending, and the
 * instruction that consumes it reads the local or the constant directly. A store usually emits
 * nothing either, because the instruction that computed the value writes the local. The exact form
 * is the same translation with both savings turned off. */
#ifndef VITRO_EXEC_TRANSLATOR_H
#define VITRO_EXEC_TRANSLATOR_H

#include "../translation.h"
#include "vitro/classfile/opcodes.h"

typedef enum OperandState {
    OPERAND_WRITTEN,     /* it is in its own slot */
    OPERAND_COPY,        /* pending: the same as a local, or as an operand below it */
    OPERAND_CONSTANT,    /* pending */
    OPERAND_SECOND_HALF, /* of a long or a double; it needs no writing */
} OperandState;

typedef struct Operand {
    OperandState state;
    int32_t source; /* of a copy */
    Slot constant;
} Operand;

enum { DEPTH_UNKNOWN = -1, NO_PRODUCER = -1 };

/* What is known of a bytecode before it is translated. */
typedef struct Label {
    bool is_target; /* of a branch, a handler or a ret */
    int32_t depth;  /* once a branch to it has been translated */
} Label;

typedef struct Translator {
    const Method *method;
    const MethodInfo *info;
    bool is_exact;
    const Intrinsic *intrinsic;
    bool uses_monitors;
    int bytecode_index;
    int depth;         /* DEPTH_UNKNOWN where control cannot fall through */
    int settled_depth; /* nothing is pending below it */
    int producer;      /* the last instruction, if it made the top operand; else NO_PRODUCER */
    int produced_depth;
    uint32_t block_start; /* the first instruction of the current basic block */
    Operand *stack;
    Label *labels;
    Buffer instructions;
    Buffer pending;
    Buffer branches; /* of uint32_t: instructions whose targets are still bytecode indexes */
} Translator;

/* operands.c. "Below" counts slots down from the top of the stack: 1 is the top one. */

int32_t local_offset(const Translator *translator, int slot);
int32_t operand_offset(int depth);
uint32_t instruction_count(const Translator *translator);
/* Appends an instruction. The pointer is valid until the next one is emitted. */
Instruction *emit(Translator *translator, Operation operation);
/* Like emit, for an instruction that may take a slow path. It notes which operands are pending, so
 * call it before dropping the instruction's operands. */
Instruction *emit_stopping(Translator *translator, Operation operation);

/* Returns the slot from which an operand can be read. It may emit an instruction, so call it before
 * emitting the one that uses the slot. */
int32_t operand_slot(Translator *translator, int below);
/* NULL unless the operand is a pending constant. */
const Slot *operand_constant(const Translator *translator, int below);
void drop_operands(Translator *translator, int slots);
/* Writes all pending operands but those in the top `spared_slots`. */
void settle_operands(Translator *translator, int spared_slots);
/* Starts a basic block, with every operand written. */
void reset_operands(Translator *translator, int depth);

void push_constant(Translator *translator, Slot constant, int slots);
void push_copy(Translator *translator, int32_t source, int slots);
/* Pushes the result of `producer`, the last instruction. `slots` may be 0. */
void push_result(Translator *translator, Instruction *producer, int slots);
void store_local(Translator *translator, int slot, int slots);
void increment_local(Translator *translator, int slot, int32_t increment);
/* dup and its kin: copies the top `slots`, and puts them in under `skipped_slots` more. */
void duplicate_operands(Translator *translator, int slots, int skipped_slots);
void swap_operands(Translator *translator);

/* The families of bytecodes. Each gives false for one that is not its own. */
bool translate_move(Translator *translator, Bytecode bytecode);
bool translate_arithmetic(Translator *translator, Bytecode bytecode);
bool translate_control(Translator *translator, Bytecode bytecode);
bool translate_object_use(Translator *translator, Bytecode bytecode);

/* control.c */

/* Marks the targets, and sees whether monitors are used. */
void find_labels(Translator *translator);
/* Ends a block that runs on into the target at that index. */
void fall_into(Translator *translator, int bytecode_index);
void resolve_branches(const Translator *translator, Translation *translation);

/* The slots of the value that a letter of opcode_table or of a descriptor stands for. */
static inline int letter_slots(char letter) {
    return letter ? type_slots((Type)letter) : 0;
}

#endif
