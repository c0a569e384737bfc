/* Words a fault as HotSpot does. Its two verifiers have different words for everything. */
#include "verifier.h"

#include "vitro/base/release.h"
#include "vitro/runtime/describe.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct Wording {
    const char *when_checking;
    const char *when_inferring;
} Wording;

#define FAULT_WORDING(name, when_checking, when_inferring) {when_checking, when_inferring},
static const Wording wordings[] = {FAULTS(FAULT_WORDING)};

static void set_problem(Verifier *verifier, const char *error_class, Buffer *text) {
    verifier->problem->error_class = error_class;
    snprintf(verifier->problem->message, sizeof verifier->problem->message, "%s", text->data);
    buffer_clear(text);
}

static const char *method_name(const Verifier *verifier) {
    const MethodInfo *method = verifier->flow.method;
    return describe_signature(verifier->subject->class, method->name, method->descriptor);
}

void verifier_refuse_format(Verifier *verifier, bool names_method, const char *format, ...) {
    if (verifier->flow.fault) return;
    flow_fail(&verifier->flow, FAULT_FORMAT, 0);
    va_list values;
    va_start(values, format);
    vsnprintf(verifier->problem->message, sizeof verifier->problem->message, format, values);
    va_end(values);
    Buffer text = {.outside = true};
    buffer_format(&text, "%s", verifier->problem->message);
    if (names_method) buffer_format(&text, " in method '%s'", method_name(verifier));
    set_problem(verifier, "java/lang/ClassFormatError", &text);
}

static const char *mnemonic_at_fault(const Flow *flow) {
    if (flow->fault_at >= (int)flow->method->code_length) return "<invalid>";
    uint8_t opcode = flow->method->code[flow->fault_at];
    return opcode < OPCODE_COUNT ? opcode_table[opcode].mnemonic : "<illegal>";
}

static void expand(Buffer *text, const Verifier *verifier, const char *words) {
    const Flow *flow = &verifier->flow;
    for (; *words; words++) {
        if (*words != '%') {
            buffer_append(text, words, 1);
            continue;
        }
        switch (*++words) {
        case 'd': buffer_format(text, "%d", flow->fault_number); break;
        case 'x': buffer_format(text, "%x", flow->fault_number); break;
        case 'n': buffer_format(text, "%d", flow->fault_number + 1); break;
        case 'h': buffer_format(text, "%d", value_place(flow->actual)); break;
        case 's': buffer_format(text, "%s", mnemonic_at_fault(flow)); break;
        case 'm': buffer_format(text, "%s", method_name(verifier)); break;
        default: buffer_format(text, "%s", class_external_name(verifier->subject->class));
        }
    }
}

static void append_type(Buffer *text, ValueType type) {
    static const char *const names[] = {
        [VALUE_TOP] = "top",
        [VALUE_INT] = "integer",
        [VALUE_FLOAT] = "float",
        [VALUE_LONG] = "long",
        [VALUE_DOUBLE] = "double",
        [VALUE_LONG_HALF] = "long_2nd",
        [VALUE_DOUBLE_HALF] = "double_2nd",
        [VALUE_RETURN_ADDRESS] = "return address",
        [VALUE_UNINITIALIZED] = "uninitialized",
        [VALUE_UNINITIALIZED_THIS] = "uninitializedThis",
        [VALUE_NULL] = "null",
        [VALUE_OBJECT] = "reference type",
    };
    if (value_name(type)) {
        buffer_format(text, "'%s'", value_name(type)->text);
        return;
    }
    buffer_format(text, "%s", names[value_tag(type)]);
    if (value_tag(type) == VALUE_UNINITIALIZED) buffer_format(text, " %d", value_place(type));
}

static void append_checker_words(Buffer *text, const Verifier *verifier) {
    const Flow *flow = &verifier->flow;
    const MethodInfo *method = flow->method;
    bool is_store = flow->fault == FAULT_RECEIVER && flow->bytecode.opcode == OPCODE_PUTFIELD;
    expand(text, verifier, wordings[is_store ? FAULT_ARRAY : flow->fault].when_checking);
    buffer_format(text, "\nException Details:\n  Location:\n    %s.%s%s @%d: %s\n",
                  verifier->subject->class->name->text, method->name->text,
                  method->descriptor->text, flow->fault_at, mnemonic_at_fault(flow));
    if (flow->wanted == VALUE_TOP) return;
    buffer_format(text, "  Reason:\n    Type ");
    append_type(text, flow->actual);
    buffer_format(text, " is not assignable to ");
    append_type(text, flow->wanted);
    buffer_format(text, "\n");
}

static const char *words_for_array(char letter) {
    switch (letter) {
    case TYPE_INT: return "Expecting to find array of ints on stack";
    case TYPE_LONG: return "Expecting to find array of longs on stack";
    case TYPE_FLOAT: return "Expecting to find array of floats on stack";
    case TYPE_DOUBLE: return "Expecting to find array of doubles on stack";
    case TYPE_OBJECT: return "Expecting to find array of objects or arrays on stack";
    case TYPE_BYTE: return "Expecting to find array of bytes or Booleans on stack";
    case TYPE_CHAR: return "Expecting to find array of chars on stack";
    case TYPE_SHORT: return "Expecting to find array of shorts on stack";
    default: return "Expecting to find array on stack";
    }
}

static const char *words_for_wrong_class(const Flow *flow) {
    Opcode opcode = flow->bytecode.opcode;
    bool is_receiver = flow->fault == FAULT_RECEIVER;
    if (opcode == OPCODE_ATHROW) return "Can only throw Throwable objects";
    if (opcode <= OPCODE_PUTFIELD) {
        return is_receiver ? "Incompatible type for getting or setting field"
                           : "Bad type in putfield/putstatic";
    }
    if (!is_receiver) return "Incompatible argument to function";
    return opcode == OPCODE_INVOKESPECIAL ? "Incompatible object argument for invokespecial"
                                          : "Incompatible object argument for function call";
}

static const char *words_for_operand(const Flow *flow) {
    switch (value_tag(flow->wanted)) {
    case VALUE_INT: return "Expecting to find integer on stack";
    case VALUE_FLOAT: return "Expecting to find float on stack";
    case VALUE_LONG:
    case VALUE_LONG_HALF: return "Expecting to find long on stack";
    case VALUE_DOUBLE:
    case VALUE_DOUBLE_HALF: return "Expecting to find double on stack";
    default: break;
    }
    if (value_name(flow->actual)) return words_for_wrong_class(flow);
    if (flow->bytecode.opcode == OPCODE_ATHROW) return "Expecting to find object on stack";
    return "Expecting to find object/array on stack";
}

static const char *words_for_local(const Flow *flow) {
    bool is_empty = flow->actual == VALUE_TOP;
    if (value_is_wide(flow->wanted)) {
        return is_empty ? "Accessing value from uninitialized register pair %d/%n"
                        : "Register pair %d/%n contains wrong type";
    }
    if (value_tag(flow->actual) == VALUE_RETURN_ADDRESS && flow->wanted == VALUE_OBJECT) {
        return "Cannot load return address from register %d";
    }
    return is_empty ? "Accessing value from uninitialized register %d"
                    : "Register %d contains wrong type";
}

static void append_inferrer_words(Buffer *text, const Verifier *verifier) {
    const Flow *flow = &verifier->flow;
    const char *words = wordings[flow->fault].when_inferring;
    if (flow->fault == FAULT_OPERAND || flow->fault == FAULT_RECEIVER)
        words = words_for_operand(flow);
    if (flow->fault == FAULT_ARRAY) words = words_for_array((char)flow->fault_number);
    if (flow->fault == FAULT_INIT_RECEIVER && jdk_is(SINCE_21)) {
        words = "Expecting to find uninitialized object on stack";
    }
    if (flow->fault == FAULT_LOCAL) words = words_for_local(flow);
    buffer_format(text, "(class: %s, method: %s signature: %s) ",
                  verifier->subject->class->name->text, flow->method->name->text,
                  flow->method->descriptor->text);
    expand(text, verifier, words);
}

void verifier_report(Verifier *verifier) {
    if (verifier->flow.fault == FAULT_THROWN || verifier->flow.fault == FAULT_FORMAT) return;
    Buffer text = {.outside = true};
    if (verifier->flow.fault > FAULT_FORMAT) {
        expand(&text, verifier, wordings[verifier->flow.fault].when_checking);
        set_problem(verifier, "java/lang/ClassFormatError", &text);
        return;
    }
    (verifier->infers ? append_inferrer_words : append_checker_words)(&text, verifier);
    set_problem(verifier, "java/lang/VerifyError", &text);
}
