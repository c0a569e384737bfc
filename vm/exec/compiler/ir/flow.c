/* Builds a scope's blocks in order, so that every path into a block is known before it, but for
 * those that close a loop. */
#include "builder.h"

enum { MOST_UNIT_INSTRUCTIONS = 5000 };

/* Where paths meet at a block. */
typedef struct Junction {
    List arrivals;
    struct Loop *loop;    /* at the head of one that has begun */
    struct Loop *checked; /* its first copy, if it may be counted */
} Junction;

static Junction *junction_at(const Block *block) {
    return &builder.scope->junctions[block->order];
}

static void forget_dead_operands(const Instruction *instruction) {
    forget_slots(slot_of(sizeof(Frame)) + live_depth(builder.scope->shape, instruction));
}

void go_to(const Instruction *target) {
    Scope *scope = builder.scope;
    const Shape *shape = scope->shape;
    uint32_t index = (uint32_t)(target - shape->instructions);
    forget_dead_operands(target);
    if (index < shape->first || index > shape->last) {
        leave_at(target, EXIT_OF_LOOP);
        return;
    }
    const Block *block = shape->block_at[index];
    Junction *junction = junction_at(block);
    if (block->order > scope->built_order || block == scope->peeled_head) {
        add_path(&junction->arrivals, suspend_path());
    } else if (junction->loop) {
        go_round(junction->loop);
    } else {
        /* The block's turn has passed with no path into it. */
        leave_at(target, EXIT_OF_LOOP);
    }
}

static void build_instruction(const Instruction *instruction) {
    builder.scope->instruction = instruction;
    builder.has_failed |= ++builder.unit->size > MOST_UNIT_INSTRUCTIONS;
    forget_dead_operands(instruction);
    if (is_never_reached(builder.scope->shape, instruction)) {
        leave_at(instruction, EXIT_GUARD);
    } else if (!build_move(instruction) && !build_arithmetic(instruction) &&
               !build_control(instruction) && !build_field_access(instruction) &&
               !build_element_access(instruction) && !build_object_use(instruction) &&
               !build_call(instruction)) {
        leave_at(instruction, EXIT_FOR_VM);
    }
}

static void build_head(const Block *block, const FrameKinds *kinds) {
    Junction *junction = junction_at(block);
    if (block != builder.scope->peeled_head) {
        junction->loop = begin_loop(block, kinds, junction->checked);
    } else if (is_worth_counting(block)) {
        junction->checked = begin_checked_round(block, kinds);
    }
}

static void build_block(const Block *block) {
    Scope *scope = builder.scope;
    const Instruction *instructions = scope->shape->instructions;
    scope->instruction = &instructions[block->first];
    scope->built_order = block->order;
    FrameKinds kinds = kinds_at(scope->shape, scope->instruction);
    join_paths(&junction_at(block)->arrivals, &kinds);
    list_clear(&junction_at(block)->arrivals);
    if (builder.path && block->is_loop_head) build_head(block, &kinds);
    for (uint32_t i = block->first; builder.path && i <= block->last; i++)
        build_instruction(&instructions[i]);
    if (builder.path) go_to(&instructions[block->last + 1]);
}

/* Builds the first round apart. What it has loaded and checked is then known in all the others,
 * which LLVM cannot achieve by itself, since it may not move a load above a check. */
static void peel(const Block *head) {
    const List *blocks = &builder.scope->shape->blocks;
    builder.scope->peeled_head = head;
    for (uint32_t order = (uint32_t)head->order; order <= blocks->count; order++) {
        if (head->is_in_loop[order]) build_block(blocks->items[order - 1]);
    }
    builder.scope->peeled_head = NULL;
}

void build_scope(void) {
    Scope *scope = builder.scope;
    const Shape *shape = scope->shape;
    scope->junctions = builder_allocate((shape->blocks.count + 1) * sizeof(Junction));
    go_to(&shape->instructions[shape->first]);
    for (uint32_t i = 0; i < shape->blocks.count; i++) {
        if (is_worth_peeling(shape->blocks.items[i])) peel(shape->blocks.items[i]);
        build_block(shape->blocks.items[i]);
    }
    for (uint32_t order = 1; order <= shape->blocks.count; order++) {
        const Junction *junction = &scope->junctions[order];
        if (junction->checked) end_loop(junction->checked);
        if (junction->loop) end_loop(junction->loop);
    }
}
