/* jsr and ret, as in JVMS 4.10.2.5. A subroutine's code is run once, on the join of its callers'
 * states. A local that it does not write gets its own caller's type back at the ret. */
#include "vitro/classfile/flow.h"

#include <string.h>

/* Stands for the subroutine of a return address that has already told who called. */
enum { SPENT_ADDRESS = UINT16_MAX };

/* Counts from 1, for the outermost. 0 if that subroutine is not among them. */
static int level_of(const Subroutines *subroutines, int start) {
    int level = subroutines->count;
    while (level > 0 && subroutines->starts[level - 1] != start)
        level--;
    return level;
}

/* A subroutine cannot initialise an object for its caller, nor the other way round. */
static void forget_new_objects(const Flow *flow, State *state) {
    for (int slot = 0; slot < flow_slot_count(flow, state); slot++) {
        if (value_tag(state->slots[slot]) == VALUE_UNINITIALIZED) state->slots[slot] = VALUE_TOP;
    }
}

/* Turns a state inside the subroutine of that level into one of the caller. */
static void restore_caller(const Flow *flow, State *state, int level, const State *caller) {
    Subroutines *inner = state->subroutines;
    const Subroutines *outer = caller->subroutines;
    for (int slot = 0; slot < flow->method->max_locals; slot++) {
        bool is_written = inner->written[slot] >= level;
        inner->written[slot] = is_written ? outer->count : outer->written[slot];
        if (!is_written) state->slots[slot] = caller->slots[slot];
    }
    inner->count = outer->count;
    memcpy(inner->starts, outer->starts, sizeof inner->starts);
}

static void return_to(Flow *flow, const Junction *jsr, const Junction *ret) {
    Bytecode call = bytecode_decode(flow->method, jsr->at);
    int level = level_of(ret->state->subroutines, call.operand);
    if (level == 0) {
        flow_fail(flow, FAULT_SUBROUTINE_RETURN, 0);
        return;
    }
    flow_copy_state(flow, flow->scratch, ret->state);
    restore_caller(flow, flow->scratch, level, jsr->state);
    forget_new_objects(flow, flow->scratch);
    flow_merge(flow, jsr->at + call.length, flow->scratch);
}

void subroutine_call(Flow *flow, Junction *jsr) {
    int start = flow->bytecode.operand;
    Subroutines *subroutines = flow->state->subroutines;
    /* It is too early to call this a fault: a path from outside may yet reach this jsr. */
    jsr->calls_itself = level_of(subroutines, start) > 0;
    if (jsr->calls_itself) return;
    if (subroutines->count == MAXIMUM_SUBROUTINE_DEPTH) {
        flow_fail(flow, FAULT_TOO_COMPLEX, 0);
        return;
    }
    subroutines->starts[subroutines->count++] = start;
    forget_new_objects(flow, flow->state);
    flow_merge(flow, start, flow->state);
    if (flow->junction_at[start]->exit) return_to(flow, jsr, flow->junction_at[start]->exit);
}

void subroutine_return(Flow *flow, Junction *ret) {
    int slot = flow->bytecode.operand;
    if (slot >= flow->method->max_locals ||
        value_tag(flow->state->slots[slot]) != VALUE_RETURN_ADDRESS) {
        flow_fail(flow, FAULT_NO_RETURN_ADDRESS, slot);
        return;
    }
    Junction *start = flow->junction_at[value_place(flow->state->slots[slot])];
    if (start->exit && start->exit != ret) flow_fail(flow, FAULT_SUBROUTINE_EXITS, 0);
    if (!level_of(flow->state->subroutines, start->at)) flow_fail(flow, FAULT_SUBROUTINE_RETURN, 0);
    start->exit = ret;
    flow_spend(flow, (int)flow->jsr_junctions.count);
    for (uint32_t i = 0; i < flow->jsr_junctions.count && !flow->fault; i++) {
        const Junction *jsr = flow->jsr_junctions.items[i];
        if (!jsr->state || jsr->calls_itself) continue;
        if (bytecode_decode(flow->method, jsr->at).operand == start->at) return_to(flow, jsr, ret);
    }
}

/* Keeps the subroutines that both are inside of. */
bool subroutines_merge(const Flow *flow, Subroutines *into, const Subroutines *from) {
    /* For each old level of either, how many of the kept ones are at or outside it. */
    uint8_t into_levels[MAXIMUM_SUBROUTINE_DEPTH + 1] = {0};
    uint8_t from_levels[MAXIMUM_SUBROUTINE_DEPTH + 1] = {0};
    int kept = 0;
    int last_match = 0;
    for (int level = 1; level <= into->count; level++) {
        int match = level_of(from, into->starts[level - 1]);
        if (match > last_match) {
            into->starts[kept++] = into->starts[level - 1];
            memset(from_levels + match, kept, from->count + 1 - match);
            last_match = match;
        }
        into_levels[level] = kept;
    }
    bool changed = kept != into->count;
    into->count = kept;
    for (int slot = 0; slot < flow->method->max_locals; slot++) {
        uint8_t mine = into_levels[into->written[slot]];
        uint8_t theirs = from_levels[from->written[slot]];
        changed |= theirs > mine;
        into->written[slot] = theirs > mine ? theirs : mine;
    }
    return changed;
}

int subroutine_address_slot(const Flow *flow) {
    const State *state = flow->state;
    if (!state->subroutines) return -1;
    for (int level = state->subroutines->count; level > 0; level--) {
        ValueType address =
            value_placed(VALUE_RETURN_ADDRESS, state->subroutines->starts[level - 1]);
        for (int slot = 0; slot < flow_slot_count(flow, state); slot++) {
            if (state->slots[slot] == address) return slot;
        }
    }
    return -1;
}

static const Junction *jsr_before(const Flow *flow, int return_address) {
    for (uint32_t i = 0; i < flow->jsr_junctions.count; i++) {
        const Junction *jsr = flow->jsr_junctions.items[i];
        if (jsr->at + bytecode_decode(flow->method, jsr->at).length == return_address) return jsr;
    }
    return NULL;
}

void subroutine_assume_caller(Flow *flow, int address_slot, int return_address) {
    State *state = flow->state;
    ValueType address = state->slots[address_slot];
    for (int slot = 0; slot < flow_slot_count(flow, state); slot++) {
        if (state->slots[slot] != address) continue;
        state->slots[slot] = value_placed(VALUE_RETURN_ADDRESS, SPENT_ADDRESS);
    }
    const Junction *jsr = jsr_before(flow, return_address);
    if (jsr && jsr->state) {
        restore_caller(flow, state, level_of(state->subroutines, value_place(address)), jsr->state);
    }
    flow->at = -1;
}
