/* What each instruction does to the types of the locals and the operands. */
#include "vitro/classfile/flow.h"

#include <string.h>

/* A class that the instruction set itself speaks of. */
#define KNOWN_CLASS(flow, literal) ((flow)->keeps_names ? VALUE_CLASS(literal) : VALUE_OBJECT)

/* Most instructions do just what the opcode table says. */
static void apply_table(Flow *flow) {
    const OpcodeInfo *info = &opcode_table[flow->bytecode.opcode];
    for (size_t i = strlen(info->pops); i-- > 0;) {
        flow_pop(flow, value_of_letter(info->pops[i]), FAULT_OPERAND);
    }
    if (info->pushes[0]) flow_push(flow, value_of_letter(info->pushes[0]));
}

static ValueType constant_type(const Flow *flow, int index) {
    const ClassFile *file = flow->method->file;
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: return VALUE_INT;
    case CONSTANT_FLOAT: return VALUE_FLOAT;
    case CONSTANT_LONG: return VALUE_LONG;
    case CONSTANT_DOUBLE: return VALUE_DOUBLE;
    case CONSTANT_STRING: return KNOWN_CLASS(flow, "java/lang/String");
    case CONSTANT_CLASS: return KNOWN_CLASS(flow, "java/lang/Class");
    case CONSTANT_METHOD_HANDLE: return KNOWN_CLASS(flow, "java/lang/invoke/MethodHandle");
    case CONSTANT_METHOD_TYPE: return KNOWN_CLASS(flow, "java/lang/invoke/MethodType");
    default: return flow_descriptor_type(flow, constant_member(file, index).descriptor->text);
    }
}

static void store_local(Flow *flow) {
    const State *state = flow->state;
    ValueType wanted = value_of_letter(opcode_table[flow->bytecode.opcode].pops[0]);
    ValueType top = state->depth ? flow_operands(flow, state)[state->depth - 1] : VALUE_TOP;
    if (wanted == VALUE_OBJECT && value_tag(top) == VALUE_RETURN_ADDRESS) wanted = top;
    flow_store(flow, flow->bytecode.operand, flow_pop(flow, wanted, FAULT_OPERAND));
}

/* The elements of iaload and its kin, and of iastore and its kin, in the opcodes' order. */
static const char element_letters[] = "IJFDLBCS";

/* `letter` is 0 for any array. */
static ValueType pop_array(Flow *flow, char letter) {
    ValueType array = flow_pop(flow, VALUE_OBJECT, FAULT_OPERAND);
    if (!flow->checker || array == VALUE_NULL) return array;
    Type element =
        value_is_array(array) ? type_of_descriptor(value_name(array)->text + 1) : TYPE_VOID;
    if (element == TYPE_BOOLEAN) element = TYPE_BYTE;
    if (element == TYPE_VOID || (letter && element != (Type)letter)) {
        flow_fail_type(flow, FAULT_ARRAY, letter, array, VALUE_TOP);
    }
    return array;
}

static void load_element(Flow *flow) {
    char letter = element_letters[flow->bytecode.opcode - OPCODE_IALOAD];
    flow_pop(flow, VALUE_INT, FAULT_OPERAND);
    ValueType array = pop_array(flow, letter);
    ValueType element = value_of_letter(letter);
    if (letter == TYPE_OBJECT && array == VALUE_NULL) element = VALUE_NULL;
    if (letter == TYPE_OBJECT && value_is_array(array)) {
        element = value_of_descriptor(value_name(array)->text + 1);
    }
    flow_push(flow, element);
}

static void pop_initialized(Flow *flow) {
    flow_pop(flow, KNOWN_CLASS(flow, "java/lang/Object"), FAULT_OPERAND);
}

static void store_element(Flow *flow) {
    char letter = element_letters[flow->bytecode.opcode - OPCODE_IASTORE];
    if (letter == TYPE_OBJECT) {
        pop_initialized(flow);
    } else {
        flow_pop(flow, value_of_letter(letter), FAULT_OPERAND);
    }
    flow_pop(flow, VALUE_INT, FAULT_OPERAND);
    pop_array(flow, letter);
}

static ValueType new_array_type(const Flow *flow) {
    Bytecode bytecode = flow->bytecode;
    if (!flow->keeps_names) return VALUE_OBJECT;
    if (bytecode.opcode == OPCODE_NEWARRAY) {
        return value_of_descriptor((char[]){'[', (char)newarray_element_type(bytecode.operand), 0});
    }
    ValueType named = flow_class_type(flow, bytecode.operand);
    return bytecode.opcode == OPCODE_ANEWARRAY ? value_array_of(named) : named;
}

static void new_array(Flow *flow) {
    int lengths = flow->bytecode.opcode == OPCODE_MULTIANEWARRAY ? flow->bytecode.immediate : 1;
    for (int i = 0; i < lengths; i++)
        flow_pop(flow, VALUE_INT, FAULT_OPERAND);
    flow_push(flow, new_array_type(flow));
}

static void new_object(Flow *flow) {
    if (!flow->checker) {
        flow_push(flow, flow_class_type(flow, flow->bytecode.operand));
        return;
    }
    /* An object from an earlier visit here must not count as initialised along with this one. */
    ValueType created = value_placed(VALUE_UNINITIALIZED, flow->at);
    flow_replace(flow, created, VALUE_TOP);
    flow_push(flow, created);
}

static void check_return(Flow *flow) {
    const MethodInfo *method = flow->method;
    const char *pops = opcode_table[flow->bytecode.opcode].pops;
    if (!flow->checker) return;
    if (!pops[0]) {
        if (method->result != TYPE_VOID) flow_fail(flow, FAULT_RETURN_MISSING, 0);
        if (flow->state->this_is_uninitialized) flow_fail(flow, FAULT_RETURN_UNINITIALIZED, 0);
        return;
    }
    ValueType actual = flow_pop(flow, value_of_letter(pops[0]), FAULT_OPERAND);
    if (method->result == TYPE_VOID) flow_fail(flow, FAULT_RETURN_SURPLUS, 0);
    ValueType wanted = value_of_descriptor(descriptor_result(method->descriptor->text));
    if (!flow_is_assignable(flow, actual, wanted)) {
        flow_fail_type(flow, FAULT_RETURN_TYPE, flow->state->depth, actual, wanted);
    }
}

void flow_execute(Flow *flow) {
    Opcode opcode = flow->bytecode.opcode;
    int operand = flow->bytecode.operand;
    switch (opcode) {
    case OPCODE_ACONST_NULL: flow_push(flow, flow->keeps_names ? VALUE_NULL : VALUE_OBJECT); break;
    case OPCODE_LDC ... OPCODE_LDC2_W: flow_push(flow, constant_type(flow, operand)); break;
    case OPCODE_ILOAD ... OPCODE_ALOAD:
        flow_push(flow, flow_load(flow, operand, value_of_letter(opcode_table[opcode].pushes[0])));
        break;
    case OPCODE_ISTORE ... OPCODE_ASTORE: store_local(flow); break;
    case OPCODE_IINC: flow_load(flow, operand, VALUE_INT); break;
    case OPCODE_IALOAD ... OPCODE_SALOAD: load_element(flow); break;
    case OPCODE_IASTORE ... OPCODE_SASTORE: store_element(flow); break;
    case OPCODE_POP ... OPCODE_SWAP: flow_shuffle(flow); break;
    case OPCODE_JSR: flow_push(flow, value_placed(VALUE_RETURN_ADDRESS, operand)); break;
    case OPCODE_IRETURN ... OPCODE_RETURN: check_return(flow); break;
    case OPCODE_GETSTATIC ... OPCODE_PUTFIELD: flow_access_field(flow); break;
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEDYNAMIC: flow_invoke(flow); break;
    case OPCODE_NEW: new_object(flow); break;
    case OPCODE_NEWARRAY:
    case OPCODE_ANEWARRAY:
    case OPCODE_MULTIANEWARRAY: new_array(flow); break;
    case OPCODE_ARRAYLENGTH:
        pop_array(flow, 0);
        flow_push(flow, VALUE_INT);
        break;
    case OPCODE_ATHROW:
        flow_pop(flow, KNOWN_CLASS(flow, "java/lang/Throwable"), FAULT_OPERAND);
        break;
    case OPCODE_CHECKCAST:
    case OPCODE_INSTANCEOF:
        pop_initialized(flow);
        flow_push(flow, opcode == OPCODE_CHECKCAST ? flow_class_type(flow, operand) : VALUE_INT);
        break;
    default: apply_table(flow);
    }
}
