#include "executable.h"

#include "actions.h"
#include "compiler/compiler.h"
#include "replace.h"
#include "vitro/base/world.h"
#include "vitro/runtime/call.h"
#include "vitro/thread/thread.h"

/* A frame size that always passes the stack check. Such a frame may run into the stack's
 * reserve. */
enum { ALWAYS_FITS = -STACK_RESERVE };

static WORLD_STATE(List, methods_called);

const List *executable_methods(void) {
    return methods_called;
}

void executable_register(Method *method) {
    list_add(methods_called, method);
}

void method_prepare_calls(Method *method) {
    const MethodInfo *info = method->info;
    Callable *callable = &method->callable;
    int local_slots = info->code ? info->max_locals : info->argument_slots;
    callable->entry = &unplanned_entry;
    callable->locals_size = local_slots * (int32_t)sizeof(Slot);
    /* A native method can only recurse by calling Java, and that call is checked. */
    callable->frame_size =
        info->code ? (int32_t)(sizeof(Frame) + (info->max_stack + 1U) * sizeof(Slot)) : ALWAYS_FITS;
    callable->executable = NULL;
    callable->code = code_of_interpreter();
    callable->code_extent = 0;
    callable->is_called_by_code = false;
}

Executable *executable_of(Method *method) {
    Callable *callable = &method->callable;
    if (callable->executable) return callable->executable;
    Executable *executable = world_allocate(sizeof *executable);
    executable->intrinsic_row = intrinsic_find(method);
    if (executable->intrinsic_row && !(actions_are_watched && watcher_wants_body(method))) {
        executable->intrinsic = executable->intrinsic_row->function;
    }
    if (method->access & ACCESS_NATIVE) executable->builtin = builtin_find(method);
    executable->is_replaceable =
        executable->intrinsic_row || method_is_getter(method) || method_is_empty(method);
    /* A call that skips the frame cannot overflow the stack, so the real call must not either. */
    if (executable->is_replaceable) callable->frame_size = ALWAYS_FITS;
    callable->executable = executable;
    executable_register(method);
    return executable;
}

Translation *translation_in_form(Method *method, Form form) {
    Executable *executable = executable_of(method);
    if (!executable->forms[form]) {
        executable->forms[form] = translate(method, form, executable->intrinsic_row);
    }
    return executable->forms[form];
}

Translation *translation_of(const Frame *frame) {
    const Executable *executable = frame->method ? frame->method->callable.executable : NULL;
    for (Form form = 0; executable && form < FORM_COUNT; form++) {
        Translation *translation = executable->forms[form];
        if (translation_contains(translation, frame->position)) return translation;
    }
    return NULL;
}
