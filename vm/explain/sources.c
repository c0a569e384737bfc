/* Runs the type flow's rules on operands that are marked with their source instead of a type. */
#include "sources.h"

enum {
    TRACKED_LOCALS = 64,
    MAXIMUM_MEMORY = 16 << 20, /* a method that needs more gets a message without the cause */
};

typedef struct SourceStack {
    uint64_t written_locals;
    int depth;
    int32_t sources[];
} SourceStack;

static void arrive(Sources *sources, int target, uint64_t written_locals) {
    Flow *flow = &sources->flow;
    const ValueType *operands = flow_operands(flow, flow->state);
    if (target >= (int)flow->method->code_length || flow->memory_used > MAXIMUM_MEMORY) return;
    SourceStack *stack = sources->stacks[target];
    if (stack) {
        stack->written_locals |= written_locals;
        for (int i = 0; i < stack->depth && i < flow->state->depth; i++) {
            if (stack->sources[i] != value_place(operands[i])) stack->sources[i] = NO_SOURCE;
        }
        return;
    }
    stack = flow_allocate(flow, sizeof *stack + flow->state->depth * sizeof(int32_t));
    stack->written_locals = written_locals;
    stack->depth = flow->state->depth;
    for (int i = 0; i < stack->depth; i++)
        stack->sources[i] = value_place(operands[i]);
    sources->stacks[target] = stack;
    sources->has_grown = true;
}

/* Whatever has a type afterwards is what the bytecode pushed. */
static void execute(Flow *flow, const SourceStack *before) {
    ValueType *operands = flow_operands(flow, flow->state);
    flow->state->depth = before->depth;
    for (int i = 0; i < before->depth; i++)
        operands[i] = value_placed(VALUE_TOP, before->sources[i]);
    if (flow->bytecode.opcode != OPCODE_CHECKCAST) flow_execute(flow);
    for (int i = flow->state->depth - 1; i >= 0 && value_tag(operands[i]) != VALUE_TOP; i--) {
        operands[i] = value_placed(VALUE_TOP, flow->at);
    }
}

static void follow(Sources *sources, const SourceStack *before) {
    Flow *flow = &sources->flow;
    Bytecode bytecode = flow->bytecode;
    uint64_t written = before->written_locals;
    if (bytecode.opcode >= OPCODE_ISTORE && bytecode.opcode <= OPCODE_ASTORE) {
        int end = bytecode.operand + type_slots(opcode_table[bytecode.opcode].pops[0]);
        for (int slot = bytecode.operand; slot < end && slot < TRACKED_LOCALS; slot++) {
            written |= UINT64_C(1) << slot;
        }
    }
    execute(flow, before);
    if (opcode_falls_through(bytecode.opcode)) arrive(sources, flow->at + bytecode.length, written);
    if (opcode_is_branch(bytecode.opcode)) arrive(sources, bytecode.operand, written);
    for (int i = 0; opcode_is_switch(bytecode.opcode) && i < bytecode.immediate; i++) {
        arrive(sources, bytecode_switch_case(flow->method, flow->at, i).target, written);
    }
}

void sources_find(Sources *sources, const MethodInfo *method, int bytecode_index) {
    *sources = (Sources){.flow = {.method = method, .blocks.outside = true}};
    Flow *flow = &sources->flow;
    flow_begin(flow);
    sources->stacks = flow_allocate(flow, method->code_length * sizeof(SourceStack *));
    arrive(sources, 0, 0);
    flow->state->depth = 1;
    for (int row = 0; row < method->handler_count; row++) {
        int target = method->handlers[row].target;
        flow_operands(flow, flow->state)[0] = value_placed(VALUE_TOP, target);
        arrive(sources, target, 0);
    }
    while (sources->has_grown) {
        sources->has_grown = false;
        for (flow->at = 0; flow->at < (int)method->code_length; flow->at += flow->bytecode.length) {
            flow->bytecode = bytecode_decode(method, flow->at);
            if (!sources->stacks[flow->at]) continue;
            if (flow->at == bytecode_index) return;
            follow(sources, sources->stacks[flow->at]);
        }
    }
}

void sources_release(Sources *sources) {
    flow_end(&sources->flow);
}

int sources_of_operand(const Sources *sources, int bytecode_index, int depth) {
    const SourceStack *stack = sources->stacks[bytecode_index];
    return stack && depth < stack->depth ? stack->sources[stack->depth - 1 - depth] : NO_SOURCE;
}

bool sources_is_written(const Sources *sources, int bytecode_index, int slot) {
    return slot >= TRACKED_LOCALS || (sources->stacks[bytecode_index]->written_locals >> slot & 1);
}
