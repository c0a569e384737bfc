/* The running state's locals and operands. Only a verifier checks types as well as bounds. */
#include "vitro/classfile/flow.h"

#include <string.h>

bool flow_is_assignable(Flow *flow, ValueType actual, ValueType wanted) {
    if (actual == wanted || wanted == VALUE_TOP || !flow->checker) return true;
    if (wanted == VALUE_OBJECT) return value_is_reference(actual);
    if (value_tag(wanted) != VALUE_OBJECT) return false;
    if (actual == VALUE_NULL) return true;
    if (!value_name(actual) || flow->fault) return false;
    return flow->checker->is_assignable(flow, actual, wanted);
}

void flow_push(Flow *flow, ValueType type) {
    State *state = flow->state;
    if (state->depth + 1 + value_is_wide(type) > flow->method->max_stack) {
        flow_fail(flow, FAULT_OVERFLOW, 0);
        return;
    }
    flow_operands(flow, state)[state->depth++] = type;
    if (value_is_wide(type)) flow_operands(flow, state)[state->depth++] = value_half_of(type);
}

static ValueType pop_slot(Flow *flow, ValueType wanted, Fault fault) {
    State *state = flow->state;
    if (state->depth == 0) {
        flow_fail(flow, FAULT_UNDERFLOW, 0);
        return VALUE_TOP;
    }
    ValueType actual = flow_operands(flow, state)[--state->depth];
    if (actual != wanted && !flow_is_assignable(flow, actual, wanted)) {
        flow_fail_type(flow, fault, state->depth, actual, wanted);
    }
    return actual;
}

ValueType flow_pop(Flow *flow, ValueType wanted, Fault fault) {
    if (value_is_wide(wanted)) pop_slot(flow, value_half_of(wanted), fault);
    return pop_slot(flow, wanted, fault);
}

ValueType flow_load(Flow *flow, int slot, ValueType wanted) {
    bool is_wide = value_is_wide(wanted);
    if (slot + is_wide >= flow->method->max_locals) {
        flow_fail(flow, is_wide ? FAULT_WIDE_SLOT : FAULT_SLOT, slot);
        return wanted;
    }
    const ValueType *local = &flow->state->slots[slot];
    bool fits = wanted == VALUE_OBJECT ? value_is_reference(local[0]) : local[0] == wanted;
    if (fits && (!is_wide || local[1] == value_half_of(wanted))) return local[0];
    ValueType actual = is_wide && local[0] == VALUE_TOP ? local[1] : local[0];
    if (flow->checker) flow_fail_type(flow, FAULT_LOCAL, slot, actual, wanted);
    return wanted;
}

static void set_local(Flow *flow, int slot, ValueType type) {
    State *state = flow->state;
    if (state->slots[slot] != type || state->subroutines) flow->locals_version++;
    state->slots[slot] = type;
    if (state->subroutines) state->subroutines->written[slot] = state->subroutines->count;
}

void flow_store(Flow *flow, int slot, ValueType type) {
    int last = slot + value_is_wide(type);
    if (last >= flow->method->max_locals) {
        flow_fail(flow, FAULT_SLOT, slot);
        return;
    }
    /* Overwriting half of a long or a double ruins the other half. */
    ValueType *locals = flow->state->slots;
    if (slot > 0 && value_is_wide(locals[slot - 1])) locals[slot - 1] = VALUE_TOP;
    if (last + 1 < flow->method->max_locals && value_is_half(locals[last + 1])) {
        locals[last + 1] = VALUE_TOP;
    }
    set_local(flow, slot, type);
    if (last != slot) set_local(flow, last, value_half_of(type));
}

void flow_replace(Flow *flow, ValueType old, ValueType new) {
    State *state = flow->state;
    int count = flow_slot_count(flow, state);
    flow_spend(flow, count);
    for (int slot = 0; slot < count; slot++) {
        if (state->slots[slot] != old) continue;
        if (slot < flow->method->max_locals) {
            set_local(flow, slot, new);
        } else {
            state->slots[slot] = new;
        }
    }
}

/* These instructions take a group of one or two slots, and some a second group under it. */
typedef struct Shuffle {
    int top;
    int under;
    int copies; /* of the top group, afterwards */
} Shuffle;

static Shuffle shuffle_of(Opcode opcode) {
    static const Shuffle shuffles[] = {
        {1, 0, 0}, {2, 0, 0},            /* pop, pop2 */
        {1, 0, 2}, {1, 1, 2}, {1, 2, 2}, /* dup, dup_x1, dup_x2 */
        {2, 0, 2}, {2, 1, 2}, {2, 2, 2}, /* dup2, dup2_x1, dup2_x2 */
        {1, 1, 1},                       /* swap */
    };
    return shuffles[opcode - OPCODE_POP];
}

static bool is_single(ValueType type) {
    return type != VALUE_TOP && !value_is_wide(type) && !value_is_half(type);
}

/* Pops one or two slots that hold whole values. */
static void pop_group(Flow *flow, int size) {
    if (size == 0) return;
    ValueType upper = pop_slot(flow, VALUE_TOP, FAULT_SPLIT);
    ValueType lower = size == 2 ? pop_slot(flow, VALUE_TOP, FAULT_SPLIT) : upper;
    if (!flow->checker) return;
    bool is_pair = value_is_wide(lower) && upper == value_half_of(lower);
    if (is_pair || (is_single(upper) && is_single(lower))) return;
    bool is_plain = size == 1 || is_single(upper) || value_is_half(upper);
    flow_fail(flow, is_plain ? FAULT_SPLIT : FAULT_SHUFFLE, 0);
}

void flow_shuffle(Flow *flow) {
    Shuffle shuffle = shuffle_of(flow->bytecode.opcode);
    State *state = flow->state;
    pop_group(flow, shuffle.top);
    pop_group(flow, shuffle.under);
    int size = shuffle.under + shuffle.copies * shuffle.top;
    if (state->depth + size > flow->method->max_stack) flow_fail(flow, FAULT_OVERFLOW, 0);
    if (flow->fault || shuffle.copies == 0) return;

    /* The groups move up, and the top one is copied into the gap. Swap then drops the original. */
    ValueType *base = flow_operands(flow, state) + state->depth;
    memmove(base + shuffle.top, base, (shuffle.under + shuffle.top) * sizeof *base);
    memcpy(base, base + shuffle.top + shuffle.under, shuffle.top * sizeof *base);
    state->depth += size;
}
