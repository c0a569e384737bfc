#include "steps.h"

#include "../expression/arithmetic.h"
#include "../names.h"
#include "../request.h"
#include "../sites.h"
#include "../values/values.h"
#include "vitro/base/object.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"
#include "vitro/runtime/describe.h"

#include <inttypes.h>
#include <string.h>

#define STEP_NAME(step, name) name,

typedef struct Teller {
    Row *row;
    Buffer *text;
    const Entry *entries;
    size_t index;
    const Move *move;
    const Thread *thread;
    const Frame *frame;
    Bytecode bytecode; /* nop in a native method */
} Teller;

const char *step_name(Step step) {
    static const char *const names[] = {STEPS(STEP_NAME)};
    return names[step];
}

/* ---- Operands ---- */

static const char *variable_name(const MethodInfo *method, int slot, int bytecode_index) {
    const LocalVariable *variable = explain_variable_at(method, slot, bytecode_index);
    return variable ? variable->name->text : NULL;
}

/* The variable or the field that an operand was loaded from, which the user may ask about next. */
static const char *name_of_operand(const Teller *teller, const Slot *operand) {
    Location location = location_of_slot(teller->thread, operand);
    for (size_t i = teller->index; i-- > 0;) {
        const Move *move = &teller->entries[i].move;
        if (!location_is_within(location, move->target, move->size)) continue;
        if (move->step == STEP_SHUFFLE || move->frame.offset != teller->move->frame.offset)
            return NULL;
        if (move->source.field) return move->source.field->text;
        Bytecode load = bytecode_decode(move->method, move->bytecode_index);
        bool is_load = load.opcode >= OPCODE_ILOAD && load.opcode <= OPCODE_ALOAD;
        return is_load ? variable_name(move->method, load.operand, move->bytecode_index) : NULL;
    }
    return NULL;
}

static void tell_value(const Teller *teller, const char *name, Type type, Slot value) {
    if (name) buffer_format(teller->text, "%s=", name);
    size_t start = teller->text->length;
    append_value(teller->text, type, value, DETAIL_BRIEF);
    row_add_item(teller->row, "operands", teller->text->data + start);
}

static void tell_operand(const Teller *teller, Type type, const Slot *operand) {
    tell_value(teller, name_of_operand(teller, operand), type, *operand);
}

/* ---- Calls ---- */

static void tell_callee(const Teller *teller) {
    const ClassFile *file = teller->frame->method->info->file;
    MemberReference member = constant_member(file, teller->bytecode.operand);
    if (teller->bytecode.opcode != OPCODE_INVOKEDYNAMIC) {
        const Symbol *class_name = constant_symbol(file, member.class_index);
        append_member(teller->text, *class_name->text == '[' ? SYMBOL("array") : class_name,
                      member.name);
    } else if (strncmp(member.name->text, "makeConcat", strlen("makeConcat")) == 0) {
        buffer_format(teller->text, "string concatenation");
    } else if (member.name != SYMBOL("toString") &&
               *descriptor_result(member.descriptor->text) == 'L') {
        buffer_format(teller->text, "a lambda");
    } else {
        buffer_format(teller->text, "%s", member.name->text);
    }
}

static void tell_call(const Teller *teller) {
    Opcode opcode = teller->bytecode.opcode;
    MemberReference member =
        constant_member(teller->frame->method->info->file, teller->bytecode.operand);
    const Slot *operand =
        operand_at(teller->frame, descriptor_argument_slots(member.descriptor->text) - 1);
    tell_callee(teller);
    if (opcode != OPCODE_INVOKESTATIC && opcode != OPCODE_INVOKEDYNAMIC &&
        member.name != SYMBOL("<init>")) {
        buffer_format(teller->text, " of ");
        tell_operand(teller, TYPE_OBJECT, operand - 1);
    }
    for (const char *at = member.descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        buffer_format(teller->text, at[-1] == '(' ? " with " : ", ");
        tell_operand(teller, type_of_descriptor(at), operand);
        operand += type_slots(type_of_descriptor(at));
    }
}

/* The arguments of a method of the JDK's, such as a map's key, say which value it was. */
static void tell_return(const Teller *teller) {
    const Method *method = teller->frame->method;
    buffer_format(teller->text, "returned by ");
    append_member(teller->text, method->owner->name, method->name);
    if (author_of(method) != AUTHOR_JDK || frame_is_native(teller->frame)) return;
    const uint8_t *kinds = frame_kinds(teller->frame, NULL).locals;
    int slot = !method_is_static(method);
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        if (kinds[slot] != slot_kind_of(type)) return;
        buffer_format(teller->text, at[-1] == '(' ? " with " : ", ");
        tell_value(teller, NULL, type, frame_locals(teller->frame)[slot]);
        slot += type_slots(type);
    }
}

/* ---- Computations ---- */

static void tell_increment(const Teller *teller) {
    int slot = teller->bytecode.operand;
    int32_t amount = teller->bytecode.immediate;
    tell_value(teller, variable_name(teller->move->method, slot, teller->move->bytecode_index),
               TYPE_INT, frame_locals(teller->frame)[slot]);
    buffer_format(teller->text, amount < 0 ? " - " : " + ");
    tell_value(teller, NULL, TYPE_INT, int_value(amount < 0 ? -amount : amount));
}

static void tell_computation(const Teller *teller) {
    Opcode opcode = teller->bytecode.opcode;
    const char *types = opcode_table[opcode].pops;
    if (opcode == OPCODE_IINC) {
        tell_increment(teller);
        return;
    }
    const Slot *last = operand_at(teller->frame, type_slots((Type)types[strlen(types) - 1]) - 1);
    Operator operation = operator_of_opcode(opcode);
    if (types[1]) {
        tell_operand(teller, (Type)types[0], last - type_slots((Type)types[0]));
        buffer_format(teller->text, " %s ",
                      operation < OPERATOR_COUNT ? operator_spelling(operation) : "compared with");
        row_set(teller->row, "operator",
                operation < OPERATOR_COUNT ? operator_spelling(operation) : NULL);
    } else if (opcode >= OPCODE_I2L && opcode <= OPCODE_I2S) {
        buffer_format(teller->text, "(%s) ", describe_primitive(conversion_result(opcode)));
    } else {
        buffer_format(teller->text, opcode == OPCODE_ARRAYLENGTH  ? "the length of "
                                    : opcode == OPCODE_INSTANCEOF ? "instanceof of "
                                                                  : "-");
    }
    tell_operand(teller, (Type)types[strlen(types) - 1], last);
}

/* ---- Steps ---- */

static void tell_place_in_heap(const Teller *teller, Location location, const Symbol *class_name) {
    size_t start = teller->text->length;
    if (location.field) {
        buffer_format(teller->text, "%s%s%s", class_name ? simple_name(class_name) : "the field",
                      class_name ? "." : " ", location.field->text);
    } else {
        int64_t index = (location.offset - (int64_t)offsetof(Array, elements)) /
                        (int64_t)type_size(location.type);
        buffer_format(teller->text, "element %" PRId64 " of an array", index);
    }
    row_set_since(teller->row, "name", start);
}

static void tell_store(const Teller *teller) {
    const Move *move = teller->move;
    int slot = teller->bytecode.operand;
    const char *name =
        variable_name(move->method, slot, move->bytecode_index + teller->bytecode.length);
    if (!name) name = variable_name(move->method, slot, move->bytecode_index);
    buffer_format(teller->text, "stored in %s", name ? name : "a temporary variable");
    row_set(teller->row, "name", name);
}

static void tell_method(const Teller *teller) {
    append_member(teller->text, teller->frame->method->owner->name, teller->frame->method->name);
}

static void tell_passage(const Teller *teller, Told told) {
    const Move *move = teller->move;
    switch (told.step) {
    case STEP_STORE: tell_store(teller); break;
    case STEP_ARGUMENT:
        buffer_format(teller->text, "passed to ");
        tell_callee(teller);
        break;
    case STEP_RETURN: tell_return(teller); break;
    case STEP_READ:
    case STEP_WRITE:
        buffer_format(teller->text, told.step == STEP_READ ? "read from " : "written to ");
        tell_place_in_heap(teller, told.step == STEP_READ ? move->source : move->target,
                           move->class_name);
        if (frame_is_native(teller->frame)) buffer_format(teller->text, " by reflection");
        break;
    case STEP_COPY:
        buffer_format(teller->text, "copied by ");
        tell_method(teller);
        break;
    default: buffer_format(teller->text, told.step == STEP_THROW ? "thrown" : "caught"); break;
    }
}

static void tell_origin(const Teller *teller, Told told) {
    Opcode opcode = teller->bytecode.opcode;
    bool is_call = opcode >= OPCODE_INVOKEVIRTUAL && opcode <= OPCODE_INVOKEDYNAMIC;
    buffer_format(teller->text, "%s ", told.value);
    if (told.step == STEP_UNWRITTEN) {
        buffer_format(teller->text, told.is_zero ? "is the default: " : "was put by the VM in ");
        tell_place_in_heap(teller, told.location, NULL);
        buffer_format(teller->text,
                      told.is_zero ? " was never written since it was made here" : ", made here");
    } else if (told.is_folded && is_call) {
        buffer_format(teller->text,
                      told.step == STEP_INPUT ? "was read from outside by " : "was made by ");
        tell_call(teller);
    } else if (told.is_folded || told.step == STEP_FROM_VM) {
        buffer_format(teller->text, "was made by the VM");
    } else if (frame_is_native(teller->frame) || opcode_is_return(opcode)) {
        buffer_format(teller->text,
                      told.step == STEP_INPUT ? "was read from outside by " : "was made by ");
        tell_method(teller);
    } else if (told.step == STEP_COMPUTED) {
        buffer_format(teller->text, "was computed as ");
        tell_computation(teller);
    } else if (told.step == STEP_ALLOCATED) {
        buffer_format(teller->text, "was allocated here");
    } else if (teller->move->class_name) {
        buffer_format(teller->text, "is the constant ");
        tell_place_in_heap(teller, teller->move->source, teller->move->class_name);
    } else {
        buffer_format(teller->text, "is a constant");
    }
}

Row *tell_step(Told told, const Entry *entries, size_t index, Thread *thread, Frame *frame) {
    const Move *move = &entries[index].move;
    const Frame *shown = query.shows_jdk ? frame : frame_to_show(frame, AUTHOR_JDK);
    Row *row = row_create(thread, shown, name_now(thread, move->progress));
    Teller teller = {row, &row->text, entries, index, move, thread, frame, {0}};
    if (!frame_is_native(frame))
        teller.bytecode = bytecode_decode(move->method, move->bytecode_index);
    /* Whether the JDK's method allocates its result or has it in a cache is its own affair. */
    bool is_call = told.is_folded && told.step != STEP_INPUT && told.step != STEP_UNWRITTEN;
    row_set(row, "step", step_name(is_call ? STEP_COMPUTED : told.step));
    row_set(row, "value", told.value);
    (told.step < STEP_COMPUTED ? tell_passage : tell_origin)(&teller, told);
    return row;
}
