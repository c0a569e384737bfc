#include "fusion.h"

#include "compiler/compiler.h"

enum { INDEX_BITS = 13, INDEX_SIZE = 1 << INDEX_BITS };

/* An entry in a hash table of every prefix of a sequence, which tells a search when to give up. */
typedef struct Start {
    uint16_t row; /* 1 + the index in `sequences` of one with this prefix; 0 if unused */
    uint16_t length;
} Start;

static Start starts[INDEX_SIZE];

static uint64_t first_operations(uint64_t key, int length) {
    return key & ((UINT64_C(1) << length * OPERATION_BITS) - 1);
}

static Start *find_start(uint64_t key) {
    size_t place = key * HASH_MULTIPLIER >> (64 - INDEX_BITS);
    for (;; place = (place + 1) % INDEX_SIZE) {
        Start *start = &starts[place];
        if (!start->row || first_operations(sequences[start->row - 1].key, start->length) == key)
            return start;
    }
}

static void index_sequence(uint16_t row) {
    uint64_t whole = sequences[row].key;
    uint64_t key = 0;
    for (uint16_t length = 2; key != whole; length++) {
        key = first_operations(whole, length);
        Start *start = find_start(key);
        if (!start->row || key == whole) *start = (Start){row + 1, length};
    }
}

__attribute__((constructor)) static void index_sequences(void) {
    for (uint16_t row = 0; sequences[row].handler; row++)
        index_sequence(row);
}

void fusion_leave_out(bool (*is_left_out)(Operation operation)) {
    memset(starts, 0, sizeof starts);
    for (uint16_t row = 0; sequences[row].handler; row++) {
        uint64_t rest = sequences[row].key;
        while (rest && !is_left_out((Operation)first_operations(rest, 1)))
            rest >>= OPERATION_BITS;
        if (!rest) index_sequence(row);
    }
}

static bool is_jump(const Instruction *instruction) {
    return instruction->operation == OP_JUMP || instruction->operation == OP_JUMP_BACK;
}

/* Returns the handler of the longest sequence that starts at the instruction. A sequence may follow
 * a jump, but may not include a call after one: a call changes its operation as it is relinked, and
 * then only the instructions just before it are fused again. */
static Handler longest_handler(const Instruction *instruction, const Instruction *end) {
    if (instruction->marks & MARK_ENTRY_POINT) return handle_entry_point;
    if (instruction->marks & MARK_PROFILED) return handle_profiled;
    Handler longest = operation_handlers[instruction->operation];
    uint64_t key = instruction->operation;
    bool has_jumped = false;
    for (int length = 1; length < LONGEST_SEQUENCE && key != OP_UNLINKED; length++) {
        has_jumped |= is_jump(instruction);
        instruction = is_jump(instruction) ? instruction->target : instruction + 1;
        if (instruction == end || instruction->operation == OP_UNLINKED) break;
        if (instruction->marks & (MARK_ENTRY_POINT | MARK_PROFILED)) break;
        if (has_jumped && is_linked_call(instruction->operation)) break;
        key |= (uint64_t)instruction->operation << length * OPERATION_BITS;
        uint16_t row = find_start(key)->row;
        if (!row) break;
        if (sequences[row - 1].key == key) longest = sequences[row - 1].handler;
    }
    return longest;
}

static void fuse_range(Translation *translation, size_t first, size_t limit) {
    Instruction *instructions = translation->instructions;
    for (size_t i = first; i < limit; i++) {
        instructions[i].handler =
            i == 0 && (instructions->marks & MARK_ENTRY_POINT)
                ? handle_method_start
                : longest_handler(&instructions[i], instructions + translation->count);
    }
}

void fuse_anew(Translation *translation) {
    translation->is_fused = true;
    fuse_range(translation, 0, translation->count);
}

void fuse_all(Translation *translation) {
    if (translation->form == FORM_FAST && !translation->is_fused) fuse_anew(translation);
}

void fuse_around(Translation *translation, const Instruction *instruction) {
    size_t limit = (size_t)(instruction - translation->instructions) + 1;
    fuse_range(translation, limit > LONGEST_SEQUENCE ? limit - LONGEST_SEQUENCE : 0, limit);
}
