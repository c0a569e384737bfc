/* Builds a scope's blocks in order, so that every path into a block is known before it, but for
 * those that close a loop. */
#include "builder.h"

enum { MOST_UNIT_INSTRUCTIONS = 5000 };

/* Where paths meet at a block. */
typedef struct Junction {
    List arrivals;
    Path *head;   /* of a loop that has begun: the state in which each round starts */
    bool *is_phi; /* by slot */
    Buffer *phis; /* their incoming values so far; the ticks' are last */
    int phi_label;
} Junction;

static Junction *junction_at(const Block *block) {
    return &builder.scope->junctions[block->order];
}

/* ---- Loops ---- */

static void enter_round(Junction *loop) {
    const Path *head = loop->head;
    int end = builder.scope->end;
    Path *path = suspend_path();
    resume_path(path);
    for (int slot = 0; slot < end; slot++) {
        if (loop->is_phi[slot]) {
            append_incoming(&loop->phis[slot], head->slots[slot], value_in(slot), path->label);
        } else if (head->slots[slot] && head->slots[slot] != path->slots[slot]) {
            builder.has_failed = true;
        }
    }
    builder.has_failed |= !facts_include(path->facts, head->facts);
    append_incoming(&loop->phis[end], head->ticks, current_ticks(), path->label);
    emit_line("br label %$L", loop->phi_label);
    builder.path = NULL;
}

static void begin_loop(const Block *block, const FrameKinds *kinds) {
    const Scope *scope = builder.scope;
    Junction *loop = junction_at(block);
    Path *head = loop->head = fork_path();
    loop->phi_label = new_label();
    loop->is_phi = builder_allocate((size_t)scope->end);
    loop->phis = builder_allocate((size_t)(scope->end + 1) * sizeof(Buffer));
    for (int slot = scope->locals; slot < scope->end; slot++) {
        SlotKind kind = kind_in(kinds, slot);
        if (kind == KIND_NONE) head->slots[slot] = NULL;
        bool may_change = slot >= scope->frame || block->is_assigned[slot - scope->locals] ||
                          builder.is_irreducible;
        loop->is_phi[slot] = head->slots[slot] && may_change;
        if (loop->is_phi[slot]) head->slots[slot] = new_value(ir_type_of_kind(kind));
    }
    if (builder.is_irreducible) head->facts = NULL;
    head->ticks = new_value(IR_LONG);
    head->tick_change = head->safe_exit = 0;
    enter_round(loop);
    resume_path(head);
    check_ticks();
}

/* The back end looks for the comment, to choose its passes. */
static void end_loop(Junction *loop) {
    int end = builder.scope->end;
    emit_line("$L: ; loop", loop->phi_label);
    for (int slot = 0; slot <= end; slot++) {
        emit_phi(slot < end ? loop->head->slots[slot] : loop->head->ticks, &loop->phis[slot]);
    }
    emit_line("br label %$L", loop->head->label);
}

/* ---- Blocks ---- */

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
    } else if (junction->head) {
        enter_round(junction);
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

static void build_block(const Block *block) {
    Scope *scope = builder.scope;
    const Instruction *instructions = scope->shape->instructions;
    scope->instruction = &instructions[block->first];
    scope->built_order = block->order;
    FrameKinds kinds = kinds_at(scope->shape, scope->instruction);
    join_paths(&junction_at(block)->arrivals, &kinds);
    list_clear(&junction_at(block)->arrivals);
    if (builder.path && block->is_loop_head && block != scope->peeled_head)
        begin_loop(block, &kinds);
    for (uint32_t i = block->first; builder.path && i <= block->last; i++)
        build_instruction(&instructions[i]);
    if (builder.path) go_to(&instructions[block->last + 1]);
}

/* Innermost loops that are small, go round many times, and make no call that is not tiny. */
static bool is_worth_peeling(const Block *head) {
    enum { LARGEST_LOOP = 60, LARGEST_UNIT = 500, FEWEST_ROUNDS = 4 };
    const Shape *shape = builder.scope->shape;
    if (!head->is_loop_head || builder.is_irreducible || is_sparing() ||
        builder.unit->size > LARGEST_UNIT)
        return false;
    const EntryPoint *entry = shape->profile ? shape->profile->sites[head->first].entry : NULL;
    if (!entry || head->first == 0 ||
        entry->passes < (uint64_t)FEWEST_ROUNDS * shape->profile->sites[0].entry->passes) {
        return false;
    }
    uint32_t size = 0;
    for (uint32_t i = 0; i < shape->blocks.count; i++) {
        const Block *block = shape->blocks.items[i];
        if (!head->is_in_loop[block->order]) continue;
        if (block->is_loop_head && block != head) return false;
        for (uint32_t index = block->first; index <= block->last; index++)
            size += estimated_size(&shape->instructions[index]);
    }
    return size <= LARGEST_LOOP;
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
        if (scope->junctions[order].head) end_loop(&scope->junctions[order]);
    }
}
