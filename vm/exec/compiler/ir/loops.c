/* Begins and closes loops, and decides which get a second copy. */
#include "counting.h"

/* One copy of a loop. */
typedef struct Loop {
    Path *head;   /* the state in which each round starts */
    bool *is_phi; /* by slot */
    Buffer *phis; /* their incoming values so far; then the ticks', and then the count's */
    int phi_label;
    const Counting *counting; /* NULL if it follows no inductions */
    /* The rest is of a counted copy. */
    struct Loop *checked;
    const Value *rounds_left;
    int ticks_per_round;
} Loop;

/* ---- Heads ---- */

static void enter_round(Loop *loop, const Value *rounds_left) {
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
    if (rounds_left)
        append_incoming(&loop->phis[end + 1], loop->rounds_left, rounds_left, path->label);
    emit_line("br label %$L", loop->phi_label);
    builder.path = NULL;
}

static Loop *new_loop(const Block *block, const FrameKinds *kinds, const Counting *counting) {
    const Scope *scope = builder.scope;
    Loop *loop = builder_allocate(sizeof *loop);
    Path *head = fork_path();
    *loop = (Loop){head, builder_allocate((size_t)scope->end),
                   builder_allocate((size_t)(scope->end + 2) * sizeof(Buffer)), new_label(),
                   .counting = counting};
    for (int slot = scope->locals; slot < scope->end; slot++) {
        SlotKind kind = kind_in(kinds, slot);
        if (kind == KIND_NONE) head->slots[slot] = NULL;
        bool may_change = slot >= scope->frame || block->is_assigned[slot - scope->locals] ||
                          builder.is_irreducible;
        loop->is_phi[slot] = head->slots[slot] && may_change;
        if (!loop->is_phi[slot]) continue;
        Value *phi = new_value(ir_type_of_kind(kind));
        if (counting && kind == KIND_INT) begin_induction(phi, counting, slot);
        head->slots[slot] = phi;
    }
    if (builder.is_irreducible) head->facts = NULL;
    head->ticks = new_value(IR_LONG);
    head->tick_change = head->safe_exit = head->unchecked_ticks = 0;
    return loop;
}

static Loop *begin(const Block *block, const FrameKinds *kinds, const Counting *counting) {
    Loop *loop = new_loop(block, kinds, counting);
    enter_round(loop, NULL);
    resume_path(loop->head);
    check_ticks();
    return loop;
}

Loop *begin_checked_round(const Block *block, const FrameKinds *kinds) {
    return begin(block, kinds, builder_allocate(sizeof(Counting)));
}

static void go_back_unless_positive(Loop *checked, const Value *rounds) {
    const double usual = 0.97;
    Path *onward = branch_off(compute(IR_CONDITION, "icmp sgt $v, 0", rounds), usual);
    enter_round(checked, NULL);
    resume_path(onward);
}

/* A round that checks its ticks more than once has a call or a loop in it, or is long. */
Loop *begin_loop(const Block *block, const FrameKinds *kinds, Loop *checked) {
    bool is_simple = checked && builder.path->tick_checks == checked->head->tick_checks + 1;
    const Counting *counting = is_simple ? plan_counting(checked->counting) : NULL;
    if (!counting) return begin(block, kinds, NULL);
    /* A loop in the body of an intrinsic takes no ticks. */
    int ticks_per_round = builder.path->unchecked_ticks ?: 1;
    const Value *rounds = count_rounds(counting, ticks_per_round);
    go_back_unless_positive(checked, rounds);
    Loop *loop = new_loop(block, kinds, counting);
    loop->checked = checked;
    loop->rounds_left = new_value(IR_LONG);
    loop->ticks_per_round = ticks_per_round;
    enter_round(loop, rounds);
    resume_path(loop->head);
    return loop;
}

void go_round(Loop *loop) {
    const Value *rounds_left = NULL;
    if (loop->checked) {
        const Path *path = builder.path;
        builder.has_failed |= path->tick_checks > loop->head->tick_checks ||
                              path->unchecked_ticks > loop->ticks_per_round;
        advance_inductions(loop->counting, loop->head->slots);
        rounds_left = compute(IR_LONG, "add nsw $v, -1", loop->rounds_left);
        go_back_unless_positive(loop->checked, rounds_left);
    }
    enter_round(loop, rounds_left);
}

/* The back end looks for the comment, to choose its passes. */
void end_loop(Loop *loop) {
    int end = builder.scope->end;
    emit_line(loop->checked ? "$L: ; loop, counted" : "$L: ; loop", loop->phi_label);
    for (int slot = 0; slot < end; slot++)
        emit_phi(loop->head->slots[slot], &loop->phis[slot]);
    emit_phi(loop->head->ticks, &loop->phis[end]);
    emit_phi(loop->rounds_left, &loop->phis[end + 1]);
    emit_line("br label %$L", loop->head->label);
}

/* ---- Which loops get a second copy ---- */

bool is_worth_peeling(const Block *head) {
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

static bool is_outside(const Block *head, const Instruction *instruction) {
    const Shape *shape = builder.scope->shape;
    uint32_t index = (uint32_t)(instruction - shape->instructions);
    return index < shape->first || index > shape->last ||
           !head->is_in_loop[shape->block_at[index]->order];
}

bool is_worth_counting(const Block *head) {
    enum { FEWEST_ROUNDS = 24 };
    const Shape *shape = builder.scope->shape;
    for (uint32_t i = 0; i < shape->blocks.count; i++) {
        const Block *block = shape->blocks.items[i];
        const Instruction *branch = &shape->instructions[block->last];
        const Site *site = is_conditional_branch(branch->operation) ? site_of(shape, branch) : NULL;
        if (!site || !head->is_in_loop[block->order]) continue;
        uint64_t exits = (is_outside(head, branch->target) ? site->taken : 0) +
                         (is_outside(head, branch + 1) ? site->count - site->taken : 0);
        if (exits * FEWEST_ROUNDS > site->count) return false;
    }
    return true;
}
