/* The instruction set, declared once. */
#ifndef VITRO_CLASSFILE_OPCODES_H
#define VITRO_CLASSFILE_OPCODES_H

#include "vitro/classfile/classfile.h"

/* In the order of their numbers: name, mnemonic, length (0 if it varies), what it pops and what it
 * pushes, bottom first. The letters are descriptors', with R for a return address and ? for what
 * depends on an operand or on the stack. */
#define OPCODES(X)                                                                                 \
    X(NOP, "nop", 1, "", "")                                                                       \
    X(ACONST_NULL, "aconst_null", 1, "", "L")                                                      \
    X(ICONST_M1, "iconst_m1", 1, "", "I")                                                          \
    X(ICONST_0, "iconst_0", 1, "", "I")                                                            \
    X(ICONST_1, "iconst_1", 1, "", "I")                                                            \
    X(ICONST_2, "iconst_2", 1, "", "I")                                                            \
    X(ICONST_3, "iconst_3", 1, "", "I")                                                            \
    X(ICONST_4, "iconst_4", 1, "", "I")                                                            \
    X(ICONST_5, "iconst_5", 1, "", "I")                                                            \
    X(LCONST_0, "lconst_0", 1, "", "J")                                                            \
    X(LCONST_1, "lconst_1", 1, "", "J")                                                            \
    X(FCONST_0, "fconst_0", 1, "", "F")                                                            \
    X(FCONST_1, "fconst_1", 1, "", "F")                                                            \
    X(FCONST_2, "fconst_2", 1, "", "F")                                                            \
    X(DCONST_0, "dconst_0", 1, "", "D")                                                            \
    X(DCONST_1, "dconst_1", 1, "", "D")                                                            \
    X(BIPUSH, "bipush", 2, "", "I")                                                                \
    X(SIPUSH, "sipush", 3, "", "I")                                                                \
    X(LDC, "ldc", 2, "", "?")                                                                      \
    X(LDC_W, "ldc_w", 3, "", "?")                                                                  \
    X(LDC2_W, "ldc2_w", 3, "", "?")                                                                \
    X(ILOAD, "iload", 2, "", "I")                                                                  \
    X(LLOAD, "lload", 2, "", "J")                                                                  \
    X(FLOAD, "fload", 2, "", "F")                                                                  \
    X(DLOAD, "dload", 2, "", "D")                                                                  \
    X(ALOAD, "aload", 2, "", "L")                                                                  \
    X(ILOAD_0, "iload_0", 1, "", "I")                                                              \
    X(ILOAD_1, "iload_1", 1, "", "I")                                                              \
    X(ILOAD_2, "iload_2", 1, "", "I")                                                              \
    X(ILOAD_3, "iload_3", 1, "", "I")                                                              \
    X(LLOAD_0, "lload_0", 1, "", "J")                                                              \
    X(LLOAD_1, "lload_1", 1, "", "J")                                                              \
    X(LLOAD_2, "lload_2", 1, "", "J")                                                              \
    X(LLOAD_3, "lload_3", 1, "", "J")                                                              \
    X(FLOAD_0, "fload_0", 1, "", "F")                                                              \
    X(FLOAD_1, "fload_1", 1, "", "F")                                                              \
    X(FLOAD_2, "fload_2", 1, "", "F")                                                              \
    X(FLOAD_3, "fload_3", 1, "", "F")                                                              \
    X(DLOAD_0, "dload_0", 1, "", "D")                                                              \
    X(DLOAD_1, "dload_1", 1, "", "D")                                                              \
    X(DLOAD_2, "dload_2", 1, "", "D")                                                              \
    X(DLOAD_3, "dload_3", 1, "", "D")                                                              \
    X(ALOAD_0, "aload_0", 1, "", "L")                                                              \
    X(ALOAD_1, "aload_1", 1, "", "L")                                                              \
    X(ALOAD_2, "aload_2", 1, "", "L")                                                              \
    X(ALOAD_3, "aload_3", 1, "", "L")                                                              \
    X(IALOAD, "iaload", 1, "LI", "I")                                                              \
    X(LALOAD, "laload", 1, "LI", "J")                                                              \
    X(FALOAD, "faload", 1, "LI", "F")                                                              \
    X(DALOAD, "daload", 1, "LI", "D")                                                              \
    X(AALOAD, "aaload", 1, "LI", "L")                                                              \
    X(BALOAD, "baload", 1, "LI", "I")                                                              \
    X(CALOAD, "caload", 1, "LI", "I")                                                              \
    X(SALOAD, "saload", 1, "LI", "I")                                                              \
    X(ISTORE, "istore", 2, "I", "")                                                                \
    X(LSTORE, "lstore", 2, "J", "")                                                                \
    X(FSTORE, "fstore", 2, "F", "")                                                                \
    X(DSTORE, "dstore", 2, "D", "")                                                                \
    X(ASTORE, "astore", 2, "L", "")                                                                \
    X(ISTORE_0, "istore_0", 1, "I", "")                                                            \
    X(ISTORE_1, "istore_1", 1, "I", "")                                                            \
    X(ISTORE_2, "istore_2", 1, "I", "")                                                            \
    X(ISTORE_3, "istore_3", 1, "I", "")                                                            \
    X(LSTORE_0, "lstore_0", 1, "J", "")                                                            \
    X(LSTORE_1, "lstore_1", 1, "J", "")                                                            \
    X(LSTORE_2, "lstore_2", 1, "J", "")                                                            \
    X(LSTORE_3, "lstore_3", 1, "J", "")                                                            \
    X(FSTORE_0, "fstore_0", 1, "F", "")                                                            \
    X(FSTORE_1, "fstore_1", 1, "F", "")                                                            \
    X(FSTORE_2, "fstore_2", 1, "F", "")                                                            \
    X(FSTORE_3, "fstore_3", 1, "F", "")                                                            \
    X(DSTORE_0, "dstore_0", 1, "D", "")                                                            \
    X(DSTORE_1, "dstore_1", 1, "D", "")                                                            \
    X(DSTORE_2, "dstore_2", 1, "D", "")                                                            \
    X(DSTORE_3, "dstore_3", 1, "D", "")                                                            \
    X(ASTORE_0, "astore_0", 1, "L", "")                                                            \
    X(ASTORE_1, "astore_1", 1, "L", "")                                                            \
    X(ASTORE_2, "astore_2", 1, "L", "")                                                            \
    X(ASTORE_3, "astore_3", 1, "L", "")                                                            \
    X(IASTORE, "iastore", 1, "LII", "")                                                            \
    X(LASTORE, "lastore", 1, "LIJ", "")                                                            \
    X(FASTORE, "fastore", 1, "LIF", "")                                                            \
    X(DASTORE, "dastore", 1, "LID", "")                                                            \
    X(AASTORE, "aastore", 1, "LIL", "")                                                            \
    X(BASTORE, "bastore", 1, "LII", "")                                                            \
    X(CASTORE, "castore", 1, "LII", "")                                                            \
    X(SASTORE, "sastore", 1, "LII", "")                                                            \
    X(POP, "pop", 1, "?", "?")                                                                     \
    X(POP2, "pop2", 1, "?", "?")                                                                   \
    X(DUP, "dup", 1, "?", "?")                                                                     \
    X(DUP_X1, "dup_x1", 1, "?", "?")                                                               \
    X(DUP_X2, "dup_x2", 1, "?", "?")                                                               \
    X(DUP2, "dup2", 1, "?", "?")                                                                   \
    X(DUP2_X1, "dup2_x1", 1, "?", "?")                                                             \
    X(DUP2_X2, "dup2_x2", 1, "?", "?")                                                             \
    X(SWAP, "swap", 1, "?", "?")                                                                   \
    X(IADD, "iadd", 1, "II", "I")                                                                  \
    X(LADD, "ladd", 1, "JJ", "J")                                                                  \
    X(FADD, "fadd", 1, "FF", "F")                                                                  \
    X(DADD, "dadd", 1, "DD", "D")                                                                  \
    X(ISUB, "isub", 1, "II", "I")                                                                  \
    X(LSUB, "lsub", 1, "JJ", "J")                                                                  \
    X(FSUB, "fsub", 1, "FF", "F")                                                                  \
    X(DSUB, "dsub", 1, "DD", "D")                                                                  \
    X(IMUL, "imul", 1, "II", "I")                                                                  \
    X(LMUL, "lmul", 1, "JJ", "J")                                                                  \
    X(FMUL, "fmul", 1, "FF", "F")                                                                  \
    X(DMUL, "dmul", 1, "DD", "D")                                                                  \
    X(IDIV, "idiv", 1, "II", "I")                                                                  \
    X(LDIV, "ldiv", 1, "JJ", "J")                                                                  \
    X(FDIV, "fdiv", 1, "FF", "F")                                                                  \
    X(DDIV, "ddiv", 1, "DD", "D")                                                                  \
    X(IREM, "irem", 1, "II", "I")                                                                  \
    X(LREM, "lrem", 1, "JJ", "J")                                                                  \
    X(FREM, "frem", 1, "FF", "F")                                                                  \
    X(DREM, "drem", 1, "DD", "D")                                                                  \
    X(INEG, "ineg", 1, "I", "I")                                                                   \
    X(LNEG, "lneg", 1, "J", "J")                                                                   \
    X(FNEG, "fneg", 1, "F", "F")                                                                   \
    X(DNEG, "dneg", 1, "D", "D")                                                                   \
    X(ISHL, "ishl", 1, "II", "I")                                                                  \
    X(LSHL, "lshl", 1, "JI", "J")                                                                  \
    X(ISHR, "ishr", 1, "II", "I")                                                                  \
    X(LSHR, "lshr", 1, "JI", "J")                                                                  \
    X(IUSHR, "iushr", 1, "II", "I")                                                                \
    X(LUSHR, "lushr", 1, "JI", "J")                                                                \
    X(IAND, "iand", 1, "II", "I")                                                                  \
    X(LAND, "land", 1, "JJ", "J")                                                                  \
    X(IOR, "ior", 1, "II", "I")                                                                    \
    X(LOR, "lor", 1, "JJ", "J")                                                                    \
    X(IXOR, "ixor", 1, "II", "I")                                                                  \
    X(LXOR, "lxor", 1, "JJ", "J")                                                                  \
    X(IINC, "iinc", 3, "", "")                                                                     \
    X(I2L, "i2l", 1, "I", "J")                                                                     \
    X(I2F, "i2f", 1, "I", "F")                                                                     \
    X(I2D, "i2d", 1, "I", "D")                                                                     \
    X(L2I, "l2i", 1, "J", "I")                                                                     \
    X(L2F, "l2f", 1, "J", "F")                                                                     \
    X(L2D, "l2d", 1, "J", "D")                                                                     \
    X(F2I, "f2i", 1, "F", "I")                                                                     \
    X(F2L, "f2l", 1, "F", "J")                                                                     \
    X(F2D, "f2d", 1, "F", "D")                                                                     \
    X(D2I, "d2i", 1, "D", "I")                                                                     \
    X(D2L, "d2l", 1, "D", "J")                                                                     \
    X(D2F, "d2f", 1, "D", "F")                                                                     \
    X(I2B, "i2b", 1, "I", "I")                                                                     \
    X(I2C, "i2c", 1, "I", "I")                                                                     \
    X(I2S, "i2s", 1, "I", "I")                                                                     \
    X(LCMP, "lcmp", 1, "JJ", "I")                                                                  \
    X(FCMPL, "fcmpl", 1, "FF", "I")                                                                \
    X(FCMPG, "fcmpg", 1, "FF", "I")                                                                \
    X(DCMPL, "dcmpl", 1, "DD", "I")                                                                \
    X(DCMPG, "dcmpg", 1, "DD", "I")                                                                \
    X(IFEQ, "ifeq", 3, "I", "")                                                                    \
    X(IFNE, "ifne", 3, "I", "")                                                                    \
    X(IFLT, "iflt", 3, "I", "")                                                                    \
    X(IFGE, "ifge", 3, "I", "")                                                                    \
    X(IFGT, "ifgt", 3, "I", "")                                                                    \
    X(IFLE, "ifle", 3, "I", "")                                                                    \
    X(IF_ICMPEQ, "if_icmpeq", 3, "II", "")                                                         \
    X(IF_ICMPNE, "if_icmpne", 3, "II", "")                                                         \
    X(IF_ICMPLT, "if_icmplt", 3, "II", "")                                                         \
    X(IF_ICMPGE, "if_icmpge", 3, "II", "")                                                         \
    X(IF_ICMPGT, "if_icmpgt", 3, "II", "")                                                         \
    X(IF_ICMPLE, "if_icmple", 3, "II", "")                                                         \
    X(IF_ACMPEQ, "if_acmpeq", 3, "LL", "")                                                         \
    X(IF_ACMPNE, "if_acmpne", 3, "LL", "")                                                         \
    X(GOTO, "goto", 3, "", "")                                                                     \
    X(JSR, "jsr", 3, "", "R")                                                                      \
    X(RET, "ret", 2, "", "")                                                                       \
    X(TABLESWITCH, "tableswitch", 0, "I", "")                                                      \
    X(LOOKUPSWITCH, "lookupswitch", 0, "I", "")                                                    \
    X(IRETURN, "ireturn", 1, "I", "")                                                              \
    X(LRETURN, "lreturn", 1, "J", "")                                                              \
    X(FRETURN, "freturn", 1, "F", "")                                                              \
    X(DRETURN, "dreturn", 1, "D", "")                                                              \
    X(ARETURN, "areturn", 1, "L", "")                                                              \
    X(RETURN, "return", 1, "", "")                                                                 \
    X(GETSTATIC, "getstatic", 3, "", "?")                                                          \
    X(PUTSTATIC, "putstatic", 3, "?", "")                                                          \
    X(GETFIELD, "getfield", 3, "L", "?")                                                           \
    X(PUTFIELD, "putfield", 3, "?", "")                                                            \
    X(INVOKEVIRTUAL, "invokevirtual", 3, "?", "?")                                                 \
    X(INVOKESPECIAL, "invokespecial", 3, "?", "?")                                                 \
    X(INVOKESTATIC, "invokestatic", 3, "?", "?")                                                   \
    X(INVOKEINTERFACE, "invokeinterface", 5, "?", "?")                                             \
    X(INVOKEDYNAMIC, "invokedynamic", 5, "?", "?")                                                 \
    X(NEW, "new", 3, "", "L")                                                                      \
    X(NEWARRAY, "newarray", 2, "I", "L")                                                           \
    X(ANEWARRAY, "anewarray", 3, "I", "L")                                                         \
    X(ARRAYLENGTH, "arraylength", 1, "L", "I")                                                     \
    X(ATHROW, "athrow", 1, "L", "")                                                                \
    X(CHECKCAST, "checkcast", 3, "L", "L")                                                         \
    X(INSTANCEOF, "instanceof", 3, "L", "I")                                                       \
    X(MONITORENTER, "monitorenter", 1, "L", "")                                                    \
    X(MONITOREXIT, "monitorexit", 1, "L", "")                                                      \
    X(WIDE, "wide", 0, "?", "?")                                                                   \
    X(MULTIANEWARRAY, "multianewarray", 4, "?", "L")                                               \
    X(IFNULL, "ifnull", 3, "L", "")                                                                \
    X(IFNONNULL, "ifnonnull", 3, "L", "")                                                          \
    X(GOTO_W, "goto_w", 5, "", "")                                                                 \
    X(JSR_W, "jsr_w", 5, "", "R")

#define OPCODE_NAME(name, mnemonic, length, pops, pushes) OPCODE_##name,
typedef enum Opcode { OPCODES(OPCODE_NAME) OPCODE_COUNT } Opcode;
#undef OPCODE_NAME

typedef struct OpcodeInfo {
    const char *mnemonic;
    int length;
    const char *pops;
    const char *pushes;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

/* One decoded instruction. Short and wide variants become the general opcode: iload_1 and a wide
 * iload are OPCODE_ILOAD, ldc_w is OPCODE_LDC, goto_w is OPCODE_GOTO, and jsr_w is OPCODE_JSR. */
typedef struct Bytecode {
    Opcode opcode;
    int length;
    /* A slot, a constant-pool index, newarray's type, or the bytecode index that a branch, or a
     * switch by default, goes to. */
    int operand;
    /* The value of iconst, bipush or sipush, iinc's increment, multianewarray's dimensions, or the
     * number of a switch's cases. */
    int32_t immediate;
} Bytecode;

typedef struct SwitchCase {
    int32_t key;
    int target;
} SwitchCase;

/* Where the operands of the switch at that index start, after its padding. */
static inline int switch_operands_at(int bytecode_index) {
    return (bytecode_index + 4) & ~3;
}

/* Decoding checks nothing, so the code must be verified, or the JDK's own. */
Bytecode bytecode_decode(const MethodInfo *method, int bytecode_index);
SwitchCase bytecode_switch_case(const MethodInfo *method, int bytecode_index, int case_index);

enum { WIDE_LENGTH = 4, WIDE_IINC_LENGTH = 6 };

static inline bool opcode_is_return(int opcode) {
    return opcode >= OPCODE_IRETURN && opcode <= OPCODE_RETURN;
}

/* Whether `operand` is a bytecode index: the conditional branches, goto, jsr and the switches. */
bool opcode_is_branch(Opcode opcode);
bool opcode_is_switch(Opcode opcode);
/* Whether `operand` is a constant-pool index. */
bool opcode_names_constant(Opcode opcode);
/* Whether the next bytecode may run straight after this one. Not so for jsr. */
bool opcode_falls_through(Opcode opcode);
/* The element type that newarray's operand stands for; TYPE_VOID if there is none. */
Type newarray_element_type(int operand);

#endif
