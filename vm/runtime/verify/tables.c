/* Checks the tables that point at instructions. */
#include "verifier.h"

static bool ends_at(const Verifier *verifier, int at) {
    return at == (int)verifier->flow.method->code_length || flow_starts_at(&verifier->flow, at);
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
    if (!flow_starts_at(flow, handler->start)) {
        refuse_handler(verifier, "start_pc", handler->start, "range");
    }
    if (!ends_at(verifier, handler->end)) refuse_handler(verifier, "end_pc", handler->end, "range");
    if (!flow_starts_at(flow, handler->target) || (verifier->infers && !handler->target)) {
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
        if (!flow_starts_at(&verifier->flow, rows[i].start)) {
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
