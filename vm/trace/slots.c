/* Reads a frame's slots, and words the names that both writers show. */
#include "tracer.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"
#include "vitro/jdk/inspection.h"
#include "vitro/runtime/describe.h"

#include <string.h>

/* A native method's only slots are its arguments. */
static FrameKinds argument_kinds(const Method *method) {
    static uint8_t kinds[ARGUMENT_SLOT_LIMIT + 1];
    memset(kinds, KIND_NONE, sizeof kinds);
    int slot = 0;
    if (!method_is_static(method)) kinds[slot++] = KIND_REFERENCE;
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        kinds[slot] = slot_kind_of(type_of_descriptor(at));
        slot += type_slots(type_of_descriptor(at));
    }
    return (FrameKinds){.locals = kinds};
}

FrameView view_frame(const Frame *frame, const Frame *callee) {
    static const LocalVariable *variables[UINT16_MAX + 1];
    const MethodInfo *method = frame->method->info;
    FrameView view = {
        .frame = frame,
        .local_count = method->code ? method->max_locals : method->argument_slots,
        .kinds = method->code ? frame_kinds(frame, callee) : argument_kinds(frame->method),
        .variables = variables,
    };
    memset((void *)variables, 0, view.local_count * sizeof(const LocalVariable *));
    const LocalVariable *rows;
    for (int i = explain_variables(method, &rows) - 1; i >= 0; i--) {
        if (variable_is_in_scope(&rows[i], frame_bytecode_index(frame))) {
            variables[rows[i].slot] = &rows[i];
        }
    }
    return view;
}

void view_append_local(Buffer *text, const FrameView *view, int slot) {
    value_text_slot(text, view->kinds.locals[slot], view->variables[slot],
                    frame_locals(view->frame)[slot]);
}

void view_append_operand(Buffer *text, const FrameView *view, int position) {
    value_text_slot(text, view->kinds.operands[position], NULL,
                    frame_operands(view->frame)[position]);
}

void append_method_name(Buffer *text, const Method *method) {
    buffer_format(text, "%s(", method->name->text);
    const char *first = method->descriptor->text + 1;
    for (const char *at = first; *at != ')'; at = descriptor_skip(at)) {
        if (at != first) buffer_format(text, ", ");
        value_text_type(text, at);
    }
    buffer_format(text, ")");
}

void append_thread_name(Buffer *text, const Thread *thread) {
    const Object *name = thread->object ? jdk_thread_name(thread->object) : NULL;
    buffer_append(text, "", 0);
    if (name) string_append_modified_utf8(text, name);
}

const char *handler_type_name(const MethodInfo *method, const ExceptionHandler *handler) {
    if (!handler->catch_type) return "any";
    return describe_name(constant_symbol(method->file, handler->catch_type));
}
