/* The operand stack as the translator sees it. */
#include "translator.h"

/* Bounds the side table: each instruction lists at most this many pending operands. */
enum { MOST_PENDING_SLOTS = 8 };

int32_t local_offset(const Translator *translator, int slot) {
    return (slot - translator->info->max_locals) * (int32_t)sizeof(Slot);
}

int32_t operand_offset(int depth) {
    return (int32_t)(sizeof(Frame) + (size_t)depth * sizeof(Slot));
}

uint32_t instruction_count(const Translator *translator) {
    return (uint32_t)(translator->instructions.length / sizeof(Instruction));
}

static Instruction *instruction_at(const Translator *translator, uint32_t index) {
    return (Instruction *)translator->instructions.data + index;
}

Instruction *emit(Translator *translator, Operation operation) {
    Instruction instruction = {
        .handler = operation_handlers[operation],
        .operation = operation,
        .bytecode_index = (uint16_t)translator->bytecode_index,
    };
    buffer_append(&translator->instructions, &instruction, sizeof instruction);
    translator->producer = NO_PRODUCER;
    return instruction_at(translator, instruction_count(translator) - 1);
}

static bool is_pending(const Operand *operand) {
    return operand->state == OPERAND_COPY || operand->state == OPERAND_CONSTANT;
}

Instruction *emit_stopping(Translator *translator, Operation operation) {
    for (int depth = translator->settled_depth; depth < translator->depth; depth++) {
        const Operand *operand = &translator->stack[depth];
        if (!is_pending(operand)) continue;
        PendingOperand pending = {
            .instruction = instruction_count(translator),
            .depth = (uint16_t)depth,
            .is_constant = operand->state == OPERAND_CONSTANT,
            .constant = operand->constant,
        };
        if (!pending.is_constant) pending.source = operand->source;
        buffer_append(&translator->pending, &pending, sizeof pending);
    }
    return emit(translator, operation);
}

static void emit_copy(Translator *translator, int depth, int32_t destination) {
    const Operand *operand = &translator->stack[depth];
    Instruction *copy =
        emit(translator, operand->state == OPERAND_CONSTANT ? OP_CONSTANT : OP_MOVE);
    copy->result = destination;
    copy->constant = operand->constant;
    copy->left = operand->state == OPERAND_COPY ? operand->source : operand_offset(depth);
}

static void write_operand(Translator *translator, int depth) {
    if (!is_pending(&translator->stack[depth])) return;
    emit_copy(translator, depth, operand_offset(depth));
    translator->stack[depth].state = OPERAND_WRITTEN;
}

void settle_operands(Translator *translator, int spared_slots) {
    while (translator->settled_depth < translator->depth - spared_slots) {
        write_operand(translator, translator->settled_depth++);
    }
}

void reset_operands(Translator *translator, int depth) {
    for (int i = 0; i < depth; i++) {
        translator->stack[i].state = OPERAND_WRITTEN;
    }
    translator->depth = depth;
    translator->settled_depth = depth;
    translator->producer = NO_PRODUCER;
    translator->block_start = instruction_count(translator);
}

int32_t operand_slot(Translator *translator, int below) {
    int depth = translator->depth - below;
    if (translator->stack[depth].state == OPERAND_COPY) return translator->stack[depth].source;
    write_operand(translator, depth);
    return operand_offset(depth);
}

const Slot *operand_constant(const Translator *translator, int below) {
    const Operand *operand = &translator->stack[translator->depth - below];
    return operand->state == OPERAND_CONSTANT ? &operand->constant : NULL;
}

void drop_operands(Translator *translator, int slots) {
    translator->depth -= slots;
    if (translator->settled_depth > translator->depth)
        translator->settled_depth = translator->depth;
    if (translator->produced_depth >= translator->depth) translator->producer = NO_PRODUCER;
}

static void push(Translator *translator, Operand operand, int slots) {
    if (slots > 0) translator->stack[translator->depth++] = operand;
    if (slots > 1) translator->stack[translator->depth++] = (Operand){.state = OPERAND_SECOND_HALF};
    settle_operands(translator, translator->is_exact ? 0 : MOST_PENDING_SLOTS);
}

void push_constant(Translator *translator, Slot constant, int slots) {
    push(translator, (Operand){.state = OPERAND_CONSTANT, .constant = constant}, slots);
}

void push_copy(Translator *translator, int32_t source, int slots) {
    push(translator, (Operand){.state = OPERAND_COPY, .source = source}, slots);
}

void push_result(Translator *translator, Instruction *producer, int slots) {
    producer->result = operand_offset(translator->depth);
    if (slots > 0 && !translator->is_exact) {
        translator->producer = (int)instruction_count(translator) - 1;
        translator->produced_depth = translator->depth;
    }
    push(translator, (Operand){.state = OPERAND_WRITTEN}, slots);
}

/* Writes the pending operands that are copies of a local, because that local is about to change. */
static void write_copies_of(Translator *translator, int slot, int slots, int spared_slots) {
    int32_t first = local_offset(translator, slot);
    int32_t limit = local_offset(translator, slot + slots);
    for (int depth = translator->settled_depth; depth < translator->depth - spared_slots; depth++) {
        const Operand *operand = &translator->stack[depth];
        if (operand->state == OPERAND_COPY && operand->source >= first && operand->source < limit) {
            write_operand(translator, depth);
        }
    }
}

/* Whether the value at that depth is the last instruction's result, or a dup of it just above. */
static bool is_last_result(const Translator *translator, int depth, int slots) {
    if (translator->producer == NO_PRODUCER) return false;
    if (translator->produced_depth == depth) return true;
    const Operand *operand = &translator->stack[depth];
    return translator->produced_depth == depth - slots && operand->state == OPERAND_COPY &&
           operand->source == operand_offset(depth - slots);
}

void store_local(Translator *translator, int slot, int slots) {
    int32_t local = local_offset(translator, slot);
    int depth = translator->depth - slots;
    write_copies_of(translator, slot, slots, slots);
    if (is_last_result(translator, depth, slots)) {
        int produced_depth = translator->produced_depth;
        instruction_at(translator, (uint32_t)translator->producer)->result = local;
        translator->stack[produced_depth] = (Operand){.state = OPERAND_COPY, .source = local};
        if (translator->settled_depth > produced_depth) translator->settled_depth = produced_depth;
        translator->producer = NO_PRODUCER;
    } else {
        emit_copy(translator, depth, local);
    }
    drop_operands(translator, slots);
}

void increment_local(Translator *translator, int slot, int32_t increment) {
    write_copies_of(translator, slot, 1, 0);
    Instruction *addition = emit(translator, OP_ADD_INT_CONSTANT);
    addition->result = local_offset(translator, slot);
    addition->left = addition->result;
    addition->constant = int_value(increment);
}

static void duplicate_lazily(Translator *translator, int slots) {
    for (int i = 0; i < slots; i++) {
        int depth = translator->depth - slots;
        Operand copy = translator->stack[depth];
        if (copy.state == OPERAND_WRITTEN) {
            copy = (Operand){.state = OPERAND_COPY, .source = operand_offset(depth)};
        }
        push(translator, copy, 1);
    }
}

/* After a shuffle it is not known which slots are second halves; they count as written. */
static void forget_top(Translator *translator, int slots) {
    for (int depth = translator->depth - slots; depth < translator->depth; depth++) {
        translator->stack[depth].state = OPERAND_WRITTEN;
    }
}

void duplicate_operands(Translator *translator, int slots, int skipped_slots) {
    if (skipped_slots == 0 && !translator->is_exact) {
        duplicate_lazily(translator, slots);
        return;
    }
    settle_operands(translator, 0);
    Instruction *shuffle = emit(translator, OP_DUPLICATE);
    shuffle->result = operand_offset(translator->depth);
    shuffle->left = operand_offset(translator->depth - slots - skipped_slots);
    shuffle->right = slots;
    translator->depth += slots;
    forget_top(translator, 2 * slots + skipped_slots);
}

void swap_operands(Translator *translator) {
    settle_operands(translator, 0);
    Instruction *swap = emit(translator, OP_SWAP);
    swap->left = operand_offset(translator->depth - 2);
    swap->right = operand_offset(translator->depth - 1);
}
