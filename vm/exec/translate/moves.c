/* Translates constants, loads, stores and the operand stack's own bytecodes. */
#include "translator.h"

static void load_constant(Translator *translator, int index) {
    const ClassFile *file = translator->info->file;
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: push_constant(translator, constant_number(file, index), 1); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: push_constant(translator, constant_number(file, index), 2); break;
    case CONSTANT_DYNAMIC: {
        int slots = letter_slots(constant_member(file, index).descriptor->text[0]);
        push_result(translator, emit_stopping(translator, OP_UNLINKED), slots);
        break;
    }
    default: push_result(translator, emit_stopping(translator, OP_UNLINKED), 1);
    }
}

static bool translate_constant(Translator *translator, Bytecode bytecode) {
    int opcode = bytecode.opcode;
    switch (opcode) {
    case OPCODE_ACONST_NULL: push_constant(translator, NO_VALUE, 1); break;
    case OPCODE_ICONST_M1 ... OPCODE_ICONST_5:
    case OPCODE_BIPUSH:
    case OPCODE_SIPUSH: push_constant(translator, int_value(bytecode.immediate), 1); break;
    case OPCODE_LCONST_0 ... OPCODE_LCONST_1:
        push_constant(translator, long_value(opcode - OPCODE_LCONST_0), 2);
        break;
    case OPCODE_FCONST_0 ... OPCODE_FCONST_2:
        push_constant(translator, float_value((float)(opcode - OPCODE_FCONST_0)), 1);
        break;
    case OPCODE_DCONST_0 ... OPCODE_DCONST_1:
        push_constant(translator, double_value(opcode - OPCODE_DCONST_0), 2);
        break;
    case OPCODE_LDC ... OPCODE_LDC2_W: load_constant(translator, bytecode.operand); break;
    default: return false;
    }
    return true;
}

bool translate_move(Translator *translator, Bytecode bytecode) {
    int opcode = bytecode.opcode;
    const OpcodeInfo *info = &opcode_table[opcode];
    switch (opcode) {
    case OPCODE_NOP: break;
    case OPCODE_ILOAD ... OPCODE_ALOAD:
        push_copy(translator, local_offset(translator, bytecode.operand),
                  letter_slots(info->pushes[0]));
        break;
    case OPCODE_ISTORE ... OPCODE_ASTORE:
        store_local(translator, bytecode.operand, letter_slots(info->pops[0]));
        break;
    case OPCODE_IINC: increment_local(translator, bytecode.operand, bytecode.immediate); break;
    case OPCODE_POP: drop_operands(translator, 1); break;
    case OPCODE_POP2: drop_operands(translator, 2); break;
    case OPCODE_DUP ... OPCODE_DUP_X2:
        duplicate_operands(translator, 1, opcode - OPCODE_DUP);
        break;
    case OPCODE_DUP2 ... OPCODE_DUP2_X2:
        duplicate_operands(translator, 2, opcode - OPCODE_DUP2);
        break;
    case OPCODE_SWAP: swap_operands(translator); break;
    default: return translate_constant(translator, bytecode);
    }
    return true;
}
