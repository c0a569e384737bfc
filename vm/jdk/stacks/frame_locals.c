#include "frame_locals.h"

#include "../support.h"
#include "backtrace.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"
#include "vitro/heap/handle.h"
#include "vitro/runtime/module.h"
#include "vitro/runtime/observer.h"

#include <stdlib.h>
#include <string.h>

/* The elements of the wrapper, an Object[]. The last two have an element for each frame. */
enum {
    WRAPPED_BACKTRACE,
    WRAPPED_TEXTS,           /* Strings; null for a frame that shows none */
    WRAPPED_ELEMENT_NUMBERS, /* of its StackTraceElement, so they ascend */
    WRAPPER_LENGTH,
};

static bool starts_with(const Symbol *name, const char *prefix) {
    return name && strncmp(name->text, prefix, strlen(prefix)) == 0;
}

static bool is_application_code(const Method *method) {
    const Class *class = method->owner;
    const Symbol *module = class_module(class)->name;
    return method->info->code && !starts_with(module, "java.") && !starts_with(module, "jdk.") &&
           !starts_with(class->name, "jdk/internal/");
}

static void append_variables(Buffer *text, const Frame *frame) {
    const MethodInfo *method = frame->method->info;
    int at = frame_bytecode_index(frame);
    FrameKinds kinds = frame_kinds(frame, NULL);
    for (int slot = 0; slot < method->max_locals; slot++) {
        if (kinds.locals[slot] == KIND_NONE) continue;
        const LocalVariable *variable = explain_variable_at(method, slot, at);
        if (!variable) continue;
        buffer_format(text, "%s%s=", text->length ? ", " : "", variable->name->text);
        value_text_slot(text, kinds.locals[slot], variable, frame_locals(frame)[slot]);
    }
}

static Object *variables_of(const Frame *frame) {
    Buffer text = {.outside = true};
    if (is_application_code(frame->method)) append_variables(&text, frame);
    Object *string = text.length ? string_from_utf8(NULL, text.data, text.length) : NULL;
    buffer_clear(&text);
    return string;
}

Object *frame_locals_capture(Object *backtrace, const Frame *top, int32_t depth) {
    HOLD(backtrace);
    Array *texts = heap_new_array(NULL, class_of_primitive_array(TYPE_OBJECT), depth);
    HOLD(texts);
    Array *numbers = heap_new_array(NULL, class_of_primitive_array(TYPE_LONG), depth);
    HOLD(numbers);
    Array *wrapper = heap_new_array(NULL, class_of_primitive_array(TYPE_OBJECT), WRAPPER_LENGTH);
    HOLD(wrapper);
    if (!texts || !numbers || !wrapper) return backtrace;
    SET_ELEMENT(wrapper, WRAPPED_BACKTRACE, backtrace);
    SET_ELEMENT(wrapper, WRAPPED_TEXTS, texts);
    SET_ELEMENT(wrapper, WRAPPED_ELEMENT_NUMBERS, numbers);
    for (int32_t index = 0; index < depth; top = frame_caller(top)) {
        if (top->method->is_hidden) continue;
        SET_ELEMENT(texts, index, variables_of(top));
        index++;
    }
    return &wrapper->object;
}

/* NULL if the backtrace has no variables. A plain backtrace has no array after its first element.
 */
static Array *wrapped_part(const Object *backtrace, int part) {
    const Array *wrapper = (const Array *)backtrace;
    if (!wrapper || wrapper->object.class->element_type != TYPE_OBJECT) return NULL;
    Object *found = wrapper->length == WRAPPER_LENGTH ? array_reference(wrapper, part) : NULL;
    return found && found->class->component ? (Array *)found : NULL;
}

void frame_locals_note_elements(const Object *backtrace, const Array *elements) {
    Array *numbers = wrapped_part(backtrace, WRAPPED_ELEMENT_NUMBERS);
    for (int32_t i = 0; numbers && i < numbers->length && i < elements->length; i++) {
        ARRAY_ELEMENTS(uint64_t, numbers)[i] = object_number(array_reference(elements, i));
    }
}

static int compare_numbers(const void *first, const void *second) {
    uint64_t one = *(const uint64_t *)first;
    uint64_t other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

/* By its identity, since test frameworks take elements out of a trace before they print it. */
static const Object *variables_under(const Object *throwable, const Object *element) {
    const Object *backtrace = GET_REFERENCE(throwable, THROWABLE, "backtrace");
    const Array *numbers = wrapped_part(backtrace, WRAPPED_ELEMENT_NUMBERS);
    if (!numbers) return NULL;
    uint64_t wanted = object_number(element);
    const uint64_t *first = ARRAY_ELEMENTS(uint64_t, numbers);
    const uint64_t *found =
        bsearch(&wanted, first, numbers->length, sizeof wanted, compare_numbers);
    if (!found) return NULL;
    return array_reference(wrapped_part(backtrace, WRAPPED_TEXTS), (int32_t)(found - first));
}

static bool is_element_to_string(const Method *method) {
    return method->name == SYMBOL("toString") &&
           method->owner->name == SYMBOL("java/lang/StackTraceElement");
}

static bool is_its_return(const Method *method, int bytecode_index) {
    return is_element_to_string(method) && method->info->code[bytecode_index] == OPCODE_ARETURN;
}

/* The frame of Throwable's that is joining "\tat " to the element, or NULL. */
static const Frame *printing_frame(const Frame *frame) {
    do {
        frame = frame_caller(frame);
    } while (frame && starts_with(frame->method->owner->name, "java/lang/String"));
    bool is_printing = frame && frame->method->owner->name == SYMBOL(THROWABLE) &&
                       (starts_with(frame->method->name, "print") ||
                        starts_with(frame->method->name, "lockedPrint"));
    return is_printing ? frame : NULL;
}

static void extend_element_text(__attribute__((unused)) Thread *thread, Frame *frame) {
    enum { PREFIX_SLOT = 4 }; /* the indentation of a suppressed exception */
    if (!is_element_to_string(frame->method)) return;
    const Frame *printer = printing_frame(frame);
    if (!printer || !is_its_return(frame->method, frame_bytecode_index(frame))) return;
    const Object *variables =
        variables_under(frame_locals(printer)[0].as_object, frame_locals(frame)[0].as_object);
    if (!variables) return;

    Slot *result = &frame_operands(frame)[frame_kinds(frame, NULL).depth - 1];
    Buffer text = {.outside = true};
    string_append_modified_utf8(&text, result->as_object);
    buffer_format(&text, "\n\t\t");
    if (printer->method->name == SYMBOL("printEnclosedStackTrace")) {
        string_append_modified_utf8(&text, frame_locals(printer)[PREFIX_SLOT].as_object);
    }
    string_append_modified_utf8(&text, variables);
    Object *extended = string_from_utf8(NULL, text.data, text.length);
    if (extended) result->as_object = extended;
    buffer_clear(&text);
}

/* The library has no hook for this, so a probe changes what StackTraceElement.toString gives to
 * printStackTrace. This is the one observer that the program can see. It is safe because it does
 * the same in every pass over a run, and a recording carries its option. */
void jdk_show_locals_in_stack_traces(void) {
    static const Observer observer = {
        .wants_method = is_element_to_string,
        .wants_bytecode = is_its_return,
        .bytecode_reached = extend_element_text,
    };
    observer_add(&observer);
}
