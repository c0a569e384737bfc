/* Finds a method's basic blocks and loops. What has never run is left out. */
#include "builder.h"

/* How often something must have been passed before its never going one way is counted on. */
enum { CONVINCING_PASSES = 100, CONVINCING_CLOCK = 300 };

const Site *site_of(const Shape *shape, const Instruction *instruction) {
    return shape->profile ? &shape->profile->sites[instruction - shape->instructions] : NULL;
}

bool is_never_taken(const Shape *shape, const Instruction *branch, bool to_target) {
    const Site *site = site_of(shape, branch);
    if (!site || site->count < CONVINCING_PASSES || builder.is_cautious) return false;
    /* A long loop is still on its first run when it is compiled, but it will end. */
    const Instruction *before_target = branch->target - 1;
    bool ends_loop = to_target
                         ? branch->target > branch && before_target->operation == OP_JUMP_BACK &&
                               before_target->target <= branch
                         : branch->target <= branch;
    return !ends_loop && site->taken == (to_target ? 0 : site->count);
}

bool is_never_reached(const Shape *shape, const Instruction *instruction) {
    if (instruction->operation == OP_UNLINKED) return true;
    const Site *site = site_of(shape, instruction);
    return site && is_linked_call(instruction->operation) && site->count == 0 &&
           shape->profile->sites[0].entry->passes >= CONVINCING_CLOCK && !builder.is_cautious;
}

FrameKinds kinds_at(const Shape *shape, const Instruction *instruction) {
    return typeflow_at(shape->method->info, instruction->bytecode_index, NULL, NULL);
}

/* Bytecodes that have no instruction only push operands that stay pending, or pop. So what lies
 * above the stack's lowest point since the previous instruction is dead. */
int live_depth(const Shape *shape, const Instruction *instruction) {
    if (instruction == shape->instructions) return 0;
    const MethodInfo *info = shape->method->info;
    int lowest = info->max_stack + 1;
    if (instruction[-1].operation == OP_SUBSTITUTE) return lowest;
    for (int index = instruction[-1].bytecode_index; index < instruction->bytecode_index;) {
        index += bytecode_decode(info, index).length;
        int depth = typeflow_at(info, index, NULL, NULL).depth;
        if (depth >= 0 && depth < lowest) lowest = depth;
    }
    return lowest;
}

static bool always_leaves(const Shape *shape, const Instruction *instruction) {
    Operation operation = instruction->operation;
    return is_never_reached(shape, instruction) || operation == OP_THROW ||
           operation == OP_NEW_NESTED_ARRAYS;
}

static bool is_return(Operation operation) {
    return operation >= OP_RETURN && operation <= OP_RETURN_VOID;
}

/* The instructions at which the block may go on, in turn. NULL follows the last. */
static const Instruction *successor(const Shape *shape, const Block *block, uint32_t index) {
    const Instruction *last = &shape->instructions[block->last];
    if (block->is_doomed || is_return(last->operation)) return NULL;
    if (!is_conditional_branch(last->operation)) {
        return branch_target(last, 0) ? branch_target(last, index) : index == 0 ? last + 1 : NULL;
    }
    if (is_never_taken(shape, last, true)) return index == 0 ? last + 1 : NULL;
    if (index == 0) return last->target;
    return index == 1 && !is_never_taken(shape, last, false) ? last + 1 : NULL;
}

static Block *block_starting_at(const Shape *shape, const Instruction *instruction) {
    uint32_t index = (uint32_t)(instruction - shape->instructions);
    return index >= shape->first && index <= shape->last ? shape->block_at[index] : NULL;
}

static void start_block(Shape *shape, const Instruction *instruction) {
    uint32_t index = (uint32_t)(instruction - shape->instructions);
    if (index < shape->first || index > shape->last || shape->block_at[index]) return;
    shape->block_at[index] = builder_allocate(sizeof(Block));
    shape->block_at[index]->first = index;
}

static void find_blocks(Shape *shape) {
    start_block(shape, &shape->instructions[shape->first]);
    for (uint32_t i = shape->first; i <= shape->last; i++) {
        const Instruction *instruction = &shape->instructions[i];
        const Instruction *target;
        for (uint32_t row = 0; (target = branch_target(instruction, row)); row++)
            start_block(shape, target);
        if (branch_target(instruction, 0)) start_block(shape, instruction + 1);
    }
}

static void find_end(const Shape *shape, Block *block) {
    for (block->last = block->first;; block->last++) {
        const Instruction *instruction = &shape->instructions[block->last];
        block->is_doomed = always_leaves(shape, instruction);
        if (block->is_doomed || is_return(instruction->operation) || block->last == shape->last ||
            shape->block_at[block->last + 1]) {
            return;
        }
    }
}

static void visit(Shape *shape, Block *block, List *postorder) {
    block->is_visited = true;
    find_end(shape, block);
    shape->size += block->last - block->first + 1;
    const Instruction *next;
    for (uint32_t i = 0; (next = successor(shape, block, i)); i++) {
        Block *following = block_starting_at(shape, next);
        if (following && !following->is_visited) visit(shape, following, postorder);
    }
    list_add(postorder, block);
}

static void order_blocks(Shape *shape) {
    List postorder = {.outside = true};
    visit(shape, shape->block_at[shape->first], &postorder);
    shape->blocks.items = builder_allocate(postorder.count * sizeof(Block *));
    for (uint32_t i = postorder.count; i-- > 0;) {
        Block *block = postorder.items[i];
        shape->blocks.items[shape->blocks.count++] = block;
        block->order = (int)shape->blocks.count;
    }
    list_clear(&postorder);
}

static bool leads_into(const Shape *shape, const Block *block, const bool *is_in_loop) {
    const Instruction *next;
    for (uint32_t i = 0; (next = successor(shape, block, i)); i++) {
        const Block *following = block_starting_at(shape, next);
        if (following && is_in_loop[following->order]) return true;
    }
    return false;
}

/* Writes of fields name a slot in `result` too, but only read it. */
static bool writes_result(Operation operation) {
    return !(operation >= OP_PUT_FIELD_BOOLEAN && operation <= OP_PUT_FIELD_REFERENCE) &&
           !(operation >= OP_PUT_STATIC_BOOLEAN && operation <= OP_PUT_STATIC_REFERENCE) &&
           !(operation >= OP_PUT_ELEMENT_BYTE && operation <= OP_PUT_ELEMENT_REFERENCE);
}

static void note_assignments(const Shape *shape, const Block *block, bool *is_assigned) {
    for (uint32_t i = block->first; i <= block->last; i++) {
        const Instruction *instruction = &shape->instructions[i];
        if (instruction->result >= 0 || !writes_result(instruction->operation)) continue;
        is_assigned[shape->method->info->max_locals + instruction->result / (int)sizeof(Slot)] =
            true;
    }
}

static void study_loop(const Shape *shape, Block *head) {
    bool *is_in_loop = head->is_in_loop = builder_allocate(shape->blocks.count + 1);
    head->is_loop_head = is_in_loop[head->order] = true;
    head->is_assigned = builder_allocate(shape->method->info->max_locals);
    note_assignments(shape, head, head->is_assigned);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int order = (int)shape->blocks.count; order > head->order; order--) {
            const Block *block = shape->blocks.items[order - 1];
            if (is_in_loop[order] || !leads_into(shape, block, is_in_loop)) continue;
            has_grown = is_in_loop[order] = true;
            note_assignments(shape, block, head->is_assigned);
        }
    }
}

static void find_loops(const Shape *shape) {
    for (uint32_t i = 0; i < shape->blocks.count; i++) {
        const Block *block = shape->blocks.items[i];
        const Instruction *next;
        for (uint32_t row = 0; (next = successor(shape, block, row)); row++) {
            Block *head = block_starting_at(shape, next);
            if (head && head->order <= block->order && !head->is_loop_head) study_loop(shape, head);
        }
    }
}

const Shape *shape_of(Method *method, uint32_t first, uint32_t last) {
    const Profile *profile = profile_of(method);
    if (!profile) return NULL;
    Shape *shape = builder_allocate(sizeof *shape);
    *shape = (Shape){method,
                     profile->instructions,
                     profile->is_watched ? profile : NULL,
                     first,
                     last,
                     .block_at = builder_allocate((last + 1) * sizeof(Block *))};
    find_blocks(shape);
    order_blocks(shape);
    find_loops(shape);
    return shape;
}

const Shape *shape_of_method(Method *method) {
    const Shape *shape = table_get(&builder.shapes, (uintptr_t)method);
    const Profile *profile = shape ? NULL : profile_of(method);
    if (!profile) return shape;
    shape = shape_of(method, 0, profile->sites[0].entry->last);
    table_put(&builder.shapes, (uintptr_t)method, (void *)shape);
    return shape;
}
