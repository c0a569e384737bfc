/* Finds where instructions start, and checks the tables that point at them. */
#include "verifier.h"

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
    enum { WIDE_LENGTH = 4, WIDE_IINC_LENGTH = 6 };
    uint8_t opcode = method->code[at];
    if (opcode >= OPCODE_COUNT) return -1;
    if (opcode_table[opcode].length) return opcode_table[opcode].length;
    if (opcode != OPCODE_WIDE) return switch_length(method, at);
    if (at + 1 == (int)method->code_length) return WIDE_LENGTH;
    if (!can_be_widened(method->code[at + 1])) return -1;
    return method->code[at + 1] == OPCODE_IINC ? WIDE_IINC_LENGTH : WIDE_LENGTH;
}

void verifier_find_instructions(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    const MethodInfo *method = flow->method;
    verifier->starts = flow_allocate(flow, method->code_length * sizeof(bool));
    for (flow->at = 0; flow->at < (int)method->code_length;) {
        int64_t length = length_at(method, flow->at);
        if (length < 0 || flow->at + length > method->code_length) {
            flow_fail(flow, length < 0 ? FAULT_INSTRUCTION : FAULT_CUT_SHORT, flow->at);
            return;
        }
        verifier->starts[flow->at] = true;
        flow->at += (int)length;
    }
    flow->at = 0;
}

static bool ends_at(const Verifier *verifier, int at) {
    return at == (int)verifier->flow.method->code_length || verifier_starts_at(verifier, at);
}

static void refuse_handler(Verifier *verifier, const char *column, int value, const char *part) {
    const MethodInfo *method = verifier->flow.method;
    if (verifier->infers) {
        verifier_refuse_format(verifier, false,
                               "(class: %s, method: %s signature: %s) Illegal exception table %s",
                               verifier->subject->class->name->text, method->name->text,
                               method->descriptor->text, part);
    } else {
        verifier_refuse_format(verifier, true, "Illegal exception table %s %d", column, value);
    }
}

static void check_handler(Verifier *verifier, const ExceptionHandler *handler) {
    Flow *flow = &verifier->flow;
    if (!verifier_starts_at(verifier, handler->start)) {
        refuse_handler(verifier, "start_pc", handler->start, "range");
    }
    if (!ends_at(verifier, handler->end)) refuse_handler(verifier, "end_pc", handler->end, "range");
    if (!verifier_starts_at(verifier, handler->target) || (verifier->infers && !handler->target)) {
        refuse_handler(verifier, "handler_pc", handler->target, "handler");
    }
    if (!handler->catch_type || flow->fault) return;
    ValueType caught = flow_class_type(flow, handler->catch_type);
    ValueType throwable = VALUE_CLASS("java/lang/Throwable");
    flow->at = handler->target;
    if (!flow_is_assignable(flow, caught, throwable)) {
        flow_fail_type(flow, FAULT_CATCH_TYPE, handler->target, caught, throwable);
    }
}

static void check_variables(Verifier *verifier) {
    const LocalVariable *rows;
    int count = method_local_variables(verifier->flow.method, &rows);
    for (int i = 0; i < count; i++) {
        if (!verifier_starts_at(verifier, rows[i].start)) {
            verifier_refuse_format(verifier, true, "Illegal local variable table start_pc %d",
                                   rows[i].start);
        } else if (!ends_at(verifier, rows[i].start + rows[i].length)) {
            verifier_refuse_format(verifier, true, "Illegal local variable table length %d",
                                   rows[i].length);
        }
    }
}

void verifier_check_tables(Verifier *verifier) {
    const MethodInfo *method = verifier->flow.method;
    for (int row = 0; row < method->handler_count && !verifier->flow.fault; row++) {
        check_handler(verifier, &method->handlers[row]);
    }
    if (!verifier->infers) check_variables(verifier);
}
