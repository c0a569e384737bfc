/* The interpreter's side of redefining a class. */
#include "compiler/compiler.h"
#include "method_cache.h"
#include "replace.h"
#include "vitro/base/world.h"
#include "vitro/class/loader_table.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/resolve.h"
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
    units_discard_all();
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

static bool is_linked_field_access(Operation operation) {
#define OPERATION_CASE(name) case OP_##name:
    switch (operation) {
        FIELD_OPERATIONS(OPERATION_CASE) return true;
    default: return false;
    }
#undef OPERATION_CASE
}

/* The call site of a switch with patterns on an enum has a table by ordinal, and those may have
 * changed. Says whether the instruction is such a site, which is then linked anew. */
static bool forget_enum_switch(const Method *method, const Instruction *instruction) {
    if (instruction->operation != OP_CALL_DYNAMIC) return false;
    const uint8_t *code = method->info->code + instruction->bytecode_index;
    if (constant_member(method->info->file, read_u16_at(code + 1)).name != SYMBOL("enumSwitch")) {
        return false;
    }
    table_remove(&method->pool->call_sites, key_of(code));
    return true;
}

static void unlink_members(const Method *method, Translation *translation) {
    for (uint32_t i = 0; i < translation->count; i++) {
        const Instruction *instruction = &translation->instructions[i];
        if (may_have_new_target(instruction) || is_linked_field_access(instruction->operation) ||
            forget_enum_switch(method, instruction)) {
            translation_rewrite(translation, instruction, OP_UNLINKED);
        }
    }
}

void calls_forget_targets(void) {
    units_discard_all();
    const List *methods = executable_methods();
    for (uint32_t i = 0; i < methods->count; i++) {
        const Method *method = methods->items[i];
        Executable *executable = method->callable.executable;
        if (!executable || method->owner->is_unloaded) continue;
        forget_replaceable_sites(executable);
        for (Form form = 0; form < FORM_COUNT; form++) {
            if (executable->forms[form]) unlink_members(method, executable->forms[form]);
        }
    }
    method_cache_clear();
}
