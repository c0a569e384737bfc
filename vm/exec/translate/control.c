/* Translates branches, switches, subroutines, throws and returns. No operand is pending where
 * blocks meet. */
#include "translator.h"
#include "vitro/base/world.h"

void find_labels(Translator *translator) {
    const MethodInfo *info = translator->info;
    Label *labels = translator->labels;
    for (int index = 0; index < (int)info->code_length;) {
        Bytecode bytecode = bytecode_decode(info, index);
        if (opcode_is_branch(bytecode.opcode)) labels[bytecode.operand].is_target = true;
        for (int i = 0; opcode_is_switch(bytecode.opcode) && i < bytecode.immediate; i++) {
            labels[bytecode_switch_case(info, index, i).target].is_target = true;
        }
        if (bytecode.opcode == OPCODE_MONITORENTER) translator->uses_monitors = true;
        index += bytecode.length;
        if (bytecode.opcode == OPCODE_JSR) labels[index].is_target = true;
    }
    for (int row = 0; row < info->handler_count; row++) {
        labels[info->handlers[row].target].is_target = true;
    }
}

static void note_branch(Translator *translator) {
    uint32_t index = instruction_count(translator) - 1;
    buffer_append(&translator->branches, &index, sizeof index);
}

/* Emits a branch that pops `slots`. A backward one may end the slice, and so stop the frame. */
static Instruction *emit_branch(Translator *translator, Operation forward, int target, int slots) {
    settle_operands(translator, slots);
    bool ticks = target <= translator->bytecode_index && !translator->intrinsic;
    Instruction *branch =
        ticks ? emit_stopping(translator, backward_twin(forward)) : emit(translator, forward);
    branch->constant = int_value(target);
    note_branch(translator);
    drop_operands(translator, slots);
    translator->labels[target].depth = translator->depth;
    return branch;
}

static void test_one(Translator *translator, Operation operation, int target) {
    int32_t left = operand_slot(translator, 1);
    emit_branch(translator, operation, target, 1)->left = left;
}

static void test_two(Translator *translator, Operation operation, int target, bool swapped) {
    int32_t lower = operand_slot(translator, 2);
    int32_t upper = operand_slot(translator, 1);
    Instruction *branch = emit_branch(translator, operation, target, 2);
    branch->left = swapped ? upper : lower;
    branch->right = swapped ? lower : upper;
}

/* In the order of the opcodes: eq, ne, lt, ge, gt, le. */
static const struct Comparison {
    Operation with_constant;
    Operation with_slot;
    bool swapped;
} comparisons[] = {
    {OP_IF_EQUAL_CONSTANT, OP_IF_EQUAL, false}, {OP_IF_UNEQUAL_CONSTANT, OP_IF_UNEQUAL, false},
    {OP_IF_LESS_CONSTANT, OP_IF_LESS, false},   {OP_IF_AT_LEAST_CONSTANT, OP_IF_AT_LEAST, false},
    {OP_IF_GREATER_CONSTANT, OP_IF_LESS, true}, {OP_IF_AT_MOST_CONSTANT, OP_IF_AT_LEAST, true},
};

static void compare_ints(Translator *translator, const struct Comparison *comparison, int target) {
    const Slot *constant = operand_constant(translator, 1);
    if (!constant) {
        test_two(translator, comparison->with_slot, target, comparison->swapped);
        return;
    }
    int32_t right = constant->as_int;
    int32_t left = operand_slot(translator, 2);
    Instruction *branch = emit_branch(translator, comparison->with_constant, target, 2);
    branch->left = left;
    branch->right = right;
}

static void translate_switch(Translator *translator, Bytecode bytecode) {
    int32_t key = operand_slot(translator, 1);
    settle_operands(translator, 1);
    bool is_table = bytecode.opcode == OPCODE_TABLESWITCH;
    emit_stopping(translator, is_table ? OP_TABLE_SWITCH : OP_LOOKUP_SWITCH)->left = key;
    note_branch(translator);
    drop_operands(translator, 1);
    translator->labels[bytecode.operand].depth = translator->depth;
    for (int i = 0; i < bytecode.immediate; i++) {
        int target = bytecode_switch_case(translator->info, translator->bytecode_index, i).target;
        translator->labels[target].depth = translator->depth;
    }
}

static void enter_subroutine(Translator *translator, Bytecode bytecode) {
    settle_operands(translator, 0);
    Instruction *jump = emit_stopping(translator, OP_ENTER_SUBROUTINE);
    jump->result = operand_offset(translator->depth);
    jump->right = translator->bytecode_index + bytecode.length;
    jump->constant = int_value(bytecode.operand);
    note_branch(translator);
    translator->labels[bytecode.operand].depth = translator->depth + 1;
}

static bool is_constructor_of_object(const Method *method) {
    return !method->owner->super && method->name == SYMBOL("<init>");
}

static bool returns_plainly(const Translator *translator) {
    return !translator->uses_monitors && !is_constructor_of_object(translator->method);
}

static Instruction plain_return(Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return (Instruction){.operation = OP_RETURN_MASKED, .right = 1};
    case TYPE_CHAR: return (Instruction){.operation = OP_RETURN_MASKED, .right = UINT16_MAX};
    case TYPE_BYTE: return (Instruction){.operation = OP_RETURN_NARROWED, .right = 24};
    case TYPE_SHORT: return (Instruction){.operation = OP_RETURN_NARROWED, .right = 16};
    default: return (Instruction){.operation = OP_RETURN};
    }
}

static void return_top(Translator *translator, Type type) {
    Instruction plain = plain_return(type);
    const Slot *constant = operand_constant(translator, type_slots(type));
    /* No type narrows 0 or 1. */
    if (constant && (plain.operation == OP_RETURN || (uint32_t)constant->as_int <= 1)) {
        emit(translator, OP_RETURN_CONSTANT)->constant = *constant;
        return;
    }
    int32_t value = operand_slot(translator, type_slots(type));
    Instruction *instruction = emit(translator, plain.operation);
    instruction->left = value;
    instruction->right = plain.right;
}

static void translate_return(Translator *translator) {
    const MethodInfo *info = translator->info;
    if (translator->uses_monitors) {
        emit_stopping(translator, OP_UNLOCK_METHOD)->right = !!(info->access & ACCESS_SYNCHRONIZED);
    } else if (is_constructor_of_object(translator->method)) {
        emit_stopping(translator, OP_REGISTER_FINALIZER)->left = local_offset(translator, 0);
    }
    if (info->result == TYPE_VOID) {
        emit(translator, OP_RETURN_VOID);
    } else {
        return_top(translator, info->result);
    }
}

/* Translates a jump to a return as the return itself, as in both arms of `return a ? b : c`. */
static bool return_at_once(Translator *translator, int target) {
    if (translator->is_exact || !returns_plainly(translator)) return false;
    if (target <= translator->bytecode_index || !opcode_is_return(translator->info->code[target])) {
        return false;
    }
    translator->labels[target].depth = translator->depth;
    translate_return(translator);
    return true;
}

void fall_into(Translator *translator, int bytecode_index) {
    if (return_at_once(translator, bytecode_index)) return;
    settle_operands(translator, 0);
    translator->labels[bytecode_index].depth = translator->depth;
}

/* The bytecodes after which control does not go on. */
static bool translate_block_end(Translator *translator, Bytecode bytecode) {
    switch (bytecode.opcode) {
    case OPCODE_GOTO:
        if (return_at_once(translator, bytecode.operand)) break;
        emit_branch(translator, OP_JUMP, bytecode.operand, 0);
        break;
    case OPCODE_TABLESWITCH:
    case OPCODE_LOOKUPSWITCH: translate_switch(translator, bytecode); break;
    case OPCODE_JSR: enter_subroutine(translator, bytecode); break;
    case OPCODE_RET:
        settle_operands(translator, 0);
        emit(translator, OP_LEAVE_SUBROUTINE)->left = local_offset(translator, bytecode.operand);
        break;
    case OPCODE_ATHROW: {
        int32_t exception = operand_slot(translator, 1);
        emit_stopping(translator, OP_THROW)->left = exception;
        break;
    }
    case OPCODE_IRETURN ... OPCODE_RETURN: translate_return(translator); break;
    default: return false;
    }
    translator->depth = DEPTH_UNKNOWN;
    return true;
}

bool translate_control(Translator *translator, Bytecode bytecode) {
    int opcode = bytecode.opcode;
    int target = bytecode.operand;
    switch (opcode) {
    case OPCODE_IFEQ ... OPCODE_IFLE:
        test_one(translator, comparisons[opcode - OPCODE_IFEQ].with_constant, target);
        break;
    case OPCODE_IF_ICMPEQ ... OPCODE_IF_ICMPLE:
        compare_ints(translator, &comparisons[opcode - OPCODE_IF_ICMPEQ], target);
        break;
    case OPCODE_IF_ACMPEQ: test_two(translator, OP_IF_SAME, target, false); break;
    case OPCODE_IF_ACMPNE: test_two(translator, OP_IF_NOT_SAME, target, false); break;
    case OPCODE_IFNULL: test_one(translator, OP_IF_NULL, target); break;
    case OPCODE_IFNONNULL: test_one(translator, OP_IF_NOT_NULL, target); break;
    default: return translate_block_end(translator, bytecode);
    }
    return true;
}

static void resolve_switch(const MethodInfo *info, Translation *translation, Instruction *branch) {
    Bytecode bytecode = bytecode_decode(info, branch->bytecode_index);
    uint32_t count = (uint32_t)bytecode.immediate;
    SwitchTable *table = world_allocate(sizeof *table + count * sizeof(SwitchRow));
    table->otherwise = translation_find(translation, bytecode.operand);
    table->count = count;
    for (uint32_t i = 0; i < count; i++) {
        SwitchCase one = bytecode_switch_case(info, branch->bytecode_index, (int)i);
        table->rows[i] = (SwitchRow){one.key, translation_find(translation, one.target)};
    }
    branch->table = table;
    branch->right = count ? table->rows[0].key : 0;
}

void resolve_branches(const Translator *translator, Translation *translation) {
    const uint32_t *indexes = (const uint32_t *)translator->branches.data;
    for (size_t i = 0; i < translator->branches.length / sizeof *indexes; i++) {
        Instruction *branch = &translation->instructions[indexes[i]];
        if (branch->operation == OP_TABLE_SWITCH || branch->operation == OP_LOOKUP_SWITCH) {
            resolve_switch(translator->info, translation, branch);
        } else {
            branch->target = translation_find(translation, branch->constant.as_int);
        }
    }
}
