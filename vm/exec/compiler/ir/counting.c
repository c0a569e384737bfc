#include "counting.h"

/* ---- Inductions ---- */

static const Value *int_constant(uint32_t bits) {
    return constant(IR_INT, bits);
}

static const Value *sum_of(const Value *left, const Value *right) {
    if (is_constant(left) && is_constant(right))
        return int_constant((uint32_t)(left->bits + right->bits));
    return compute(IR_INT, "add i32 $i, $i", left, right);
}

static const Value *product_of(const Value *value, uint32_t factor) {
    if (is_constant(value)) return int_constant((uint32_t)value->bits * factor);
    return compute(IR_INT, "mul i32 $i, $i", value, int_constant(factor));
}

static const Induction *new_induction(Induction parts) {
    return memcpy(builder_allocate(sizeof parts), &parts, sizeof parts);
}

static const Induction *scaled(const Induction *induction, uint32_t factor) {
    Induction result = *induction;
    result.scale = (int32_t)((uint32_t)result.scale * factor);
    result.addend = product_of(result.addend, factor);
    return new_induction(result);
}

static const Induction *shifted(const Induction *induction, const Value *distance) {
    Induction result = *induction;
    result.addend = sum_of(result.addend, distance);
    return new_induction(result);
}

void begin_induction(Value *phi, const Counting *loop, int slot) {
    phi->induction = new_induction((Induction){loop, slot, 1, int_constant(0)});
}

void follow_sum(Value *sum, const Value *left, const Value *right) {
    if (left->induction && !right->induction) sum->induction = shifted(left->induction, right);
    if (right->induction && !left->induction) sum->induction = shifted(right->induction, left);
}

void follow_difference(Value *difference, const Value *left, const Value *right) {
    if (left->induction && !right->induction)
        difference->induction = shifted(left->induction, product_of(right, UINT32_MAX));
    if (right->induction && !left->induction)
        difference->induction = shifted(scaled(right->induction, UINT32_MAX), left);
}

void follow_product(Value *product, const Value *left, const Value *right) {
    if (left->induction && is_constant(right))
        product->induction = scaled(left->induction, (uint32_t)right->bits);
    if (right->induction && is_constant(left))
        product->induction = scaled(right->induction, (uint32_t)left->bits);
}

/* By how much the slot has changed since the start of the round; 0 if that is not a constant. */
static int32_t step_of(const Counting *loop, int slot) {
    const Induction *now = value_in(slot)->induction;
    bool is_regular = now && now->loop == loop && now->slot == slot && now->scale == 1 &&
                      is_constant(now->addend);
    return is_regular ? (int32_t)now->addend->bits : 0;
}

/* ---- Bounds ---- */

static const Bound *new_bound(Bound parts) {
    return memcpy(builder_allocate(sizeof parts), &parts, sizeof parts);
}

const Bound *opposite_of(const Bound *bound) {
    return bound ? new_bound((Bound){bound->value, negated(bound->relation), bound->limit}) : NULL;
}

static Relation with_sides_exchanged(Relation relation) {
    switch (relation) {
    case LESS: return GREATER;
    case GREATER: return LESS;
    case AT_LEAST: return AT_MOST;
    case AT_MOST: return AT_LEAST;
    default: return EQUAL; /* which bounds nothing */
    }
}

static const Value *is_same_int(const Value *left, const Value *right) {
    return compute(IR_CONDITION, "icmp eq i32 $i, $i", left, right);
}

static const Value *relax(const Value *condition, const Bound *asked, const Bound *counted) {
    const Induction *now = asked->value->induction;
    const Induction *then = counted->value->induction;
    bool agrees = asked->relation == counted->relation;
    if (now->slot != then->slot || now->scale != then->scale ||
        (!agrees && asked->relation != negated(counted->relation))) {
        return condition;
    }
    const Value *is_covered =
        compute(IR_CONDITION, "and $v, $c", is_same_int(now->addend, then->addend),
                is_same_int(asked->limit, counted->limit));
    return compute(IR_CONDITION, agrees ? "or $v, $c" : "and $v, $c", condition,
                   agrees ? is_covered : negation_of(is_covered));
}

const Value *with_bounds(Value *condition, const Value *left, Relation relation,
                         const Value *right) {
    if (!left->induction == !right->induction) return condition;
    Bound asked = left->induction ? (Bound){left, relation, right}
                                  : (Bound){right, with_sides_exchanged(relation), left};
    const Counting *loop = asked.value->induction->loop;
    if (!loop->is_counted) condition->bound = new_bound(asked);
    const Value *result = condition;
    for (uint32_t i = 0; i < loop->bounds.count; i++)
        result = relax(result, &asked, loop->bounds.items[i]);
    return result;
}

/* ---- Counting ---- */

static int32_t stride_of(const Induction *induction, int32_t step) {
    return (int32_t)((uint32_t)induction->scale * (uint32_t)step);
}

static bool is_usable(const Bound *bound, const Counting *checked) {
    const Induction *induction = bound->value->induction;
    return induction->loop == checked && bound->relation >= LESS && bound->relation <= BELOW &&
           stride_of(induction, step_of(checked, induction->slot)) != 0;
}

Counting *plan_counting(const Counting *checked) {
    enum { MOST_BOUNDS = 12 };
    Counting *counted = builder_allocate(sizeof *counted);
    counted->is_counted = true;
    counted->bounds.items = (void **)builder_allocate(MOST_BOUNDS * sizeof(Bound *));
    counted->steps = builder_allocate((size_t)builder.scope->end * sizeof(int32_t));
    List *bounds = &counted->bounds;
    for (const Fact *fact = builder.path->facts; fact; fact = fact->earlier) {
        if (fact->kind != FACT_BOUND || !is_usable(fact->bound, checked)) continue;
        if (bounds->count == MOST_BOUNDS) return NULL;
        int slot = fact->bound->value->induction->slot;
        counted->steps[slot] = step_of(checked, slot);
        bounds->items[bounds->count++] = (void *)fact->bound;
    }
    return bounds->count > 0 ? counted : NULL;
}

static const Value *widened(const Value *value, int change) {
    const Value *wide = compute(IR_LONG, "sext i32 $i to i64", value);
    return compute(IR_LONG, "add $v, $n", wide, change);
}

static const Value *highest_value(const Bound *bound) {
    switch (bound->relation) {
    case LESS:
    case BELOW: return widened(bound->limit, -1);
    case AT_MOST: return widened(bound->limit, 0);
    default: return constant(IR_LONG, INT32_MAX);
    }
}

static const Value *lowest_value(const Bound *bound) {
    switch (bound->relation) {
    case GREATER: return widened(bound->limit, 1);
    case AT_LEAST: return widened(bound->limit, 0);
    case BELOW: return constant(IR_LONG, 0);
    default: return constant(IR_LONG, (uint64_t)INT32_MIN);
    }
}

/* How many strides the value can take and still keep the bound, without overflowing. */
static const Value *limit_rounds(const Value *rounds, const Bound *bound, int32_t stride) {
    const Value *end = stride > 0 ? highest_value(bound) : lowest_value(bound);
    const Value *room = compute(IR_LONG, "sub $v, $l", end, widened(bound->value, 0));
    const Value *strides = compute(IR_LONG, "sdiv $v, $n", room, stride);
    return compute(IR_LONG, "call i64 @llvm.smin.i64($v, $v)", rounds, strides);
}

const Value *count_rounds(const Counting *counted, int ticks_per_round) {
    const Value *rounds = compute(IR_LONG, "sdiv $v, $n", current_ticks(), ticks_per_round);
    for (uint32_t i = 0; i < counted->bounds.count; i++) {
        const Bound *bound = counted->bounds.items[i];
        const Induction *induction = bound->value->induction;
        rounds = limit_rounds(rounds, bound, stride_of(induction, counted->steps[induction->slot]));
    }
    for (int slot = 0; slot < builder.scope->end; slot++) {
        if (!counted->steps[slot]) continue;
        rounds = limit_rounds(rounds, &(Bound){value_in(slot), EQUAL, NULL}, counted->steps[slot]);
    }
    return rounds;
}

/* The count has ruled out an overflow, and LLVM needs to know that. */
void advance_inductions(const Counting *counted, const Value **at_head) {
    for (int slot = 0; slot < builder.scope->end; slot++) {
        int32_t step = counted->steps[slot];
        if (!step) continue;
        builder.has_failed |= step_of(counted, slot) != step;
        builder.path->slots[slot] = compute(IR_INT, "add nsw i32 $i, $n", at_head[slot], step);
    }
}
