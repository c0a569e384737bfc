/* Finds where instructions start, in code that nothing has checked yet. */
#include "vitro/classfile/flow.h"

static bool can_be_widened(uint8_t opcode) {
    return (opcode >= OPCODE_ILOAD && opcode <= OPCODE_ALOAD) || opcode == OPCODE_IINC ||
           (opcode >= OPCODE_ISTORE && opcode <= OPCODE_ASTORE) || opcode == OPCODE_RET;
}

/* In 64 bits, since a switch may claim any number of cases. -1 for a negative number. */
static int64_t switch_length(const MethodInfo *method, int at) {
    enum { WORD = sizeof(int32_t) };
    bool is_table = method->code[at] == OPCODE_TABLESWITCH;
    int operands = switch_operands_at(at);
    int header_end = operands + (is_table ? 3 : 2) * WORD;
    if (header_end > (int)method->code_length) return header_end - at;
    int64_t first = (int32_t)read_u32_at(method->code + operands + WORD);
    if (!is_table) return first < 0 ? -1 : header_end - at + first * 2 * WORD;
    int64_t last = (int32_t)read_u32_at(method->code + operands + 2 * WORD);
    return last < first ? -1 : header_end - at + (last - first + 1) * WORD;
}

/* -1 for what is no instruction. */
static int64_t length_at(const MethodInfo *method, int at) {
    uint8_t opcode = method->code[at];
    if (opcode >= OPCODE_COUNT) return -1;
    if (opcode_table[opcode].length) return opcode_table[opcode].length;
    if (opcode != OPCODE_WIDE) return switch_length(method, at);
    if (at + 1 == (int)method->code_length) return WIDE_LENGTH;
    if (!can_be_widened(method->code[at + 1])) return -1;
    return method->code[at + 1] == OPCODE_IINC ? WIDE_IINC_LENGTH : WIDE_LENGTH;
}

void flow_find_instructions(Flow *flow) {
    const MethodInfo *method = flow->method;
    flow->starts = flow_allocate(flow, method->code_length * sizeof(bool));
    for (flow->at = 0; flow->at < (int)method->code_length;) {
        int64_t length = length_at(method, flow->at);
        if (length < 0 || flow->at + length > method->code_length) {
            flow_fail(flow, length < 0 ? FAULT_INSTRUCTION : FAULT_CUT_SHORT, flow->at);
            return;
        }
        flow->starts[flow->at] = true;
        flow->at += (int)length;
    }
    flow->at = 0;
}
