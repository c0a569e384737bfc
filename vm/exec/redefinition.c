/* The interpreter's side of redefining a class. */
#include "method_cache.h"
#include "replace.h"
#include "vitro/base/world.h"
#include "vitro/runtime/call.h"
#include "vitro/thread/virtual.h"

static Method *obsolete_copy(Method *method) {
    Method *copy = world_allocate(sizeof *copy);
    *copy = *method;
    copy->is_obsolete = true;
    copy->callable.entry = &unplanned_entry;
    executable_register(copy);
    return copy;
}

Method *method_retire_body(Method *method) {
    if (!method->callable.executable) return NULL;
    reconsider_replacements(method);
    Method *obsolete = NULL;
    for (Thread *thread = NULL; (thread = thread_next_of_all(thread));) {
        for (Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
            if (frame->method != method) continue;
            if (!obsolete) obsolete = obsolete_copy(method);
            frame->method = obsolete;
        }
    }
    return obsolete;
}

/* Whether a redefinition can change the call's target. An adapter's method belongs to the class
 * library, and is never added or removed. */
static bool may_have_new_target(const Instruction *instruction) {
    Operation operation = instruction->operation;
    return is_linked_call(operation) && operation != OP_CALL_DYNAMIC &&
           operation != OP_CALL_ADAPTER;
}

static void unlink_calls(Translation *translation) {
    for (uint32_t i = 0; i < translation->count; i++) {
        const Instruction *instruction = &translation->instructions[i];
        if (may_have_new_target(instruction)) {
            translation_rewrite(translation, instruction, OP_UNLINKED);
        }
    }
}

void calls_forget_targets(void) {
    const List *methods = executable_methods();
    for (uint32_t i = 0; i < methods->count; i++) {
        Executable *executable = ((Method *)methods->items[i])->callable.executable;
        if (!executable) continue;
        forget_replaceable_sites(executable);
        for (Form form = 0; form < FORM_COUNT; form++) {
            if (executable->forms[form]) unlink_calls(executable->forms[form]);
        }
    }
    method_cache_clear();
}
