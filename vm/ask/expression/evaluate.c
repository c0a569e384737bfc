#include "evaluation.h"

#include "../names.h"
#include "../rows.h"
#include "../values/values.h"
#include "isolation.h"
#include "vitro/base/object.h"
#include "vitro/base/utf8.h"
#include "vitro/runtime/describe.h"
#include "vitro/thread/thread.h"

Operand fail(Evaluation *evaluation, Outcome outcome, const char *format, ...) {
    if (!evaluation->outcome) {
        evaluation->outcome = outcome;
        va_list arguments;
        va_start(arguments, format);
        buffer_format_list(&evaluation->problem, format, arguments);
        va_end(arguments);
    }
    return (Operand){.type = TYPE_OBJECT};
}

const char *type_name_of(Operand operand) {
    if (operand.type != TYPE_OBJECT) return describe_primitive(operand.type);
    const Object *object = object_of(operand);
    if (!object) return "null";
    const Symbol *name = object->class->name;
    return object->class->component ? describe_type(name->text) : simple_name(name);
}

static Operand evaluate_index(Evaluation *evaluation, const Node *node) {
    Operand array = evaluate(evaluation, child_of(node, 0));
    Operand index = evaluate_primitive(evaluation, child_of(node, 1));
    const Object *object = object_of(array);
    if (array.type != TYPE_OBJECT || (object && !object->class->component)) {
        return fail(evaluation, OUTCOME_WRONG, "%.*s is %s, not an array",
                    SOURCE_OF(child_of(node, 0)), type_name_of(array));
    }
    if (slot_kind_of(index.type) != KIND_INT || index.type == TYPE_BOOLEAN) {
        return fail(evaluation, OUTCOME_WRONG, "an index must be an int, not %s",
                    type_name_of(index));
    }
    if (!object) {
        return fail(evaluation, OUTCOME_FAILED, "threw NullPointerException: %.*s is null",
                    SOURCE_OF(child_of(node, 0)));
    }
    int32_t length = ((const Array *)object)->length;
    if ((uint32_t)index.primitive.as_int >= (uint32_t)length) {
        return fail(evaluation, OUTCOME_FAILED,
                    "threw ArrayIndexOutOfBoundsException: Index %d out of bounds for length %d",
                    index.primitive.as_int, length);
    }
    return operand_of(evaluation, object->class->element_type,
                      sandbox_read_element(object, index.primitive.as_int));
}

static Operand evaluate_any(Evaluation *evaluation, const Node *node) {
    switch (node->kind) {
    case NODE_LITERAL: return (Operand){node->type, .primitive = node->value};
    case NODE_STRING:
        return make_string(evaluation, bytes_of_text(node->name->text, node->name->length));
    case NODE_INDEX: return evaluate_index(evaluation, node);
    case NODE_CALL: return evaluate_call(evaluation, node);
    case NODE_NEW: return evaluate_new(evaluation, node);
    case NODE_UNARY: return evaluate_unary(evaluation, node);
    case NODE_BINARY: return evaluate_binary(evaluation, node);
    case NODE_CONDITIONAL:
        return evaluate(evaluation,
                        child_of(node, evaluate_condition(evaluation, child_of(node, 0)) ? 1 : 2));
    case NODE_CAST:
    case NODE_INSTANCE_OF: return evaluate_cast(evaluation, node);
    default: return evaluate_name(evaluation, node);
    }
}

Operand evaluate(Evaluation *evaluation, const Node *node) {
    if (evaluation->outcome) return (Operand){.type = TYPE_OBJECT};
    Operand operand = evaluate_any(evaluation, node);
    if (operand.type != TYPE_VOID) return operand;
    return fail(evaluation, OUTCOME_WRONG,
                operand.class ? "%.*s is a class, not a value" : "%.*s has no value",
                SOURCE_OF(node));
}

/* ---- Whole expressions ---- */

typedef struct Job {
    const Expression *expression;
    Evaluation evaluation;
} Job;

static Answer run_job(Job job, Buffer *text) {
    Evaluation *evaluation = &job.evaluation;
    Operand result = evaluate(evaluation, job.expression->root);
    if (evaluation->outcome) {
        buffer_append(text, evaluation->problem.data, evaluation->problem.length);
        buffer_clear(&evaluation->problem);
        return (Answer){.outcome = evaluation->outcome};
    }
    append_value(text, result.type, slot_of(result), DETAIL_FULL);
    Operand primitive = unbox(result);
    return (Answer){OUTCOME_VALUE, primitive.type,
                    is_zero_value(primitive.type, slot_of(primitive)), result.origin};
}

/* The reply is the text, and then the Answer. */
static void run_job_in_vm(void *context, Buffer *reply) {
    Job *job = context;
    job->evaluation.is_in_vm = true;
    Answer answer = run_job(*job, reply);
    answer.origin = (Location){0};
    buffer_append(reply, &answer, sizeof answer);
}

Answer expression_evaluate(const Expression *expression, Thread *thread, const Frame *frame,
                           const Frame *callee, Buffer *text) {
    Job job = {expression, {thread, frame, callee, .problem.outside = true}};
    size_t start = text->length;
    Sandbox sandbox = sandbox_begin();
    Answer answer = run_job(job, text);
    sandbox_end(sandbox);
    if (answer.outcome != OUTCOME_NEEDS_VM) return answer;
    if (thread != thread_current()) return (Answer){.outcome = OUTCOME_FAILED};
    text->length = start;
    if (!isolate(thread, run_job_in_vm, &job, text)) return (Answer){.outcome = OUTCOME_FAILED};
    text->length -= sizeof answer;
    memcpy(&answer, text->data + text->length, sizeof answer);
    text->data[text->length] = '\0';
    return answer;
}

Expression expression_require(const char *text) {
    Expression expression = expression_parse(text);
    if (!expression.root)
        refuse("cannot read the expression '%.200s': %s", text, expression.problem.data);
    return expression;
}
