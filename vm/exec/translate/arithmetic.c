/* Translates the bytecodes that make one value from one or two others. */
#include "translator.h"

typedef enum Trait {
    PLAIN,
    COMMUTES, /* so a constant on the left can be folded too */
    MAY_THROW,
} Trait;

/* A binary operation's variant with a constant is the next in the list of operations. */
typedef struct Rule {
    Operation operation;
    Trait trait;
} Rule;

#define INTEGRAL_RULES(letter, type)                                                               \
    [OPCODE_##letter##ADD] = {OP_ADD_##type, COMMUTES},                                            \
    [OPCODE_##letter##SUB] = {OP_SUBTRACT_##type, PLAIN},                                          \
    [OPCODE_##letter##MUL] = {OP_MULTIPLY_##type, COMMUTES},                                       \
    [OPCODE_##letter##DIV] = {OP_DIVIDE_##type, MAY_THROW},                                        \
    [OPCODE_##letter##REM] = {OP_REMAINDER_##type, MAY_THROW},                                     \
    [OPCODE_##letter##AND] = {OP_AND_##type, COMMUTES},                                            \
    [OPCODE_##letter##OR] = {OP_OR_##type, COMMUTES},                                              \
    [OPCODE_##letter##XOR] = {OP_XOR_##type, COMMUTES},                                            \
    [OPCODE_##letter##SHL] = {OP_SHIFT_LEFT_##type, PLAIN},                                        \
    [OPCODE_##letter##SHR] = {OP_SHIFT_RIGHT_##type, PLAIN},                                       \
    [OPCODE_##letter##USHR] = {OP_SHIFT_UNSIGNED_##type, PLAIN},                                   \
    [OPCODE_##letter##NEG] = {OP_NEGATE_##type, PLAIN}

#define FLOATING_RULES(letter, type)                                                               \
    [OPCODE_##letter##ADD] = {OP_ADD_##type, COMMUTES},                                            \
    [OPCODE_##letter##SUB] = {OP_SUBTRACT_##type, PLAIN},                                          \
    [OPCODE_##letter##MUL] = {OP_MULTIPLY_##type, COMMUTES},                                       \
    [OPCODE_##letter##DIV] = {OP_DIVIDE_##type, PLAIN},                                            \
    [OPCODE_##letter##REM] = {OP_REMAINDER_##type, PLAIN},                                         \
    [OPCODE_##letter##CMPL] = {OP_COMPARE_LOW_##type, PLAIN},                                      \
    [OPCODE_##letter##CMPG] = {OP_COMPARE_HIGH_##type, PLAIN},                                     \
    [OPCODE_##letter##NEG] = {OP_NEGATE_##type, PLAIN}

static const Rule rules[OPCODE_COUNT] = {
    INTEGRAL_RULES(I, INT),
    INTEGRAL_RULES(L, LONG),
    FLOATING_RULES(F, FLOAT),
    FLOATING_RULES(D, DOUBLE),
    [OPCODE_LCMP] = {OP_COMPARE_LONG, PLAIN},
    [OPCODE_I2L] = {OP_INT_TO_LONG, PLAIN},
    [OPCODE_I2F] = {OP_INT_TO_FLOAT, PLAIN},
    [OPCODE_I2D] = {OP_INT_TO_DOUBLE, PLAIN},
    [OPCODE_I2B] = {OP_INT_TO_BYTE, PLAIN},
    [OPCODE_I2C] = {OP_INT_TO_CHAR, PLAIN},
    [OPCODE_I2S] = {OP_INT_TO_SHORT, PLAIN},
    [OPCODE_L2I] = {OP_LONG_TO_INT, PLAIN},
    [OPCODE_L2F] = {OP_LONG_TO_FLOAT, PLAIN},
    [OPCODE_L2D] = {OP_LONG_TO_DOUBLE, PLAIN},
    [OPCODE_F2I] = {OP_FLOAT_TO_INT, PLAIN},
    [OPCODE_F2L] = {OP_FLOAT_TO_LONG, PLAIN},
    [OPCODE_F2D] = {OP_FLOAT_TO_DOUBLE, PLAIN},
    [OPCODE_D2I] = {OP_DOUBLE_TO_INT, PLAIN},
    [OPCODE_D2L] = {OP_DOUBLE_TO_LONG, PLAIN},
    [OPCODE_D2F] = {OP_DOUBLE_TO_FLOAT, PLAIN},
    [OPCODE_ARRAYLENGTH] = {OP_ARRAY_LENGTH, MAY_THROW},
};

static Instruction *emit_by_rule(Translator *translator, Rule rule) {
    if (rule.trait == MAY_THROW) return emit_stopping(translator, rule.operation);
    return emit(translator, rule.operation);
}

static Instruction *emit_unary(Translator *translator, Rule rule, int below) {
    int32_t left = operand_slot(translator, below);
    Instruction *instruction = emit_by_rule(translator, rule);
    instruction->left = left;
    return instruction;
}

static Instruction *emit_with_constant(Translator *translator, Rule rule, int below,
                                       Slot constant) {
    rule.operation = constant_twin(rule.operation);
    Instruction *instruction = emit_unary(translator, rule, below);
    instruction->constant = constant;
    return instruction;
}

static Instruction *emit_binary(Translator *translator, Rule rule, int left_below,
                                int right_below) {
    const Slot *constant = operand_constant(translator, right_below);
    if (constant) return emit_with_constant(translator, rule, left_below, *constant);
    constant = operand_constant(translator, left_below);
    if (constant && rule.trait == COMMUTES) {
        return emit_with_constant(translator, rule, right_below, *constant);
    }
    int32_t right = operand_slot(translator, right_below);
    Instruction *instruction = emit_unary(translator, rule, left_below);
    instruction->right = right;
    return instruction;
}

static bool is_double_arithmetic(Operation operation) {
    return operation >= OP_ADD_DOUBLE && operation <= OP_DIVIDE_DOUBLE_LAST_RIGHT;
}

/* Makes the instruction take an operand from `last`, if the previous one left its result there.
 * Nothing can stop a frame between the two, so the register is sure to hold it still. */
static void use_last_double(const Translator *translator, Instruction *instruction) {
    if (translator->is_exact || !is_double_arithmetic(instruction->operation)) return;
    if (instruction_count(translator) - 1 == translator->block_start) return;
    const Instruction *before = instruction - 1;
    if (!is_double_arithmetic(before->operation) && before->operation != OP_INT_TO_DOUBLE) return;
    /* A variant with a constant has 0 in `right`, which no result's slot equals. */
    if (instruction->left == before->result) {
        instruction->operation += OP_ADD_DOUBLE_LAST_LEFT - OP_ADD_DOUBLE;
    } else if (instruction->right == before->result) {
        instruction->operation += OP_ADD_DOUBLE_LAST_RIGHT - OP_ADD_DOUBLE;
    }
}

bool translate_arithmetic(Translator *translator, Bytecode bytecode) {
    Rule rule = rules[bytecode.opcode];
    if (rule.operation == OP_UNLINKED) return false;
    const OpcodeInfo *info = &opcode_table[bytecode.opcode];
    int right_slots = letter_slots(info->pops[1]);
    int slots = letter_slots(info->pops[0]) + right_slots;
    Instruction *instruction = right_slots ? emit_binary(translator, rule, slots, right_slots)
                                           : emit_unary(translator, rule, slots);
    use_last_double(translator, instruction);
    drop_operands(translator, slots);
    push_result(translator, instruction, letter_slots(info->pushes[0]));
    return true;
}
