/* Moves, branches and returns. */
#include "counting.h"

static void duplicate(const Instruction *instruction) {
    const Value **slots = builder.path->slots;
    int count = instruction->right;
    int top = slot_of(instruction->result);
    int under = slot_of(instruction->left);
    for (int slot = top - 1; slot >= under; slot--)
        slots[slot + count] = slots[slot];
    for (int i = 0; i < count; i++)
        slots[under + i] = slots[top + i];
}

static void swap(const Instruction *instruction) {
    const Value **slots = builder.path->slots;
    const Value *upper = slots[slot_of(instruction->right)];
    slots[slot_of(instruction->right)] = slots[slot_of(instruction->left)];
    slots[slot_of(instruction->left)] = upper;
}

bool build_move(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_NOTHING: break;
    case OP_MOVE: produce(value_at(instruction->left)); break;
    case OP_CONSTANT: produce(constant(IR_BITS, instruction->constant.bits)); break;
    case OP_REFERENCE_CONSTANT: produce(load_handle(instruction->reference)); break;
    case OP_DUPLICATE: duplicate(instruction); break;
    case OP_SWAP: swap(instruction); break;
    default: return false;
    }
    return true;
}

/* ---- Conditions ---- */

static const char *const integer_predicates[] = {"eq",  "ne",  "slt", "sge",
                                                 "sgt", "sle", "ult", "uge"};

static bool holds(Relation relation, int32_t left, int32_t right) {
    switch (relation) {
    case EQUAL: return left == right;
    case LESS: return left < right;
    case GREATER: return left > right;
    case BELOW: return (uint32_t)left < (uint32_t)right;
    default: return !holds(negated(relation), left, right);
    }
}

/* Compares the operands of a three-way comparison, in place of its result with 0. */
static const Value *compare_operands(Relation relation, const Value *result) {
    static const char *const real_predicates[] = {"eq", "ne", "lt", "ge", "gt", "le"};
    const Value *left = result->operands[0];
    const Value *right = result->operands[1];
    if (result->comparison == OP_COMPARE_LONG) {
        return compute(IR_CONDITION, "icmp $s $v, $l", integer_predicates[relation], left, right);
    }
    bool is_low = result->comparison == OP_COMPARE_LOW_DOUBLE;
    const char *ordering = holds(relation, is_low ? -1 : 1, 0) ? "u" : "o";
    return compute(IR_CONDITION, left->type == IR_FLOAT ? "fcmp $s$s $v, $f" : "fcmp $s$s $v, $d",
                   ordering, real_predicates[relation], left, right);
}

const Value *compare_ints(Relation relation, const Value *left, const Value *right) {
    if (is_constant(left) && is_constant(right)) {
        return constant(IR_CONDITION, holds(relation, (int32_t)left->bits, (int32_t)right->bits));
    }
    if (left->comparison && relation < BELOW && is_constant(right) && (int32_t)right->bits == 0) {
        return compare_operands(relation, left);
    }
    Value *condition =
        compute(IR_CONDITION, "icmp $s i32 $i, $i", integer_predicates[relation], left, right);
    return with_bounds(condition, left, relation, right);
}

static const Value *compare_with_null(Relation relation, const Value *value) {
    if (is_constant(value) || is_known_not_null(value)) {
        return constant(IR_CONDITION, is_constant(value) == (relation == EQUAL));
    }
    return compute(IR_CONDITION, "icmp $s ptr $p, null", integer_predicates[relation], value);
}

static const Value *condition_of(const Instruction *branch) {
    Operation operation = forward_twin(branch->operation);
    const Value *left = value_at(branch->left);
    if (operation <= OP_IF_AT_LEAST) {
        return compare_ints((operation - OP_IF_EQUAL) / 2, left, value_at(branch->right));
    }
    if (operation <= OP_IF_AT_MOST_CONSTANT) {
        return compare_ints((operation - OP_IF_EQUAL_CONSTANT) / 2, left,
                            constant(IR_INT, (uint32_t)branch->right));
    }
    if (operation >= OP_IF_NULL) {
        return compare_with_null(operation == OP_IF_NULL ? EQUAL : UNEQUAL, left);
    }
    const Value *right = value_at(branch->right);
    bool wants_same = operation == OP_IF_SAME;
    if (left->is_certain && right->is_certain) {
        return constant(IR_CONDITION, (left->guess == right->guess) == wants_same);
    }
    return compute(IR_CONDITION, "icmp $s ptr $p, $p", wants_same ? "eq" : "ne", left, right);
}

/* ---- Branches ---- */

static void follow_branch(const Instruction *branch, bool is_taken, const Value *tested) {
    Operation operation = forward_twin(branch->operation);
    if (operation == (is_taken ? OP_IF_NOT_NULL : OP_IF_NULL) && !is_constant(tested)) {
        learn(tested, FACT_NOT_NULL, NULL);
    }
    if (is_taken && operation != branch->operation) spend_tick();
    go_to(is_taken ? branch->target : branch + 1);
}

static bool is_doomed(const Instruction *instruction) {
    const Shape *shape = builder.scope->shape;
    uint32_t index = (uint32_t)(instruction - shape->instructions);
    return index >= shape->first && index <= shape->last && shape->block_at[index]->is_doomed;
}

static double chance_of(const Instruction *branch) {
    const Site *site = site_of(builder.scope->shape, branch);
    if (site && site->count > 0) return (site->taken + 1.0) / (site->count + 2.0);
    if (is_doomed(branch->target)) return 0;
    return is_doomed(branch + 1) ? 1 : -1;
}

static void build_branch(const Instruction *branch) {
    const Shape *shape = builder.scope->shape;
    if (forward_twin(branch->operation) != branch->operation) reserve_tick();
    const Value *tested = value_at(branch->left);
    const Value *condition = condition_of(branch);
    bool is_one_sided = is_never_taken(shape, branch, true) || is_never_taken(shape, branch, false);
    if (is_one_sided) {
        bool is_taken = is_never_taken(shape, branch, false);
        require(is_taken ? condition : negation_of(condition));
        follow_branch(branch, is_taken, tested);
    } else if (is_constant(condition)) {
        follow_branch(branch, condition->bits, tested);
    } else {
        Path *taken = branch_off(condition, chance_of(branch));
        follow_branch(branch, false, tested);
        resume_path(taken);
        follow_branch(branch, true, tested);
    }
}

static void build_jump(const Instruction *jump) {
    if (jump->operation == OP_JUMP_BACK) {
        reserve_tick();
        spend_tick();
    }
    go_to(jump->target);
}

/* Cases with the same target share a path. */
static Path *path_to(Table *paths, const Instruction *target) {
    Path *path = table_get(paths, (uintptr_t)target);
    if (!path) table_put(paths, (uintptr_t)target, path = fork_path());
    return path;
}

static void build_switch(const Instruction *branch) {
    const SwitchTable *table = branch->table;
    reserve_tick();
    Table paths = {.outside = true};
    emit_line("switch i32 $i, label %$L [", value_at(branch->left),
              path_to(&paths, table->otherwise)->label);
    for (const SwitchRow *row = table->rows; row < table->rows + table->count; row++) {
        if (row->target == table->otherwise) continue;
        emit_line("i32 $n, label %$L", row->key, path_to(&paths, row->target)->label);
    }
    emit_line("]");
    const Instruction *target;
    for (uint32_t row = 0; (target = branch_target(branch, row)); row++) {
        Path *path = table_remove(&paths, (uintptr_t)target);
        if (!path) continue;
        resume_path(path);
        if (target <= branch) spend_tick();
        go_to(target);
    }
    table_clear(&paths);
}

/* ---- Returns ---- */

static const Value *returned_value(const Instruction *instruction) {
    if (instruction->operation == OP_RETURN_VOID) return NULL;
    IrType type = ir_type_of(builder.scope->method->info->result);
    if (instruction->operation == OP_RETURN_CONSTANT)
        return constant(type, instruction->constant.bits);
    const Value *value = value_at(instruction->left);
    if (instruction->operation == OP_RETURN) return as_type(value, type);
    if (instruction->operation == OP_RETURN_MASKED) {
        if (is_constant(value)) return constant(type, value->bits & (uint32_t)instruction->right);
        return compute(type, "and i32 $i, $n", value, instruction->right);
    }
    const Value *raised = compute(type, "shl i32 $i, $n", value, instruction->right);
    return compute(type, "ashr $v, $n", raised, instruction->right);
}

static void build_return(const Instruction *instruction) {
    Scope *scope = builder.scope;
    const Value *value = returned_value(instruction);
    forget_slots(scope->locals);
    builder.path->slots[scope->locals] = value;
    add_path(&scope->returns, suspend_path());
}

bool build_control(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_JUMP:
    case OP_JUMP_BACK: build_jump(instruction); break;
    case OP_IF_EQUAL ... OP_IF_NOT_NULL_BACK: build_branch(instruction); break;
    case OP_TABLE_SWITCH:
    case OP_LOOKUP_SWITCH: build_switch(instruction); break;
    case OP_RETURN ... OP_RETURN_VOID: build_return(instruction); break;
    case OP_GRANT_TICK: builder.path->tick_change++; break;
    default: return false;
    }
    return true;
}
