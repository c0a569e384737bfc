#include "retirement.h"

#include <ctype.h>

#include "../loading.h"
#include "../pool.h"
#include "fields.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/observer.h"

/* ---- Who names whom ---- */

bool has_numbered_name(const Class *class) {
    for (const char *at = class->name->text; (at = strchr(at, '$')); at++) {
        if (isdigit((unsigned char)at[1])) return class->file && !class->is_hidden;
    }
    return false;
}

/* Whether the two are nested in the same top-level class, to judge by their names. */
static bool share_source(const Class *first, const Class *second) {
    size_t length = strcspn(first->name->text, "$");
    return first->loader == second->loader && first->file && second->file &&
           strcspn(second->name->text, "$") == length &&
           strncmp(first->name->text, second->name->text, length) == 0;
}

static bool text_names(const Symbol *text, const Symbol *name) {
    for (const char *at = text->text; (at = strstr(at, name->text)); at++) {
        if (at > text->text && at[-1] == 'L' && at[name->length] == ';') return true;
    }
    return text == name;
}

static bool file_names(const ClassFile *file, const Symbol *name) {
    for (int index = 1; index < file->constant_count; index++) {
        if (constant_tag(file, index) != CONSTANT_UTF8) continue;
        if (text_names(constant_symbol(file, index), name)) return true;
    }
    return false;
}

bool text_names_retiring_class(const Batch *batch, const Symbol *text) {
    for (uint32_t i = 0; i < batch->retiring.count; i++) {
        if (text_names(text, ((const Class *)batch->retiring.items[i])->name)) return true;
    }
    return false;
}

static bool constant_names_retiring_class(const Batch *batch, const ClassFile *file, int index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_CLASS: return text_names_retiring_class(batch, constant_symbol(file, index));
    case CONSTANT_FIELD ... CONSTANT_INTERFACE_METHOD:
    case CONSTANT_INVOKE_DYNAMIC: {
        MemberReference member = constant_member(file, index);
        return text_names_retiring_class(batch, member.descriptor) ||
               constant_names_retiring_class(batch, file, member.class_index);
    }
    default: return false;
    }
}

bool code_names_retiring_class(const Batch *batch, const MethodInfo *code) {
    for (int at = 0; batch->retiring.count > 0 && at < (int)code->code_length;) {
        Bytecode bytecode = bytecode_decode(code, at);
        if (opcode_names_constant(bytecode.opcode) &&
            constant_names_retiring_class(batch, code->file, bytecode.operand)) {
            return true;
        }
        at += bytecode.length;
    }
    return false;
}

/* ---- Preparing ---- */

static void add_bystander(Batch *batch, Class *class, const Class *retiring) {
    /* A synthetic class holds switch tables, and has no objects. */
    bool retires = has_numbered_name(class) && !(retiring->access & ACCESS_SYNTHETIC);
    /* A class that is not linked has resolved nothing yet. */
    bool has_run = class->state != CLASS_LOADED && class->state != CLASS_ERRONEOUS;
    Candidate *candidate = batch_find(batch, class);
    if (!candidate && (retires || has_run)) {
        candidate = batch_add(batch, class, class->file->bytes);
        candidate->file = class->file;
        candidate->is_bystander = true;
    }
    if (retires) batch_retire(batch, candidate);
}

void retirement_add_bystanders(Batch *batch) {
    for (uint32_t i = 0; i < batch->retiring.count; i++) {
        const Class *retiring = batch->retiring.items[i];
        for (Class *class = NULL; (class = class_next(class));) {
            if (!share_source(class, retiring) || class->is_hidden) continue;
            if (class_is_retired(class) || !file_names(class->file, retiring->name)) continue;
            add_bystander(batch, class, retiring);
        }
    }
}

Refusal retirement_derive_successor(Batch *batch, Candidate *candidate) {
    const Class *class = candidate->class;
    const ClassFile *file = candidate->file;
    if (!candidate->retires || candidate->is_bystander) return REFUSAL_NONE;
    if (file->super_name && text_names_retiring_class(batch, file->super_name)) {
        return batch_refuse(batch, class, REFUSAL_HIERARCHY, "its superclass %s was renumbered",
                            describe_name(file->super_name));
    }
    candidate->successor = class_derive_successor(batch->thread, class, file);
    if (!candidate->successor) return batch_refuse_for_exception(batch, class, REFUSAL_HIERARCHY);
    /* If the swap is refused, it never gets the name. */
    class_versions(candidate->successor)->is_retired = true;
    return REFUSAL_NONE;
}

Refusal retirement_settle_nest(Batch *batch, Candidate *candidate) {
    const Class *host = candidate->class;
    Bytes members = class_attribute(host, "NestMembers");
    for (size_t at = sizeof(uint16_t); at < members.length; at += sizeof(uint16_t)) {
        const Symbol *name = constant_symbol(host->file, read_u16_at(members.data + at));
        Class *member = class_find_loaded(host->loader, name);
        if (member && !class_nest_host(batch->thread, member)) {
            return batch_refuse_for_exception(batch, host, REFUSAL_BROKEN_CLASS);
        }
    }
    return REFUSAL_NONE;
}

/* ---- Handing over ---- */

static void bind_name(ConstantPool *pool, Class *retired) {
    const ClassFile *file = pool->file;
    for (int index = 1; index < file->constant_count; index++) {
        if (constant_tag(file, index) != CONSTANT_CLASS || pool_entry(pool, index)) continue;
        if (constant_symbol(file, index) == retired->name) pool_set_entry(pool, index, retired);
    }
}

/* Whether the class's present code was compiled against the classes that retire. */
static bool stays_old(const Batch *batch, const Class *class) {
    const Candidate *candidate = batch_find(batch, class);
    if (candidate) return candidate->retires || !candidate->file;
    return class->is_hidden || (class_is_retired(class) && class->state != CLASS_LOADED);
}

static void bind_old_code(const Batch *batch, Class *retired) {
    for (Class *class = NULL; (class = class_next(class));) {
        if (!share_source(class, retired)) continue;
        if (stays_old(batch, class)) bind_name(class->pool, retired);
        TableEntry *entry = NULL;
        while (class->versions && (entry = table_next(&class->versions->pools, entry)))
            bind_name(entry->value, retired);
    }
}

static void retire(const Batch *batch, Class *class) {
    bind_old_code(batch, class);
    class_versions(class)->is_retired = true;
    table_remove(&class->loader->classes, key_of(class->name));
    for (int i = 0; class->state != CLASS_LOADED && i < class->method_count; i++)
        fields_note_old_code(class->methods[i]->info);
    /* The second report has debuggers drop the breakpoints, and hear of the first at once, while
     * the class still has the name that they know. */
    NOTIFY(class_unloaded, class);
    NOTIFY(class_redefined, batch->thread, class);
    WORLD_SCOPED char *name = world_format("%s$old%u", class->name->text, class->number);
    class_rename_record(class, symbol_of(name));
}

static void install_successor(Candidate *candidate) {
    Class *successor = candidate->successor;
    successor->versions->is_retired = false;
    successor->retransformable = candidate->retransformable;
    candidate->retransformable = (Buffer){0};
    table_put(&successor->loader->classes, key_of(successor->name), successor);
    class_log_loading(successor, "__VM_RedefineClasses__");
}

void retirement_hand_over_names(const Batch *batch) {
    for (uint32_t i = 0; i < batch->retiring.count; i++) {
        Class *class = batch->retiring.items[i];
        retire(batch, class);
        Candidate *candidate = batch_find(batch, class);
        if (candidate->successor) install_successor(candidate);
    }
}
