/* Finds the state at each junction: runs the code from every junction whose state has changed,
 * until none changes. The state anywhere else is found again from the junction before it. */
#include "vitro/classfile/flow.h"

static void add_junction(Flow *flow, int at) {
    if (at >= (int)flow->method->code_length || flow->junction_at[at]) return;
    flow->junction_at[at] = flow_allocate(flow, sizeof(Junction));
    flow->junction_at[at]->at = at;
}

static void add_junctions_of(Flow *flow, int at, Bytecode bytecode) {
    if (opcode_is_branch(bytecode.opcode)) add_junction(flow, bytecode.operand);
    for (int i = 0; opcode_is_switch(bytecode.opcode) && i < bytecode.immediate; i++) {
        add_junction(flow, bytecode_switch_case(flow->method, at, i).target);
    }
    if (bytecode.opcode == OPCODE_JSR || bytecode.opcode == OPCODE_RET) {
        flow->has_subroutines = true;
        add_junction(flow, at);
    }
    if (bytecode.opcode == OPCODE_JSR) {
        list_add(&flow->jsr_junctions, flow->junction_at[at]);
        add_junction(flow, at + bytecode.length);
    }
}

static void find_junctions(Flow *flow) {
    const MethodInfo *method = flow->method;
    flow->junction_at = flow_allocate(flow, method->code_length * sizeof(Junction *));
    add_junction(flow, 0);
    for (int row = 0; row < method->handler_count; row++) {
        add_junction(flow, method->handlers[row].target);
    }
    for (int at = 0; at < (int)method->code_length;) {
        Bytecode bytecode = bytecode_decode(method, at);
        add_junctions_of(flow, at, bytecode);
        at += bytecode.length;
    }
    for (uint32_t at = 0; at < method->code_length; at++) {
        if (flow->junction_at[at]) list_add(&flow->junctions, flow->junction_at[at]);
    }
}

static ValueType join(Flow *flow, ValueType first, ValueType second) {
    if (value_tag(first) < VALUE_NULL || value_tag(second) < VALUE_NULL) return VALUE_TOP;
    if (first == VALUE_NULL) return second;
    if (second == VALUE_NULL) return first;
    return flow->checker ? flow->checker->join(flow, first, second) : VALUE_OBJECT;
}

/* True if `into` has changed. */
static bool merge_states(Flow *flow, State *into, const State *from) {
    if (into->depth != from->depth) {
        flow_fail_type(flow, FAULT_STACK_HEIGHT, from->depth, value_placed(VALUE_TOP, into->depth),
                       VALUE_TOP);
        return false;
    }
    bool changed = from->this_is_uninitialized && !into->this_is_uninitialized;
    into->this_is_uninitialized |= from->this_is_uninitialized;
    int count = flow_slot_count(flow, into);
    flow_spend(flow, count);
    for (int slot = 0; slot < count && !flow->fault; slot++) {
        if (into->slots[slot] == from->slots[slot]) continue;
        ValueType joined = join(flow, into->slots[slot], from->slots[slot]);
        if (joined == VALUE_TOP && slot >= flow->method->max_locals && flow->checker) {
            flow_fail(flow, FAULT_STACK_MISMATCH, 0);
        }
        changed |= joined != into->slots[slot];
        into->slots[slot] = joined;
    }
    if (into->subroutines) changed |= subroutines_merge(flow, into->subroutines, from->subroutines);
    return changed;
}

void flow_merge(Flow *flow, int target, const State *state) {
    if (target >= (int)flow->method->code_length) flow_fail(flow, FAULT_FALLS_OFF, 0);
    if (flow->fault) return;
    Junction *junction = flow->junction_at[target];
    if (junction->state) {
        junction->is_stale |= merge_states(flow, junction->state, state);
    } else {
        junction->state = flow_new_state(flow);
        flow_copy_state(flow, junction->state, state);
        junction->is_stale = true;
    }
}

static void follow_branches(Flow *flow) {
    Bytecode bytecode = flow->bytecode;
    if (flow->fault) return;
    if (bytecode.opcode == OPCODE_JSR) {
        subroutine_call(flow, flow->junction_at[flow->at]);
    } else if (bytecode.opcode == OPCODE_RET) {
        subroutine_return(flow, flow->junction_at[flow->at]);
    } else if (opcode_is_branch(bytecode.opcode)) {
        flow_merge(flow, bytecode.operand, flow->state);
    }
    for (int i = 0; opcode_is_switch(bytecode.opcode) && i < bytecode.immediate; i++) {
        flow_merge(flow, bytecode_switch_case(flow->method, flow->at, i).target, flow->state);
    }
}

static void run_from(Flow *flow, Junction *junction) {
    junction->is_stale = false;
    flow_load_state(flow, junction->state);
    for (flow->at = junction->at; !flow->fault;) {
        flow->bytecode = bytecode_decode(flow->method, flow->at);
        flow_step(flow, flow_merge);
        follow_branches(flow);
        if (!opcode_falls_through(flow->bytecode.opcode)) return;
        int next = flow->at + flow->bytecode.length;
        if (next >= (int)flow->method->code_length || flow->junction_at[next]) {
            flow_merge(flow, next, flow->state);
            return;
        }
        flow->at = next;
    }
}

/* False if no junction was stale. */
static bool sweep(Flow *flow) {
    bool ran = false;
    flow_spend(flow, (int)flow->junctions.count);
    for (uint32_t i = 0; i < flow->junctions.count && !flow->fault; i++) {
        Junction *junction = flow->junctions.items[i];
        if (!junction->is_stale) continue;
        run_from(flow, junction);
        ran = true;
    }
    return ran;
}

void flow_infer(Flow *flow) {
    const State *first = flow->state;
    find_junctions(flow);
    if (flow->has_subroutines) {
        /* Only now is it known that states need room for them. */
        flow->scratch = flow_new_state(flow);
        flow->state = flow_new_state(flow);
        flow_load_state(flow, first);
    }
    flow_merge(flow, 0, flow->state);
    while (sweep(flow)) {
    }
    for (uint32_t i = 0; i < flow->jsr_junctions.count; i++) {
        const Junction *jsr = flow->jsr_junctions.items[i];
        if (jsr->calls_itself) flow_fail(flow, FAULT_SUBROUTINE_RECURSION, 0);
    }
    flow->at = -1;
}

bool flow_seek(Flow *flow, int bytecode_index) {
    /* Going on from the last place makes a walk through the whole method linear. */
    int start = bytecode_index;
    while (start != flow->at && !flow->junction_at[start])
        start--;
    if (flow->junction_at[start]) {
        flow->at = -1;
        if (!flow->junction_at[start]->state) return false;
        flow_load_state(flow, flow->junction_at[start]->state);
    }
    for (flow->at = start; flow->at < bytecode_index; flow->at += flow->bytecode.length) {
        flow->bytecode = bytecode_decode(flow->method, flow->at);
        if (!opcode_falls_through(flow->bytecode.opcode)) return false;
        flow_execute(flow);
    }
    return flow->at == bytecode_index;
}
