#include "fusion.h"

enum { INDEX_BITS = 13, INDEX_SIZE = 1 << INDEX_BITS, OPERATION_BITS = 16 };

/* One more than the place in `sequences`, by the hash of the operations; 0 is free. */
static uint16_t sequence_index[INDEX_SIZE];

static uint64_t extend_key(uint64_t key, uint16_t operation) {
    return key << OPERATION_BITS | operation;
}

static uint64_t key_of(const Sequence *sequence) {
    uint64_t key = 0;
    for (int i = 0; i < sequence->length; i++) {
        key = extend_key(key, sequence->operations[i]);
    }
    return key;
}

static uint16_t *index_place(uint64_t key) {
    size_t place = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - INDEX_BITS);
    while (sequence_index[place] && key_of(&sequences[sequence_index[place] - 1]) != key) {
        place = (place + 1) % INDEX_SIZE;
    }
    return &sequence_index[place];
}

__attribute__((constructor)) static void index_sequences(void) {
    for (size_t i = 0; i < sequence_count; i++) {
        *index_place(key_of(&sequences[i])) = (uint16_t)(i + 1);
    }
}

static bool is_jump(const Instruction *instruction) {
    return instruction->operation == OP_JUMP || instruction->operation == OP_JUMP_BACK;
}

/* A run goes on through a jump, but not to a call beyond it. Calls change their operation again and
 * again, and each time only the instructions just before them are fused anew. */
static Handler longest_handler(const Instruction *instruction, const Instruction *end) {
    Handler longest = operation_handlers[instruction->operation];
    uint64_t key = instruction->operation;
    bool has_jumped = false;
    for (int length = 1; length < LONGEST_SEQUENCE && key != OP_UNLINKED; length++) {
        has_jumped |= is_jump(instruction);
        instruction = is_jump(instruction) ? instruction->target : instruction + 1;
        if (instruction == end || instruction->operation == OP_UNLINKED) break;
        if (has_jumped && is_linked_call(instruction)) break;
        key = extend_key(key, instruction->operation);
        uint16_t found = *index_place(key);
        if (found) longest = sequences[found - 1].handler;
    }
    return longest;
}

static void fuse_range(Translation *translation, size_t first, size_t limit) {
    Instruction *instructions = translation->instructions;
    for (size_t i = first; i < limit; i++) {
        instructions[i].handler =
            longest_handler(&instructions[i], instructions + translation->count);
    }
}

void fuse_all(Translation *translation) {
    fuse_range(translation, 0, translation->count);
}

void fuse_around(Translation *translation, const Instruction *instruction) {
    size_t limit = (size_t)(instruction - translation->instructions) + 1;
    fuse_range(translation, limit > LONGEST_SEQUENCE ? limit - LONGEST_SEQUENCE : 0, limit);
}
