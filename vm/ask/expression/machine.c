/* The steps of an evaluation that differ between the sandbox and the VM. The VM is that of a copy
 * of the process, so its handles are never released. */
#include "evaluation.h"

#include "../names.h"
#include "../values/values.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/reflection.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/loader.h"
#include "vitro/thread/thread.h"

#include <stdio.h>

static Operand give_up(Evaluation *evaluation, const char *name) {
    return fail(evaluation, OUTCOME_NEEDS_VM, "%s does more than read values", name);
}

/* Takes the exception that the VM has thrown, if any, as the evaluation's failure. */
static bool has_thrown(Evaluation *evaluation) {
    Object *exception = evaluation->thread->exception;
    if (!exception) return false;
    evaluation->thread->exception = NULL;
    if (evaluation->outcome) return true;
    fail(evaluation, OUTCOME_FAILED, "threw ");
    append_value(&evaluation->problem, TYPE_OBJECT, object_value(exception), DETAIL_BRIEF);
    return true;
}

Operand operand_of(Evaluation *evaluation, Type type, Cell cell) {
    Operand operand = {type, .origin = cell.origin};
    if (type != TYPE_OBJECT) {
        operand.primitive = cell.slot;
    } else if (cell.slot.as_object && evaluation->is_in_vm) {
        operand.reference = handle_create(cell.slot.as_object);
    } else if (cell.slot.as_object) {
        Object **place = sandbox_allocate(sizeof *place);
        *place = cell.slot.as_object;
        operand.reference = place;
    }
    return operand;
}

static Operand made(Evaluation *evaluation, Object *object) {
    if (evaluation->is_in_vm) has_thrown(evaluation);
    if (!object) return give_up(evaluation, "making an object");
    return operand_of(evaluation, TYPE_OBJECT, (Cell){.slot = object_value(object)});
}

Operand make_string(Evaluation *evaluation, Bytes text) {
    return made(evaluation,
                evaluation->is_in_vm
                    ? string_from_utf8(evaluation->thread, (const char *)text.data, text.length)
                    : sandbox_new_string(text));
}

Operand make_object(Evaluation *evaluation, Class *class) {
    if (evaluation->is_in_vm)
        return made(evaluation, reflection_allocate(evaluation->thread, class));
    bool is_ready = class->state == CLASS_INITIALIZED && !(class->access & ACCESS_ABSTRACT);
    return made(evaluation, is_ready ? sandbox_new_object(class) : NULL);
}

Operand make_array(Evaluation *evaluation, const char *descriptor, const Operand *elements,
                   int count) {
    Class *class = find_class(
        evaluation, symbol_intern(descriptor, descriptor_skip(descriptor) - descriptor), true);
    if (!class) return fail(evaluation, OUTCOME_FAILED, "cannot load %s", descriptor);
    Object *array = evaluation->is_in_vm
                        ? (Object *)heap_new_array(evaluation->thread, class, count)
                        : sandbox_new_array(class, count);
    for (int i = 0; array && i < count; i++) {
        (evaluation->is_in_vm ? object_write : sandbox_write)(
            array, element_offset(array, i), class->element_type, slot_of(elements[i]));
    }
    return made(evaluation, array);
}

static Operand call_in_vm(Evaluation *evaluation, Method *method, const Operand *arguments,
                          int count) {
    Thread *thread = evaluation->thread;
    if (method_is_static(method)) class_initialize(thread, method->owner);
    if (has_thrown(evaluation)) return (Operand){.type = TYPE_OBJECT};
    Slot slots[method->info->argument_slots + 1];
    for (int i = 0, slot = 0; i < count; slot += type_slots(arguments[i++].type))
        slots[slot] = slot_of(arguments[i]);
    Slot result = call_method(thread, method, slots);
    if (has_thrown(evaluation)) return (Operand){.type = TYPE_OBJECT};
    return operand_of(evaluation, method->info->result, (Cell){.slot = result});
}

Operand call(Evaluation *evaluation, const Method *method, const Operand *arguments, int count) {
    if (evaluation->outcome) return (Operand){.type = TYPE_OBJECT};
    if (!method_is_static(method) && method->name != SYMBOL("<init>")) {
        const Method *selected = method_selected_by(object_of(arguments[0])->class, method);
        if (selected) method = selected;
    }
    if (evaluation->is_in_vm) return call_in_vm(evaluation, (Method *)method, arguments, count);
    Cell cells[method->info->argument_slots + 1];
    for (int i = 0, slot = 0; i < count; slot += type_slots(arguments[i++].type))
        cells[slot] = (Cell){slot_of(arguments[i]), arguments[i].origin};
    Cell result;
    if (!sandbox_call(method, cells, &result)) return give_up(evaluation, method->name->text);
    return operand_of(evaluation, method->info->result, result);
}

/* The field of a class whose initialiser is running has its value so far. */
Operand read_static(Evaluation *evaluation, const Field *field) {
    if (field->owner->state < CLASS_INITIALIZING) {
        if (!evaluation->is_in_vm) return give_up(evaluation, "initialising a class");
        class_initialize(evaluation->thread, field->owner);
        has_thrown(evaluation);
    }
    return operand_of(evaluation, field->type, sandbox_read_field(field->owner->mirror, field));
}

const char *box_name(Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return "java/lang/Boolean";
    case TYPE_BYTE: return "java/lang/Byte";
    case TYPE_CHAR: return "java/lang/Character";
    case TYPE_SHORT: return "java/lang/Short";
    case TYPE_INT: return "java/lang/Integer";
    case TYPE_LONG: return "java/lang/Long";
    case TYPE_FLOAT: return "java/lang/Float";
    default: return "java/lang/Double";
    }
}

Operand box(Evaluation *evaluation, Operand primitive) {
    Class *class = find_class(evaluation, symbol_of(box_name(primitive.type)), true);
    if (!class) return give_up(evaluation, "boxing");
    char descriptor[sizeof "(C)Ljava/lang/Character;"];
    snprintf(descriptor, sizeof descriptor, "(%c)L%s;", primitive.type, class->name->text);
    return call(evaluation, class_declared_method(class, SYMBOL("valueOf"), symbol_of(descriptor)),
                &primitive, 1);
}

Operand unbox(Operand operand) {
    Slot value;
    Type type = unbox_value(object_of(operand), &value);
    return type == TYPE_VOID ? operand : (Operand){type, value, .origin = operand.origin};
}

Class *find_class(Evaluation *evaluation, const Symbol *name, bool is_needed) {
    const Class *from = evaluation->frame->method->owner;
    Class *class = class_seen_from(from, name);
    if (class || !is_needed || evaluation->outcome) return class;
    if (!evaluation->is_in_vm) {
        fail(evaluation, OUTCOME_NEEDS_VM, "no class %s is loaded", simple_name(name));
        return NULL;
    }
    class = class_try_load(evaluation->thread, from->loader, name);
    evaluation->thread->exception = NULL;
    return class;
}
