/* Splits and joins paths, and keeps what each knows. */
#include "counting.h"

#include <math.h>

const Value *value_in(int slot) {
    return builder.path->slots[slot] ?: constant(IR_BITS, 0);
}

void forget_slots(int first) {
    for (int slot = first; slot < builder.scope->end; slot++)
        builder.path->slots[slot] = NULL;
}

const Value **copy_of_slots(void) {
    size_t size = (size_t)builder.scope->end * sizeof(Value *);
    return memcpy(builder_allocate(size), (const void *)builder.path->slots, size);
}

const Value *current_ticks(void) {
    const Path *path = builder.path;
    if (path->tick_change == 0) return path->ticks;
    return compute(IR_LONG, "add nsw $v, $n", path->ticks, path->tick_change);
}

Path *fork_path(void) {
    Path *path = builder_allocate(sizeof *path);
    *path = *builder.path;
    path->label = new_label();
    path->slots = copy_of_slots();
    return path;
}

/* Weights are powers of two, so that a slightly different profile gives the same IR. */
static int weight_of(double chance) {
    enum { CERTAIN = 12 };
    return 1 << (int)fmax(0, CERTAIN + round(log2(chance)));
}

Path *branch_off(const Value *condition, double chance) {
    Path *path = fork_path();
    int otherwise = new_label();
    if (chance < 0) {
        emit_line("br i1 $c, label %$L, label %$L", condition, path->label, otherwise);
    } else {
        emit_line("br i1 $c, label %$L, label %$L, !prof !{!\"branch_weights\", i32 $n, i32 $n}",
                  condition, path->label, otherwise, weight_of(chance), weight_of(1 - chance));
    }
    emit_line("$L:", otherwise);
    learn_bound(path, condition->bound);
    learn_bound(builder.path, opposite_of(condition->bound));
    return path;
}

Path *suspend_path(void) {
    if (!builder.path) return NULL;
    Path *path = fork_path();
    emit_line("br label %$L", path->label);
    builder.path = NULL;
    return path;
}

/* The current path has room for the slots of any callee that is inlined into it. */
void resume_path(Path *path) {
    static const Value *current_slots[MOST_SLOTS];
    static Path current;
    emit_line("$L:", path->label);
    current = *path;
    current.slots = memcpy((void *)current_slots, (const void *)path->slots,
                           (size_t)builder.scope->end * sizeof(Value *));
    builder.path = &current;
}

void add_path(List *paths, Path *path) {
    paths->outside = true;
    if (path) list_add(paths, path);
}

/* ---- Facts ---- */

static void add_fact(Path *path, Fact parts) {
    Fact *fact = builder_allocate(sizeof *fact);
    *fact = parts;
    fact->earlier = path->facts;
    fact->depth = path->facts ? path->facts->depth + 1 : 1;
    path->facts = fact;
}

void learn(const Value *value, FactKind kind, Class *class) {
    add_fact(builder.path, (Fact){value, kind, .class = class});
}

void learn_bound(Path *path, const Bound *bound) {
    if (bound) add_fact(path, (Fact){bound->value, FACT_BOUND, .bound = bound});
}

static const Fact *find_fact(const Fact *fact, const Value *value, FactKind kind) {
    while (fact && (fact->value != value || fact->kind != kind))
        fact = fact->earlier;
    return fact;
}

Class *known_class(const Value *value) {
    if (value->is_certain) return value->guess->class;
    const Fact *fact = find_fact(builder.path->facts, value, FACT_EXACT_CLASS);
    return fact ? fact->class : value->made;
}

bool is_known_not_null(const Value *value) {
    return known_class(value) || find_fact(builder.path->facts, value, FACT_NOT_NULL);
}

bool is_known_subtype_of(const Value *value, const Class *class) {
    const Fact *fact = builder.path->facts;
    for (; (fact = find_fact(fact, value, FACT_SUBTYPE)); fact = fact->earlier) {
        if (class_is_subtype(fact->class, class)) return true;
    }
    const Class *exact = known_class(value);
    return exact ? class_is_subtype(exact, class) : !class->super && class->type == TYPE_OBJECT;
}

static const Fact *common_facts(const Fact *one, const Fact *other) {
    while (one && other && one != other) {
        if (one->depth > other->depth) {
            one = one->earlier;
        } else {
            other = other->earlier;
        }
    }
    return one == other ? one : NULL;
}

bool facts_include(const Fact *facts, const Fact *earlier) {
    return common_facts(facts, earlier) == earlier;
}

/* ---- Joining ---- */

SlotKind kind_in(const FrameKinds *kinds, int slot) {
    const Scope *scope = builder.scope;
    if (slot < scope->frame) return kinds->locals[slot - scope->locals];
    int depth = slot - slot_of(sizeof(Frame));
    return depth >= 0 && depth < kinds->depth ? kinds->operands[depth] : KIND_NONE;
}

static Path *path_at(const List *paths, uint32_t index) {
    return paths->items[index];
}

static bool are_same(const Value *one, const Value *other) {
    return one == other || (is_constant(one) && is_constant(other) && one->bits == other->bits);
}

/* The slot's value after the join: one that all paths have, a new one for a phi, or none. */
static const Value *joined_value(const List *paths, int slot, const FrameKinds *kinds) {
    bool has_kind = kinds && slot >= builder.scope->locals;
    if (has_kind && kind_in(kinds, slot) == KIND_NONE) return NULL;
    const Value *first = path_at(paths, 0)->slots[slot];
    IrType type = IR_LONG;
    bool differ = false;
    for (uint32_t i = 0; i < paths->count; i++) {
        const Value *value = path_at(paths, i)->slots[slot];
        if (!value) return NULL;
        differ |= !are_same(first, value);
        if (value->type != IR_BITS) type = value->type == IR_CONDITION ? IR_INT : value->type;
    }
    if (!differ) return first;
    return new_value(has_kind ? ir_type_of_kind(kind_in(kinds, slot)) : type);
}

static Path *joined_path(const List *paths, const FrameKinds *kinds) {
    Path *joined = builder_allocate(sizeof *joined);
    *joined = *path_at(paths, 0);
    joined->label = new_label();
    joined->slots = builder_allocate((size_t)builder.scope->end * sizeof(Value *));
    for (int slot = 0; slot < builder.scope->end; slot++)
        joined->slots[slot] = joined_value(paths, slot, kinds);
    bool ticks_differ = false;
    for (uint32_t i = 1; i < paths->count; i++) {
        const Path *path = path_at(paths, i);
        joined->facts = common_facts(joined->facts, path->facts);
        if (path->safe_exit != joined->safe_exit) joined->safe_exit = 0;
        if (path->unchecked_ticks > joined->unchecked_ticks) {
            joined->unchecked_ticks = path->unchecked_ticks;
        }
        if (path->tick_checks > joined->tick_checks) joined->tick_checks = path->tick_checks;
        ticks_differ |= path->ticks != joined->ticks || path->tick_change != joined->tick_change;
    }
    if (ticks_differ) {
        joined->ticks = new_value(IR_LONG);
        joined->tick_change = 0;
    }
    return joined;
}

void append_incoming(Buffer *phi, const Value *result, const Value *value, int label) {
    phi->outside = true;
    buffer_format(phi, phi->length ? ", [" : "[");
    append_operand(phi, value, result->type);
    buffer_format(phi, ", %%L%d]", label);
}

void emit_phi(const Value *result, Buffer *incoming) {
    if (incoming->length) emit_line("%v$n = phi $t $s", result->name, result->type, incoming->data);
    buffer_clear(incoming);
}

void join_paths(const List *paths, const FrameKinds *kinds) {
    builder.path = NULL;
    if (paths->count == 1) resume_path(path_at(paths, 0));
    if (paths->count <= 1) return;
    const Path *first = path_at(paths, 0);
    Path *joined = joined_path(paths, kinds);
    int end = builder.scope->end;
    Buffer *phis = builder_allocate((size_t)(end + 1) * sizeof(Buffer));
    for (uint32_t i = 0; i < paths->count; i++) {
        Path *path = path_at(paths, i);
        resume_path(path);
        for (int slot = 0; slot < end; slot++) {
            const Value *result = joined->slots[slot];
            if (!result || result == first->slots[slot]) continue;
            append_incoming(&phis[slot], result, path->slots[slot], path->label);
        }
        if (joined->ticks != first->ticks) {
            append_incoming(&phis[end], joined->ticks, current_ticks(), path->label);
        }
        emit_line("br label %$L", joined->label);
    }
    resume_path(joined);
    for (int slot = 0; slot <= end; slot++) {
        emit_phi(slot < end ? joined->slots[slot] : joined->ticks, &phis[slot]);
    }
}
