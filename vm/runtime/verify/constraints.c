/* The static constraints on an instruction's operands (JVMS 4.9.1). The rules for types rely on
 * them: they read the constant pool without looking at its tags. */
#include "verifier.h"

#include <string.h>

#include "vitro/corelib/method_handles.h"

#define TAG(name) (1U << CONSTANT_##name)

/* Whether the operand names a constant with one of those tags. */
static bool check_constant(Flow *flow, uint32_t tags) {
    const ClassFile *file = flow->method->file;
    int index = flow->bytecode.operand;
    if (index <= 0 || index >= file->constant_count) flow_fail(flow, FAULT_CONSTANT_INDEX, index);
    if (!(tags >> constant_tag(file, index) & 1)) flow_fail(flow, FAULT_CONSTANT_TYPE, index);
    return !flow->fault;
}

static void check_loadable(Flow *flow) {
    const ClassFile *file = flow->method->file;
    int index = flow->bytecode.operand;
    int slots = flow->bytecode.opcode == OPCODE_LDC2_W ? 2 : 1;
    uint32_t tags = TAG(INTEGER) | TAG(FLOAT) | TAG(STRING) | TAG(METHOD_HANDLE) | TAG(METHOD_TYPE);
    if (file->major_version >= VERSION_JAVA_5) tags |= TAG(CLASS);
    if (slots == 2) tags = TAG(LONG) | TAG(DOUBLE);
    if (constant_tag(file, index) == CONSTANT_DYNAMIC) {
        Type type = type_of_descriptor(constant_member(file, index).descriptor->text);
        if (type_slots(type) == slots) tags |= TAG(DYNAMIC);
    }
    check_constant(flow, tags);
}

static int dimensions_of(const Flow *flow, int class_index) {
    return (int)strspn(constant_symbol(flow->method->file, class_index)->text, "[");
}

static void check_field(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    if (!check_constant(flow, TAG(FIELD))) return;
    if (verifier->infers || flow->bytecode.opcode < OPCODE_GETFIELD) return;
    MemberReference member = constant_member(flow->method->file, flow->bytecode.operand);
    if (dimensions_of(flow, member.class_index) > 0) {
        flow_fail(flow, FAULT_FIELD_OF_ARRAY, flow->bytecode.operand);
    }
}

static uint32_t tags_for_call(const Flow *flow) {
    switch (flow->bytecode.opcode) {
    case OPCODE_INVOKEVIRTUAL: return TAG(METHOD);
    case OPCODE_INVOKEINTERFACE: return TAG(INTERFACE_METHOD);
    case OPCODE_INVOKEDYNAMIC: return TAG(INVOKE_DYNAMIC);
    default:
        if (flow->method->file->major_version < VERSION_JAVA_8) return TAG(METHOD);
        return TAG(METHOD) | TAG(INTERFACE_METHOD);
    }
}

static void check_call(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    Opcode opcode = flow->bytecode.opcode;
    if (opcode == OPCODE_INVOKEDYNAMIC && verifier->infers)
        flow_fail(flow, FAULT_DYNAMIC_VERSION, 0);
    if (!check_constant(flow, tags_for_call(flow))) return;
    MemberReference member = constant_member(flow->method->file, flow->bytecode.operand);
    const uint8_t *after_index = flow->method->code + flow->at + 3;
    int slots = descriptor_argument_slots(member.descriptor->text);
    bool has_receiver = opcode != OPCODE_INVOKESTATIC && opcode != OPCODE_INVOKEDYNAMIC;
    if (opcode == OPCODE_INVOKEINTERFACE) {
        if (after_index[0] != slots + 1) flow_fail(flow, FAULT_INTERFACE_COUNT, 0);
        if (after_index[1]) flow_fail(flow, FAULT_INTERFACE_PADDING, 0);
    }
    if (opcode == OPCODE_INVOKEDYNAMIC && read_u16_at(after_index)) {
        flow_fail(flow, FAULT_DYNAMIC_PADDING, 0);
    }
    if (slots + has_receiver > ARGUMENT_SLOT_LIMIT) flow_fail(flow, FAULT_ARGUMENT_COUNT, 0);
    if (member.name == SYMBOL("<init>")) {
        if (opcode != OPCODE_INVOKESPECIAL) flow_fail(flow, FAULT_INIT_NOT_SPECIAL, 0);
    } else if (member.name->text[0] == '<') {
        flow_fail(flow, FAULT_INTERNAL_METHOD, 0);
    } else if (opcode == OPCODE_INVOKESPECIAL) {
        verifier_check_special(verifier, member);
    }
}

static void check_class_operand(Flow *flow) {
    Bytecode bytecode = flow->bytecode;
    if (!check_constant(flow, TAG(CLASS))) return;
    int dimensions = dimensions_of(flow, bytecode.operand);
    if (bytecode.opcode == OPCODE_NEW && dimensions > 0) flow_fail(flow, FAULT_NEW_OF_ARRAY, 0);
    if (bytecode.opcode == OPCODE_ANEWARRAY && dimensions == ARRAY_DIMENSION_LIMIT) {
        flow_fail(flow, FAULT_ARRAY_DEPTH, 0);
    }
    if (bytecode.opcode != OPCODE_MULTIANEWARRAY) return;
    if (dimensions == 0) flow_fail(flow, FAULT_MULTIARRAY_CLASS, 0);
    if (bytecode.immediate == 0 || bytecode.immediate > dimensions) {
        flow_fail(flow, FAULT_MULTIARRAY_DEPTH, bytecode.immediate);
    }
}

static void check_switch(Flow *flow) {
    const MethodInfo *method = flow->method;
    if (method->file->major_version < VERSION_JAVA_7) {
        for (int at = flow->at + 1; at < switch_operands_at(flow->at); at++) {
            if (method->code[at]) flow_fail(flow, FAULT_SWITCH_PADDING, 0);
        }
    }
    for (int i = 1; i < flow->bytecode.immediate; i++) {
        int32_t previous = bytecode_switch_case(method, flow->at, i - 1).key;
        if (bytecode_switch_case(method, flow->at, i).key <= previous) {
            flow_fail(flow, FAULT_SWITCH_ORDER, 0);
        }
    }
}

void verifier_check_operands(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    switch (flow->bytecode.opcode) {
    case OPCODE_LDC ... OPCODE_LDC2_W: check_loadable(flow); break;
    case OPCODE_GETSTATIC ... OPCODE_PUTFIELD: check_field(verifier); break;
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEDYNAMIC: check_call(verifier); break;
    case OPCODE_NEW:
    case OPCODE_ANEWARRAY:
    case OPCODE_CHECKCAST:
    case OPCODE_INSTANCEOF:
    case OPCODE_MULTIANEWARRAY: check_class_operand(flow); break;
    case OPCODE_NEWARRAY:
        if (newarray_element_type(flow->bytecode.operand) == TYPE_VOID) {
            flow_fail(flow, FAULT_ARRAY_TYPE, 0);
        }
        break;
    case OPCODE_TABLESWITCH:
    case OPCODE_LOOKUPSWITCH: check_switch(flow); break;
    case OPCODE_JSR:
    case OPCODE_RET:
        if (!verifier->infers) flow_fail(flow, FAULT_OPCODE, flow->method->code[flow->at]);
        break;
    default: break;
    }
}

static void check_targets(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    bool is_switch = opcode_is_switch(flow->bytecode.opcode);
    if (!flow_starts_at(flow, flow->bytecode.operand)) {
        flow_fail(flow, is_switch ? FAULT_SWITCH_DEFAULT : FAULT_BRANCH, 0);
    }
    for (int i = 0; is_switch && i < flow->bytecode.immediate; i++) {
        if (!flow_starts_at(flow, bytecode_switch_case(flow->method, flow->at, i).target)) {
            flow_fail(flow, FAULT_SWITCH_BRANCH, 0);
        }
    }
}

/* How many locals an instruction names. */
static int locals_named_by(Opcode opcode) {
    switch (opcode) {
    case OPCODE_ILOAD ... OPCODE_ALOAD: return type_slots(opcode_table[opcode].pushes[0]);
    case OPCODE_ISTORE ... OPCODE_ASTORE: return type_slots(opcode_table[opcode].pops[0]);
    case OPCODE_IINC:
    case OPCODE_RET: return 1;
    default: return 0;
    }
}

void verifier_check_all_operands(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    const MethodInfo *method = flow->method;
    for (flow->at = 0; flow->at < (int)method->code_length && !flow->fault;
         flow->at += flow->bytecode.length) {
        Bytecode bytecode = flow->bytecode = bytecode_decode(method, flow->at);
        verifier_check_operands(verifier);
        if (opcode_is_branch(bytecode.opcode)) check_targets(verifier);
        int locals = locals_named_by(bytecode.opcode);
        if (locals && bytecode.operand + locals > method->max_locals)
            flow_fail(flow, FAULT_SLOT, 0);
    }
}
