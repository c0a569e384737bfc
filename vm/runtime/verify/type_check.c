/* Verification by type checking (JVMS 4.10.1): one pass over the code, in which every edge must fit
 * the frame that the StackMapTable declares at its end. */
#include "verifier.h"

static const State *frame_at(const Flow *flow, int at) {
    return flow->frames && flow_starts_at(flow, at) ? flow->frames[at] : NULL;
}

static void check_edge(Flow *flow, int target, const State *state, Fault if_unfit) {
    const State *frame = frame_at(flow, target);
    if (!frame) flow_fail(flow, FAULT_TARGET_FRAME_MISSING, target);
    if (!frame || flow->fault) return;
    int count = state->depth == frame->depth ? flow_slot_count(flow, frame) : 0;
    flow_spend(flow, count);
    for (int slot = 0; slot < count && !flow->fault; slot++) {
        ValueType actual = state->slots[slot];
        ValueType wanted = frame->slots[slot];
        if (actual == wanted || flow_is_assignable(flow, actual, wanted)) continue;
        flow->at = target;
        flow_fail_type(flow, if_unfit, target, actual, wanted);
    }
    bool skips_constructor = state->this_is_uninitialized && !frame->this_is_uninitialized;
    if (state->depth != frame->depth || skips_constructor) {
        flow->at = target;
        flow_fail(flow, if_unfit, target);
    }
}

static void check_handler_edge(Flow *flow, int target, const State *state) {
    check_edge(flow, target, state, FAULT_HANDLER_FRAME_MISMATCH);
}

static void check_branches(Flow *flow) {
    Bytecode bytecode = flow->bytecode;
    check_edge(flow, bytecode.operand, flow->state, FAULT_TARGET_FRAME_MISMATCH);
    for (int i = 0; opcode_is_switch(bytecode.opcode) && i < bytecode.immediate && !flow->fault;
         i++) {
        int target = bytecode_switch_case(flow->method, flow->at, i).target;
        check_edge(flow, target, flow->state, FAULT_TARGET_FRAME_MISMATCH);
    }
}

void verifier_check_types(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    bool falls_in = true;
    for (int at = 0; at < (int)flow->method->code_length; at += flow->bytecode.length) {
        flow->at = at;
        flow->bytecode = bytecode_decode(flow->method, at);
        const State *frame = frame_at(flow, at);
        if (frame && falls_in) check_edge(flow, at, flow->state, FAULT_FRAME_MISMATCH);
        if (frame) flow_load_state(flow, frame);
        if (!frame && !falls_in) flow_fail(flow, FAULT_FRAME_MISSING, 0);
        verifier_check_operands(verifier);
        flow_step(flow, check_handler_edge);
        if (opcode_is_branch(flow->bytecode.opcode)) check_branches(flow);
        if (flow->fault) return;
        falls_in = opcode_falls_through(flow->bytecode.opcode);
    }
    flow->at = (int)flow->method->code_length;
    if (falls_in) flow_fail(flow, FAULT_FALLS_OFF, 0);
}
