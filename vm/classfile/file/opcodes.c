/* Decodes instructions. */
#include "vitro/classfile/opcodes.h"

#define OPCODE_ROW(name, mnemonic, length, pops, pushes) {mnemonic, length, pops, pushes},
const OpcodeInfo opcode_table[OPCODE_COUNT] = {OPCODES(OPCODE_ROW)};

enum { SHORT_SLOTS = 4 };

static int32_t read_i32_at(const uint8_t *at) {
    return (int32_t)read_u32_at(at);
}

/* A switch's operands are 32-bit words, aligned from the start of the code. */
static int32_t switch_word(const MethodInfo *method, int bytecode_index, int word) {
    return read_i32_at(method->code + switch_operands_at(bytecode_index) + word * sizeof(int32_t));
}

static void decode_switch(const MethodInfo *method, int index, Bytecode *bytecode) {
    int words;
    if (bytecode->opcode == OPCODE_TABLESWITCH) {
        bytecode->immediate = switch_word(method, index, 2) - switch_word(method, index, 1) + 1;
        words = 3 + bytecode->immediate;
    } else {
        bytecode->immediate = switch_word(method, index, 1);
        words = 2 + 2 * bytecode->immediate;
    }
    bytecode->operand = index + switch_word(method, index, 0);
    bytecode->length = switch_operands_at(index) - index + words * (int)sizeof(int32_t);
}

static Bytecode decode_wide(const uint8_t *at) {
    if (at[1] != OPCODE_IINC) return (Bytecode){at[1], WIDE_LENGTH, read_u16_at(at + 2), 0};
    return (Bytecode){OPCODE_IINC, WIDE_IINC_LENGTH, read_u16_at(at + 2),
                      (int16_t)read_u16_at(at + 4)};
}

/* iload_0 and its kin: four for each type, in the order of the long spellings. */
static Bytecode decode_short_slot(int position, Opcode first) {
    return (Bytecode){first + position / SHORT_SLOTS, 1, position % SHORT_SLOTS, 0};
}

Bytecode bytecode_decode(const MethodInfo *method, int bytecode_index) {
    const uint8_t *at = method->code + bytecode_index;
    Bytecode bytecode = {.opcode = at[0], .length = opcode_table[at[0]].length};
    switch (at[0]) {
    case OPCODE_ILOAD_0 ... OPCODE_ALOAD_3:
        return decode_short_slot(at[0] - OPCODE_ILOAD_0, OPCODE_ILOAD);
    case OPCODE_ISTORE_0 ... OPCODE_ASTORE_3:
        return decode_short_slot(at[0] - OPCODE_ISTORE_0, OPCODE_ISTORE);
    case OPCODE_WIDE: return decode_wide(at);
    case OPCODE_ICONST_M1 ... OPCODE_ICONST_5: bytecode.immediate = at[0] - OPCODE_ICONST_0; break;
    case OPCODE_BIPUSH: bytecode.immediate = (int)(int8_t)at[1]; break;
    case OPCODE_SIPUSH: bytecode.immediate = (int16_t)read_u16_at(at + 1); break;
    case OPCODE_IINC:
        bytecode.operand = at[1];
        bytecode.immediate = (int)(int8_t)at[2];
        break;
    case OPCODE_LDC_W:
        bytecode.opcode = OPCODE_LDC;
        bytecode.operand = read_u16_at(at + 1);
        break;
    case OPCODE_IFEQ ... OPCODE_JSR:
    case OPCODE_IFNULL:
    case OPCODE_IFNONNULL: bytecode.operand = bytecode_index + (int16_t)read_u16_at(at + 1); break;
    case OPCODE_GOTO_W:
    case OPCODE_JSR_W:
        bytecode.opcode = at[0] == OPCODE_GOTO_W ? OPCODE_GOTO : OPCODE_JSR;
        bytecode.operand = bytecode_index + read_i32_at(at + 1);
        break;
    case OPCODE_TABLESWITCH:
    case OPCODE_LOOKUPSWITCH: decode_switch(method, bytecode_index, &bytecode); break;
    case OPCODE_MULTIANEWARRAY:
        bytecode.operand = read_u16_at(at + 1);
        bytecode.immediate = at[3];
        break;
    default:
        if (bytecode.length > 1)
            bytecode.operand = bytecode.length == 2 ? at[1] : read_u16_at(at + 1);
    }
    return bytecode;
}

SwitchCase bytecode_switch_case(const MethodInfo *method, int bytecode_index, int case_index) {
    if (method->code[bytecode_index] == OPCODE_TABLESWITCH) {
        return (SwitchCase){switch_word(method, bytecode_index, 1) + case_index,
                            bytecode_index + switch_word(method, bytecode_index, 3 + case_index)};
    }
    return (SwitchCase){switch_word(method, bytecode_index, 2 + 2 * case_index),
                        bytecode_index + switch_word(method, bytecode_index, 3 + 2 * case_index)};
}

bool opcode_is_switch(Opcode opcode) {
    return opcode == OPCODE_TABLESWITCH || opcode == OPCODE_LOOKUPSWITCH;
}

bool opcode_is_branch(Opcode opcode) {
    return (opcode >= OPCODE_IFEQ && opcode <= OPCODE_JSR) || opcode >= OPCODE_IFNULL ||
           opcode_is_switch(opcode);
}

bool opcode_names_constant(Opcode opcode) {
    switch (opcode) {
    case OPCODE_LDC ... OPCODE_LDC2_W:
    case OPCODE_GETSTATIC ... OPCODE_NEW:
    case OPCODE_ANEWARRAY:
    case OPCODE_CHECKCAST:
    case OPCODE_INSTANCEOF:
    case OPCODE_MULTIANEWARRAY: return true;
    default: return false;
    }
}

bool opcode_falls_through(Opcode opcode) {
    return (opcode < OPCODE_GOTO || opcode > OPCODE_RETURN) && opcode != OPCODE_ATHROW &&
           opcode < OPCODE_GOTO_W;
}

Type newarray_element_type(int operand) {
    enum { FIRST_CODE = 4 };
    static const Type types[] = {TYPE_BOOLEAN, TYPE_CHAR,  TYPE_FLOAT, TYPE_DOUBLE,
                                 TYPE_BYTE,    TYPE_SHORT, TYPE_INT,   TYPE_LONG};
    size_t position = (size_t)operand - FIRST_CODE;
    return position < COUNT_OF(types) ? types[position] : TYPE_VOID;
}
