/* Java's arithmetic on slots, for expressions and for the sandbox. */
#ifndef VITRO_ASK_ARITHMETIC_H
#define VITRO_ASK_ARITHMETIC_H

#include "vitro/classfile/opcodes.h"

/* Each operator with its spelling and its precedence. The first eleven are in the order of their
 * opcodes, and so are the six comparisons. */
#define BINARY_OPERATORS(X)                                                                        \
    X(ADD, "+", 9)                                                                                 \
    X(SUBTRACT, "-", 9)                                                                            \
    X(MULTIPLY, "*", 10)                                                                           \
    X(DIVIDE, "/", 10)                                                                             \
    X(REMAINDER, "%", 10)                                                                          \
    X(SHIFT_LEFT, "<<", 8)                                                                         \
    X(SHIFT_RIGHT, ">>", 8)                                                                        \
    X(SHIFT_UNSIGNED, ">>>", 8)                                                                    \
    X(AND, "&", 5)                                                                                 \
    X(OR, "|", 3)                                                                                  \
    X(XOR, "^", 4)                                                                                 \
    X(EQUAL, "==", 6)                                                                              \
    X(NOT_EQUAL, "!=", 6)                                                                          \
    X(LESS, "<", 7)                                                                                \
    X(GREATER_OR_EQUAL, ">=", 7)                                                                   \
    X(GREATER, ">", 7)                                                                             \
    X(LESS_OR_EQUAL, "<=", 7)                                                                      \
    X(AND_THEN, "&&", 2)                                                                           \
    X(OR_ELSE, "||", 1)

#define OPERATOR_ENUMERATOR(name, spelling, precedence) OPERATOR_##name,
typedef enum Operator { BINARY_OPERATORS(OPERATOR_ENUMERATOR) OPERATOR_COUNT } Operator;

const char *operator_spelling(Operator operation);
/* The operator of an arithmetic bytecode that has two operands; else OPERATOR_COUNT. */
Operator operator_of_opcode(Opcode opcode);

/* `type` is int, long, float or double, and the right operand of a shift is an int. A comparison
 * gives an int. False for a division of integers by zero. */
bool calculate(Operator operation, Type type, Slot left, Slot right, Slot *result);
Slot negate(Type type, Slot value);
/* A cast between primitive types. */
Slot convert(Slot value, Type from, Type to);

/* What a bytecode such as dup_x1 does: it takes that many slots, and leaves those that `order`
 * lists, as digits that count from the bottom. `order` is NULL for any other bytecode. */
typedef struct Shuffle {
    int taken;
    const char *order;
} Shuffle;

Shuffle shuffle_of_opcode(Opcode opcode);
/* The result type of a bytecode such as i2b. */
Type conversion_result(Opcode opcode);

#endif
