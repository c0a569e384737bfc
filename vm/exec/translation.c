#include "translation.h"

#include "fusion.h"

Instruction *translation_find(const Translation *translation, int bytecode_index) {
    uint32_t low = translation->prologue_count;
    uint32_t high = translation->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (translation->instructions[middle].bytecode_index < bytecode_index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &translation->instructions[low];
}

static uint32_t first_pending(const Translation *translation, uint32_t instruction) {
    uint32_t low = 0;
    uint32_t high = translation->pending_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (translation->pending[middle].instruction < instruction) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void translation_make_exact(const Translation *translation, Frame *frame) {
    uint32_t instruction = (uint32_t)(frame->position - translation->instructions);
    const PendingOperand *end = translation->pending + translation->pending_count;
    const PendingOperand *pending = translation->pending + first_pending(translation, instruction);
    for (; pending < end && pending->instruction == instruction; pending++) {
        frame_operands(frame)[pending->depth] =
            pending->is_constant ? pending->constant : *frame_slot(frame, pending->source);
    }
}

void translation_rewrite(Translation *translation, const Instruction *instruction,
                         Operation operation) {
    Instruction *changed = &translation->instructions[instruction - translation->instructions];
    changed->operation = operation;
    if (translation->is_fused) {
        fuse_around(translation, changed);
    } else if (changed->handler != handle_probe) {
        changed->handler = operation_handlers[operation];
    }
}
