/* The rules for the instructions that name a field or a method. */
#include "vitro/classfile/flow.h"

/* Only a verifier cares which class an operand must be of. */
static ValueType wanted_type(const Flow *flow, const char *descriptor) {
    return flow->checker ? value_of_descriptor(descriptor) : value_of_letter(descriptor[0]);
}

static void pop_receiver(Flow *flow, MemberReference member, ValueType wanted) {
    ValueType receiver = flow_pop(flow, wanted, FAULT_RECEIVER);
    if (flow->checker && !flow->fault) flow->checker->check_receiver(flow, member, receiver);
}

/* A constructor may set its own class's fields before it calls super(). */
static bool is_early_assignment(const Flow *flow, MemberReference member) {
    const ClassFile *file = flow->method->file;
    const State *state = flow->state;
    if (state->depth == 0) return false;
    if (flow_operands(flow, state)[state->depth - 1] != VALUE_UNINITIALIZED_THIS) return false;
    if (flow_class_type(flow, member.class_index) != flow_class_type(flow, file->this_index)) {
        return false;
    }
    for (int i = 0; i < file->field_count; i++) {
        const FieldInfo *field = &file->fields[i];
        if (field->name == member.name && field->descriptor == member.descriptor) return true;
    }
    return false;
}

void flow_access_field(Flow *flow) {
    Opcode opcode = flow->bytecode.opcode;
    MemberReference member = constant_member(flow->method->file, flow->bytecode.operand);
    bool is_store = opcode == OPCODE_PUTSTATIC || opcode == OPCODE_PUTFIELD;
    if (is_store) flow_pop(flow, wanted_type(flow, member.descriptor->text), FAULT_OPERAND);
    if (opcode == OPCODE_PUTFIELD && is_early_assignment(flow, member)) {
        flow_pop(flow, VALUE_UNINITIALIZED_THIS, FAULT_RECEIVER);
    } else if (opcode == OPCODE_PUTFIELD || opcode == OPCODE_GETFIELD) {
        pop_receiver(flow, member, flow_class_type(flow, member.class_index));
    }
    if (!is_store) flow_push(flow, flow_descriptor_type(flow, member.descriptor->text));
}

/* Gives the descriptor of the result. */
static const char *pop_arguments(Flow *flow, const Symbol *descriptor) {
    const char *parameters[ARGUMENT_SLOT_LIMIT];
    int count = 0;
    const char *at = descriptor->text + 1;
    for (; *at != ')'; at = descriptor_skip(at)) {
        if (count == ARGUMENT_SLOT_LIMIT) {
            flow_fail(flow, FAULT_ARGUMENT_COUNT, 0);
            return "V";
        }
        parameters[count++] = at;
    }
    while (count > 0)
        flow_pop(flow, wanted_type(flow, parameters[--count]), FAULT_OPERAND);
    return at + 1;
}

static void construct(Flow *flow, MemberReference member) {
    ValueType receiver = flow_pop(flow, VALUE_OBJECT, FAULT_RECEIVER);
    if (!flow->checker) return;
    if (!value_is_uninitialized(receiver)) flow_fail(flow, FAULT_INIT_RECEIVER, 0);
    if (flow->fault) return;
    flow->checker->check_receiver(flow, member, receiver);
    int class_index = member.class_index;
    if (receiver == VALUE_UNINITIALIZED_THIS) {
        class_index = flow->method->file->this_index;
        flow->state->this_is_uninitialized = false;
        flow->locals_version++;
    }
    flow_replace(flow, receiver, flow_class_type(flow, class_index));
}

void flow_invoke(Flow *flow) {
    const ClassFile *file = flow->method->file;
    Opcode opcode = flow->bytecode.opcode;
    MemberReference member = constant_member(file, flow->bytecode.operand);
    const char *result = pop_arguments(flow, member.descriptor);
    if (member.name == SYMBOL("<init>")) {
        construct(flow, member);
    } else if (opcode == OPCODE_INVOKESPECIAL) {
        pop_receiver(flow, member, flow_class_type(flow, file->this_index));
    } else if (opcode == OPCODE_INVOKEVIRTUAL || opcode == OPCODE_INVOKEINTERFACE) {
        pop_receiver(flow, member, flow_class_type(flow, member.class_index));
    }
    if (result[0] != TYPE_VOID) flow_push(flow, flow_descriptor_type(flow, result));
}
