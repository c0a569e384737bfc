#include "replace.h"

#include "compiler/compiler.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/thread/thread.h"

enum { MOST_SLOTS_ON_RESERVE = 64 };

typedef struct Site {
    const Method *method;
    Translation *translation;
    const Instruction *instruction;
} Site;

static bool is_plain_instance_method(const Method *method) {
    const MethodInfo *info = method->info;
    return info->code && !(info->access & (ACCESS_STATIC | ACCESS_SYNCHRONIZED)) &&
           info->max_locals + info->max_stack <= MOST_SLOTS_ON_RESERVE;
}

bool method_is_getter(const Method *method) {
    const MethodInfo *info = method->info;
    enum { GETTER_LENGTH = 5 };
    if (!is_plain_instance_method(method) || info->code_length != GETTER_LENGTH) return false;
    if (info->code[0] != OPCODE_ALOAD_0 || info->code[1] != OPCODE_GETFIELD) return false;
    /* A return may narrow, so the types must be the same. */
    const Symbol *descriptor = constant_member(info->file, read_u16_at(info->code + 2)).descriptor;
    return info->code[4] >= OPCODE_IRETURN && info->code[4] <= OPCODE_ARETURN &&
           type_of_descriptor(descriptor->text) == info->result;
}

bool method_is_empty(const Method *method) {
    return is_plain_instance_method(method) && method->info->code[0] == OPCODE_RETURN;
}

/* Whether an intrinsic may run without calling this helper. That is not checked again at each call,
 * so the helper remembers the intrinsic, to undo its replacement if the answer changes. */
static bool may_skip(Method *helper, Method *helped) {
    Executable *executable = executable_of(helper);
    list_remove(&executable->helped, helped);
    list_add(&executable->helped, helped);
    plan_method(helper);
    return executable->intrinsic_row && !executable->is_wanted;
}

static bool may_skip_helpers(const Intrinsic *row, Method *helped) {
    for (int i = 0; i < MOST_HELPERS && row->helpers[i]; i++) {
        Method *helper = intrinsic_helper(row->helpers[i]);
        if (!helper) helped->callable.executable->awaits_helper = true;
        if (!helper || !may_skip(helper, helped)) return false;
        if (!may_skip_helpers(helper->callable.executable->intrinsic_row, helped)) return false;
    }
    return true;
}

bool intrinsic_is_usable(Method *method) {
    Executable *executable = method->callable.executable;
    executable->awaits_helper = false;
    return executable->intrinsic && may_skip_helpers(executable->intrinsic_row, method);
}

void watch_replaceable_site(const Thread *thread, Executable *callee) {
    Site *site = world_allocate(sizeof *site);
    *site = (Site){thread->frame->method, translation_of(thread->frame), thread->frame->position};
    list_add(&callee->replaceable_sites, site);
}

void forget_replaceable_sites(Executable *callee) {
    List *sites = &callee->replaceable_sites;
    for (uint32_t i = 0; i < sites->count; i++) {
        Site *site = sites->items[i];
        translation_rewrite(site->translation, site->instruction, OP_UNLINKED);
        units_discard(site->method);
        world_free(site);
    }
    list_clear(sites);
}

static void undo_replacements(Method *method) {
    if (!method->callable.executable) return;
    forget_replaceable_sites(method->callable.executable);
    method->callable.entry = &unplanned_entry;
    units_suspend(method);
}

void reconsider_replacements(Method *method) {
    undo_replacements(method);
    const List *helped = &method->callable.executable->helped;
    for (uint32_t i = 0; i < helped->count; i++)
        undo_replacements(helped->items[i]);
}
