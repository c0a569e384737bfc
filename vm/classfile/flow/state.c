/* A flow's memory, its states and its faults. */
#include "vitro/classfile/flow.h"

#include "vitro/base/world.h"

#include <stdlib.h>
#include <string.h>

/* The verifier gives up beyond these, which bounds the type flow of all that it lets through. The
 * largest methods that compilers make stay far below both. */
#define MAXIMUM_MEMORY ((size_t)256 << 20)
#define MAXIMUM_WORK ((uint64_t)1 << 30)

void flow_fail(Flow *flow, Fault fault, int number) {
    flow_fail_type(flow, fault, number, VALUE_TOP, VALUE_TOP);
}

void flow_fail_type(Flow *flow, Fault fault, int number, ValueType actual, ValueType wanted) {
    if (flow->fault) return;
    flow->fault = fault;
    flow->fault_at = flow->at;
    flow->fault_number = number;
    flow->actual = actual;
    flow->wanted = wanted;
}

void *flow_allocate(Flow *flow, size_t size) {
    void *block = flow->blocks.outside ? calloc(1, size) : world_allocate(size);
    if (!block) fatal("no memory for the type flow of %s", flow->method->name->text);
    list_add(&flow->blocks, block);
    flow->memory_used += size;
    if (flow->checker && flow->memory_used > MAXIMUM_MEMORY) flow_fail(flow, FAULT_TOO_COMPLEX, 0);
    return block;
}

void flow_end(Flow *flow) {
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        (flow->blocks.outside ? free : world_free)(flow->blocks.items[i]);
    }
    list_clear(&flow->blocks);
    list_clear(&flow->junctions);
    list_clear(&flow->jsr_junctions);
}

State *flow_new_state(Flow *flow) {
    const MethodInfo *method = flow->method;
    /* A spare slot, for swap, and for an exception caught where max_stack has no room. */
    size_t slot_count = (size_t)method->max_locals + method->max_stack + 1;
    State *state = flow_allocate(flow, sizeof(State) + slot_count * sizeof(ValueType));
    if (flow->has_subroutines) {
        state->subroutines = flow_allocate(flow, sizeof(Subroutines) + method->max_locals);
    }
    return state;
}

void flow_spend(Flow *flow, int work) {
    flow->work_done += work;
    if (flow->checker && flow->work_done > MAXIMUM_WORK) flow_fail(flow, FAULT_TOO_COMPLEX, 0);
}

void flow_copy_state(Flow *flow, State *to, const State *from) {
    flow_spend(flow, flow_slot_count(flow, from));
    to->depth = from->depth;
    to->this_is_uninitialized = from->this_is_uninitialized;
    memcpy(to->slots, from->slots, flow_slot_count(flow, from) * sizeof(ValueType));
    if (from->subroutines) {
        memcpy(to->subroutines, from->subroutines, sizeof(Subroutines) + flow->method->max_locals);
    }
}

void flow_load_state(Flow *flow, const State *from) {
    flow_copy_state(flow, flow->state, from);
    flow->locals_version++;
}

ValueType flow_class_type(const Flow *flow, int index) {
    const ClassFile *file = flow->method->file;
    if (!flow->keeps_names) return VALUE_OBJECT;
    if (flow->own_name && index == file->this_index) return value_named(flow->own_name);
    return value_named(constant_symbol(file, index));
}

ValueType flow_descriptor_type(const Flow *flow, const char *descriptor) {
    return flow->keeps_names ? value_of_descriptor(descriptor) : value_of_letter(descriptor[0]);
}

static void store_arguments(Flow *flow) {
    const MethodInfo *method = flow->method;
    int slot = 0;
    if (!(method->access & ACCESS_STATIC)) {
        bool is_new = flow->checker && method->name == SYMBOL("<init>") && method->file->super_name;
        ValueType self = flow_class_type(flow, method->file->this_index);
        flow->state->this_is_uninitialized = is_new;
        flow_store(flow, slot++, is_new ? VALUE_UNINITIALIZED_THIS : self);
    }
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        flow_store(flow, slot, flow_descriptor_type(flow, at));
        slot += type_slots(type_of_descriptor(at));
    }
}

void flow_begin(Flow *flow) {
    const MethodInfo *method = flow->method;
    flow->junctions.outside = flow->jsr_junctions.outside = flow->blocks.outside;
    flow->state = flow_new_state(flow);
    flow->scratch = flow_new_state(flow);
    flow->locals_version = 1;
    if (method->handler_count) {
        flow->handler_versions = flow_allocate(flow, method->handler_count * sizeof(uint64_t));
    }
    store_arguments(flow);
}

static ValueType caught_type(const Flow *flow, const ExceptionHandler *handler) {
    if (handler->catch_type) return flow_class_type(flow, handler->catch_type);
    return flow->keeps_names ? VALUE_CLASS("java/lang/Throwable") : VALUE_OBJECT;
}

static void visit_handlers(Flow *flow, FlowEdge visit) {
    const MethodInfo *method = flow->method;
    flow_spend(flow, method->handler_count + 1);
    for (int row = 0; row < method->handler_count && !flow->fault; row++) {
        const ExceptionHandler *handler = &method->handlers[row];
        if (flow->at < handler->start || flow->at >= handler->end) continue;
        if (flow->handler_versions[row] == flow->locals_version) continue;
        flow->handler_versions[row] = flow->locals_version;
        if (method->max_stack == 0) flow_fail(flow, FAULT_OVERFLOW, 0);
        flow_copy_state(flow, flow->scratch, flow->state);
        flow->scratch->depth = 1;
        flow_operands(flow, flow->scratch)[0] = caught_type(flow, handler);
        visit(flow, handler->target, flow->scratch);
    }
}

void flow_step(Flow *flow, FlowEdge to_handler) {
    visit_handlers(flow, to_handler);
    if (!flow->fault) flow_execute(flow);
    /* A constructor may throw before or after its object counts as initialised. */
    if (flow->bytecode.opcode == OPCODE_INVOKESPECIAL) visit_handlers(flow, to_handler);
}
