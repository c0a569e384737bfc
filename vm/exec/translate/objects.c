/* Translates the bytecodes that use objects: fields, elements, calls, allocation and monitors.
 * Those that name a constant start unlinked, with their slots already filled in. */
#include "translator.h"

static const Symbol *descriptor_at(const Translator *translator, int index) {
    return constant_member(translator->info->file, index).descriptor;
}

static void get_field(Translator *translator, Bytecode bytecode) {
    int object_slots = bytecode.opcode == OPCODE_GETFIELD;
    int32_t object = object_slots ? operand_slot(translator, 1) : 0;
    Instruction *get = emit_stopping(translator, OP_UNLINKED);
    get->left = object;
    drop_operands(translator, object_slots);
    push_result(translator, get,
                letter_slots(descriptor_at(translator, bytecode.operand)->text[0]));
}

static void put_field(Translator *translator, Bytecode bytecode) {
    int object_slots = bytecode.opcode == OPCODE_PUTFIELD;
    int value_slots = letter_slots(descriptor_at(translator, bytecode.operand)->text[0]);
    int32_t object = object_slots ? operand_slot(translator, value_slots + 1) : 0;
    int32_t value = operand_slot(translator, value_slots);
    Instruction *put = emit_stopping(translator, OP_UNLINKED);
    put->left = object;
    put->result = value;
    drop_operands(translator, object_slots + value_slots);
}

static const Operation element_operations[OPCODE_COUNT] = {
    [OPCODE_IALOAD] = OP_GET_ELEMENT_INT,        [OPCODE_LALOAD] = OP_GET_ELEMENT_LONG,
    [OPCODE_FALOAD] = OP_GET_ELEMENT_INT,        [OPCODE_DALOAD] = OP_GET_ELEMENT_LONG,
    [OPCODE_AALOAD] = OP_GET_ELEMENT_LONG,       [OPCODE_BALOAD] = OP_GET_ELEMENT_BYTE,
    [OPCODE_CALOAD] = OP_GET_ELEMENT_CHAR,       [OPCODE_SALOAD] = OP_GET_ELEMENT_SHORT,
    [OPCODE_IASTORE] = OP_PUT_ELEMENT_INT,       [OPCODE_LASTORE] = OP_PUT_ELEMENT_LONG,
    [OPCODE_FASTORE] = OP_PUT_ELEMENT_INT,       [OPCODE_DASTORE] = OP_PUT_ELEMENT_LONG,
    [OPCODE_AASTORE] = OP_PUT_ELEMENT_REFERENCE, [OPCODE_BASTORE] = OP_PUT_ELEMENT_BYTE,
    [OPCODE_CASTORE] = OP_PUT_ELEMENT_SHORT,     [OPCODE_SASTORE] = OP_PUT_ELEMENT_SHORT,
};

static void access_element(Translator *translator, Opcode opcode) {
    const OpcodeInfo *info = &opcode_table[opcode];
    int value_slots = letter_slots(info->pops[2]);
    int32_t array = operand_slot(translator, value_slots + 2);
    int32_t index = operand_slot(translator, value_slots + 1);
    int32_t value = value_slots ? operand_slot(translator, value_slots) : 0;
    Instruction *access = emit_stopping(translator, element_operations[opcode]);
    access->left = array;
    access->right = index;
    access->result = value;
    drop_operands(translator, value_slots + 2);
    if (!value_slots) push_result(translator, access, letter_slots(info->pushes[0]));
}

/* Emits an instruction that reads its operands from their stack slots, so pending ones are written
 * first. */
static void use_settled(Translator *translator, int popped_slots, int pushed_slots) {
    settle_operands(translator, 0);
    Instruction *instruction = emit(translator, OP_UNLINKED);
    drop_operands(translator, popped_slots);
    instruction->left = operand_offset(translator->depth);
    push_result(translator, instruction, pushed_slots);
}

static void call(Translator *translator, Bytecode bytecode) {
    const Intrinsic *row = translator->intrinsic;
    if (row && intrinsic_calls_helper(row, translator->info, bytecode))
        emit(translator, OP_GRANT_TICK);
    const char *descriptor = descriptor_at(translator, bytecode.operand)->text;
    bool has_receiver =
        bytecode.opcode != OPCODE_INVOKESTATIC && bytecode.opcode != OPCODE_INVOKEDYNAMIC;
    use_settled(translator, descriptor_argument_slots(descriptor) + has_receiver,
                letter_slots(*descriptor_result(descriptor)));
}

static Instruction *use_top(Translator *translator, Operation operation) {
    int32_t top = operand_slot(translator, 1);
    Instruction *instruction = emit_stopping(translator, operation);
    instruction->left = top;
    return instruction;
}

static void replace_top(Translator *translator, Operation operation, int pushed_slots) {
    Instruction *instruction = use_top(translator, operation);
    drop_operands(translator, 1);
    push_result(translator, instruction, pushed_slots);
}

bool translate_object_use(Translator *translator, Bytecode bytecode) {
    switch (bytecode.opcode) {
    case OPCODE_GETFIELD:
    case OPCODE_GETSTATIC: get_field(translator, bytecode); break;
    case OPCODE_PUTFIELD:
    case OPCODE_PUTSTATIC: put_field(translator, bytecode); break;
    case OPCODE_IALOAD ... OPCODE_SALOAD:
    case OPCODE_IASTORE ... OPCODE_SASTORE: access_element(translator, bytecode.opcode); break;
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEDYNAMIC: call(translator, bytecode); break;
    case OPCODE_NEW: push_result(translator, emit_stopping(translator, OP_UNLINKED), 1); break;
    case OPCODE_NEWARRAY:
    case OPCODE_ANEWARRAY: replace_top(translator, OP_UNLINKED, 1); break;
    case OPCODE_MULTIANEWARRAY: use_settled(translator, bytecode.immediate, 1); break;
    case OPCODE_CHECKCAST: use_top(translator, OP_CAST_UNLINKED); break;
    case OPCODE_INSTANCEOF: replace_top(translator, OP_INSTANCE_OF_UNLINKED, 1); break;
    case OPCODE_MONITORENTER: replace_top(translator, OP_LOCK, 0); break;
    case OPCODE_MONITOREXIT: replace_top(translator, OP_UNLOCK, 0); break;
    default: return false;
    }
    return true;
}
