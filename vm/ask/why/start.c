/* Finds the location that `why` starts from: that of an expression, or else that of the value which
 * the moment is plainly about. */
#include "steps.h"

#include "../expression/expression.h"
#include "../request.h"
#include "../sites.h"
#include "../values/values.h"
#include "vitro/corelib/fields.h"
#include "vitro/jdk/unsafe_access.h"
#include "vitro/thread/thread.h"

#include <string.h>

static const Frame *callee_of(const Thread *thread, const Frame *frame) {
    const Frame *callee = frame_top(thread);
    while (callee && frame_caller(callee) != frame)
        callee = frame_caller(callee);
    return callee;
}

/* ---- An expression ---- */

static Answer evaluate_in(Subject *subject, const Expression *expression, Thread *thread,
                          const Frame *frame) {
    subject->frame = frame;
    subject->value.length = 0;
    return expression_evaluate(expression, thread, frame, callee_of(thread, frame),
                               &subject->value);
}

/* The names are first sought in the frame that the moment's row shows, and then in the others. */
static void find_expression(Subject *subject, Thread *thread, const char *text) {
    Expression expression = expression_require(text);
    const Frame *shown =
        frame_to_show(frame_top(thread), AUTHOR_JDK | AUTHOR_LOGGING | AUTHOR_TESTING);
    Answer answer = evaluate_in(subject, &expression, thread, shown);
    for (const Frame *frame = frame_top(thread); frame && answer.outcome == OUTCOME_UNKNOWN;
         frame = frame_caller(frame)) {
        if (query.shows_jdk || author_of(frame->method) != AUTHOR_JDK) {
            answer = evaluate_in(subject, &expression, thread, frame);
        }
    }
    if (answer.outcome == OUTCOME_UNKNOWN) evaluate_in(subject, &expression, thread, shown);
    if (answer.outcome == OUTCOME_FAILED) refuse("cannot follow %s: %s", text, subject->value.data);
    if (answer.outcome != OUTCOME_VALUE) refuse("%s", subject->value.data);
    if (answer.origin.kind == LOCATION_NONE) {
        refuse(
            "%s is %s, but the expression itself computes that: ask about a variable, a field, an "
            "element, or a call that returns one",
            text, subject->value.data);
    }
    buffer_format(&subject->name, "%s", text);
    subject->location = answer.origin;
    subject->is_zero = answer.is_zero;
    expression_free(&expression);
}

/* ---- No expression ---- */

static const Slot *first_null(const Slot *slots, const uint8_t *kinds, int count) {
    for (int i = 0; i < count; i++) {
        if (kinds[i] == KIND_REFERENCE && !slots[i].as_object) return &slots[i];
    }
    return NULL;
}

static int operand_slots_of(const MethodInfo *method, Bytecode bytecode) {
    Opcode opcode = bytecode.opcode;
    if (opcode < OPCODE_GETSTATIC || opcode > OPCODE_INVOKEDYNAMIC) {
        int slots = 0;
        for (const char *type = opcode_table[opcode].pops; *type && *type != '?'; type++)
            slots += type_slots((Type)*type);
        return slots;
    }
    const char *descriptor = constant_member(method->file, bytecode.operand).descriptor->text;
    if (opcode >= OPCODE_INVOKEVIRTUAL) {
        return descriptor_argument_slots(descriptor) +
               (opcode != OPCODE_INVOKESTATIC && opcode != OPCODE_INVOKEDYNAMIC);
    }
    bool is_write = opcode == OPCODE_PUTSTATIC || opcode == OPCODE_PUTFIELD;
    return (is_write ? type_slots(type_of_descriptor(descriptor)) : 0) +
           (opcode >= OPCODE_GETFIELD);
}

static const Slot *null_operand(const Frame *frame) {
    const MethodInfo *method = frame->method->info;
    FrameKinds kinds = frame_kinds(frame, NULL);
    int first = kinds.depth -
                operand_slots_of(method, bytecode_decode(method, frame_bytecode_index(frame)));
    return first_null(frame_operands(frame) + first, kinds.operands + first, kinds.depth - first);
}

/* For an exception that a method throws on purpose, as Objects.requireNonNull does. */
static const Slot *null_argument(const Frame *frame) {
    const Slot *slot = frame_locals(frame) + !method_is_static(frame->method);
    for (const char *at = frame->method->descriptor->text + 1; *at != ')';
         at = descriptor_skip(at)) {
        bool is_reference =
            frame_is_native(frame)
                ? type_of_descriptor(at) == TYPE_OBJECT
                : frame_kinds(frame, NULL).locals[slot - frame_locals(frame)] == KIND_REFERENCE;
        if (is_reference && !slot->as_object) return slot;
        slot += type_slots(type_of_descriptor(at));
    }
    return NULL;
}

static const Slot *find_null(const Thread *thread) {
    const Frame *frame = frame_top(thread);
    const Slot *found = frame_is_native(frame) ? NULL : null_operand(frame);
    bool is_thrown =
        thread->exception &&
        is_library_subtype(thread->exception->class, SYMBOL("java/lang/NullPointerException"));
    if (thread->exception && !is_thrown) return NULL;
    for (; !found && is_thrown && frame; frame = frame_caller(frame)) {
        found = null_argument(frame);
        if (author_of(frame->method) != AUTHOR_JDK) break;
    }
    return found;
}

/* The value that is about to be written or returned. */
static const Slot *find_moved(const Frame *frame, Type *type) {
    if (frame_is_native(frame)) {
        *type = unsafe_access_type(frame->method);
        return *type == TYPE_VOID ? NULL : unsafe_access(frame).value;
    }
    const MethodInfo *method = frame->method->info;
    Bytecode bytecode = bytecode_decode(method, frame_bytecode_index(frame));
    const char *pops = opcode_table[bytecode.opcode].pops;
    if (field_written_at(frame->method, frame_bytecode_index(frame))) {
        *type =
            type_of_descriptor(constant_member(method->file, bytecode.operand).descriptor->text);
    } else if (bytecode.opcode >= OPCODE_ISTORE && bytecode.opcode <= OPCODE_SASTORE) {
        *type = (Type)pops[strlen(pops) - 1];
    } else if (opcode_is_return(bytecode.opcode) && *pops) {
        *type = method->result;
    } else {
        return NULL;
    }
    return operand_at(frame, type_slots(*type) - 1);
}

static void find_obvious(Subject *subject, const Thread *thread) {
    Type type = TYPE_OBJECT;
    const Slot *slot = find_null(thread);
    if (!slot && !thread->exception) slot = find_moved(frame_top(thread), &type);
    if (!slot)
        refuse("an expression must follow this moment: only a NullPointerException and a write "
               "need none");
    subject->frame = frame_to_show(frame_top(thread), AUTHOR_JDK);
    subject->location = location_of_slot(thread, slot);
    subject->is_zero = is_zero_value(type, *slot);
    buffer_format(&subject->name, "the value");
    append_value(&subject->value, type, *slot, DETAIL_BRIEF);
}

Subject find_subject(Thread *thread, const char *text) {
    Subject subject = {.name.outside = true, .value.outside = true};
    if (!frame_top(thread)) refuse("no method runs at this moment");
    if (text) {
        find_expression(&subject, thread, text);
    } else {
        find_obvious(&subject, thread);
    }
    return subject;
}
