#include "evaluation.h"

#include "../names.h"
#include "vitro/base/utf8.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/value_text.h"

#include <string.h>

static Operand boolean_operand(bool value) {
    return (Operand){TYPE_BOOLEAN, .primitive = int_value(value)};
}

static bool is_integral(Type type) {
    return type != TYPE_VOID && strchr("BSCIJ", type);
}

static bool is_numeric(Type type) {
    return is_integral(type) || type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

static bool is_string(Operand operand) {
    return object_of(operand) && object_of(operand)->class->name == SYMBOL("java/lang/String");
}

static Type promote(Type first, Type second) {
    for (const char *type = "DFJ"; *type; type++) {
        if (first == (Type)*type || second == (Type)*type) return (Type)*type;
    }
    return TYPE_INT;
}

static Operand require_unboxed(Evaluation *evaluation, Operand operand, const Node *node) {
    if (operand.type != TYPE_OBJECT || object_of(operand)) return unbox(operand);
    return fail(evaluation, OUTCOME_FAILED, "threw NullPointerException: %.*s is null",
                SOURCE_OF(node));
}

Operand evaluate_primitive(Evaluation *evaluation, const Node *node) {
    return require_unboxed(evaluation, evaluate(evaluation, node), node);
}

bool evaluate_condition(Evaluation *evaluation, const Node *node) {
    Operand operand = evaluate_primitive(evaluation, node);
    if (operand.type == TYPE_BOOLEAN) return operand.primitive.as_int;
    fail(evaluation, OUTCOME_WRONG, "%.*s is %s, not boolean", SOURCE_OF(node),
         type_name_of(operand));
    return false;
}

Operand evaluate_unary(Evaluation *evaluation, const Node *node) {
    if (node->sign == '!')
        return boolean_operand(!evaluate_condition(evaluation, child_of(node, 0)));
    Operand operand = evaluate_primitive(evaluation, child_of(node, 0));
    if (!(node->sign == '~' ? is_integral(operand.type) : is_numeric(operand.type))) {
        return fail(evaluation, OUTCOME_WRONG, "%c cannot take %s", node->sign,
                    type_name_of(operand));
    }
    Type type = promote(operand.type, operand.type);
    Slot value = operand.primitive;
    if (node->sign == '-') value = negate(type, value);
    if (node->sign == '~') value.bits = ~value.bits;
    return (Operand){type, .primitive = value};
}

/* ---- Strings ---- */

static void append_as_string(Evaluation *evaluation, Buffer *text, Operand operand) {
    operand = unbox(operand);
    if (object_of(operand) && !is_string(operand)) {
        const Method *method = class_find_method(object_of(operand)->class, SYMBOL("toString"),
                                                 SYMBOL("()Ljava/lang/String;"));
        operand = call(evaluation, method, &operand, 1);
    }
    if (operand.type == TYPE_CHAR) {
        utf8_append(text, (uint16_t)operand.primitive.as_int, UTF8_MODIFIED);
    } else if (operand.type != TYPE_OBJECT) {
        value_text_primitive(text, operand.type, operand.primitive);
    } else if (object_of(operand)) {
        string_append_modified_utf8(text, object_of(operand));
    } else {
        buffer_format(text, "null");
    }
}

static Operand concatenate(Evaluation *evaluation, Operand left, Operand right) {
    Buffer text = {.outside = true};
    buffer_append(&text, "", 0);
    append_as_string(evaluation, &text, left);
    append_as_string(evaluation, &text, right);
    Operand string = make_string(evaluation, buffer_bytes(&text));
    buffer_clear(&text);
    return string;
}

/* ---- Binary operators ---- */

/* An expression's literal is not interned, so it counts as the same as any equal string. */
static bool is_same_object(const Node *node, Operand left, Operand right) {
    bool has_literal =
        child_of(node, 0)->kind == NODE_STRING || child_of(node, 1)->kind == NODE_STRING;
    if (!has_literal || !is_string(left) || !is_string(right))
        return object_of(left) == object_of(right);
    Bytes first = string_contents(object_of(left));
    Bytes second = string_contents(object_of(right));
    return string_length(object_of(left)) == string_length(object_of(right)) &&
           first.length == second.length && memcmp(first.data, second.data, first.length) == 0;
}

static bool accepts(Operator operation, Type left, Type right) {
    bool are_booleans = left == TYPE_BOOLEAN && right == TYPE_BOOLEAN;
    if (are_booleans) return operation >= OPERATOR_AND && operation <= OPERATOR_NOT_EQUAL;
    if (operation >= OPERATOR_SHIFT_LEFT && operation <= OPERATOR_XOR) {
        return is_integral(left) && is_integral(right);
    }
    return is_numeric(left) && is_numeric(right);
}

static Operand calculate_operands(Evaluation *evaluation, Operator operation, Operand left,
                                  Operand right) {
    if (!accepts(operation, left.type, right.type)) {
        return fail(evaluation, OUTCOME_WRONG, "%s cannot take %s and %s",
                    operator_spelling(operation), type_name_of(left), type_name_of(right));
    }
    bool is_shift = operation >= OPERATOR_SHIFT_LEFT && operation <= OPERATOR_SHIFT_UNSIGNED;
    Type type = promote(left.type, is_shift ? TYPE_INT : right.type);
    Slot result;
    if (!calculate(operation, type, convert(left.primitive, left.type, type),
                   convert(right.primitive, right.type, is_shift ? TYPE_INT : type), &result)) {
        return fail(evaluation, OUTCOME_FAILED, "threw ArithmeticException: / by zero");
    }
    bool is_boolean = operation >= OPERATOR_EQUAL || left.type == TYPE_BOOLEAN;
    return (Operand){is_boolean ? TYPE_BOOLEAN : type, .primitive = result};
}

Operand evaluate_binary(Evaluation *evaluation, const Node *node) {
    Operator operation = node->operation;
    if (operation == OPERATOR_AND_THEN || operation == OPERATOR_OR_ELSE) {
        bool first = evaluate_condition(evaluation, child_of(node, 0));
        bool is_decided = first == (operation == OPERATOR_OR_ELSE);
        return boolean_operand(is_decided ? first
                                          : evaluate_condition(evaluation, child_of(node, 1)));
    }
    Operand left = evaluate(evaluation, child_of(node, 0));
    Operand right = evaluate(evaluation, child_of(node, 1));
    if (operation == OPERATOR_ADD && (is_string(left) || is_string(right))) {
        return concatenate(evaluation, left, right);
    }
    bool is_equality = operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL;
    if (is_equality && left.type == TYPE_OBJECT && right.type == TYPE_OBJECT) {
        return boolean_operand(is_same_object(node, left, right) == (operation == OPERATOR_EQUAL));
    }
    left = require_unboxed(evaluation, left, child_of(node, 0));
    right = require_unboxed(evaluation, right, child_of(node, 1));
    return calculate_operands(evaluation, operation, left, right);
}

/* ---- Casts and instanceof ---- */

static Operand cast_to_primitive(Evaluation *evaluation, const Node *node) {
    Operand operand = evaluate_primitive(evaluation, child_of(node, 0));
    if (operand.type == node->type) return operand;
    if (!is_numeric(operand.type) || !is_numeric(node->type)) {
        return fail(evaluation, OUTCOME_WRONG, "%.*s cannot take %s", SOURCE_OF(node),
                    type_name_of(operand));
    }
    return (Operand){node->type, .primitive = convert(operand.primitive, operand.type, node->type)};
}

Operand evaluate_cast(Evaluation *evaluation, const Node *node) {
    if (node->type != TYPE_OBJECT) return cast_to_primitive(evaluation, node);
    Operand operand = evaluate(evaluation, child_of(node, 0));
    if (operand.type != TYPE_OBJECT) operand = box(evaluation, operand);
    const Class *class = evaluate_class(evaluation, child_of(node, 1));
    if (!class) return operand;
    const Object *object = object_of(operand);
    bool is_instance = object && class_is_subtype(object->class, class);
    if (node->kind == NODE_INSTANCE_OF) return boolean_operand(is_instance);
    if (!object || is_instance) return operand;
    return fail(evaluation, OUTCOME_FAILED, "threw ClassCastException: %s cannot be cast to %s",
                type_name_of(operand), simple_name(class->name));
}
