#include "install.h"

#include "../loading.h"
#include "../pool.h"
#include "bodies.h"
#include "fields.h"
#include "retirement.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/call.h"

/* The Method that has so far stood for this one, even if an earlier version removed it. A static
 * method and an instance method are never the same one, since their callers pass other arguments.
 */
static Method *counterpart(Class *class, const MethodInfo *info) {
    Method *method = class_declared_method(class, info->name, info->descriptor);
    if (method && !((method->access ^ info->access) & ACCESS_STATIC)) return method;
    for (uint32_t i = 0; i < class->removed_methods.count; i++) {
        method = class->removed_methods.items[i];
        if (method->name != info->name || method->descriptor != info->descriptor) continue;
        if (method->access != info->access) continue;
        list_remove(&class->removed_methods, method);
        return method;
    }
    return NULL;
}

/* Whether the method's translations and running frames can go on as the new version's. */
static bool keeps_body(const Batch *batch, const Method *method, const MethodInfo *info) {
    const int translated = ACCESS_SYNCHRONIZED | ACCESS_NATIVE | ACCESS_ABSTRACT;
    return !((method->access ^ info->access) & translated) &&
           bodies_are_equivalent(method->info, info) && !code_names_retiring_class(batch, info);
}

static void retire_body(Method *method) {
    const Method *obsolete = method_retire_body(method);
    if (obsolete) fields_note_old_code(obsolete->info);
}

static Method *install_method(const Batch *batch, Class *class, const MethodInfo *info) {
    Method *method = counterpart(class, info);
    if (!method) {
        method = world_allocate(sizeof(Method));
        method_fill(method, class, info);
        method_register(method);
        AddedStatics *statics = &class->versions->added_statics;
        if (statics->fields.count > 0) list_add(&statics->methods, method);
    } else if (keeps_body(batch, method, info)) {
        pool_inherit_links(class->pool, info, method);
        method->info = info;
        method->pool = class->pool;
        method->access = info->access;
    } else {
        retire_body(method);
        method_fill(method, class, info);
        fields_note_new_body(method);
    }
    method->is_removed = false;
    return method;
}

static void remove_method(Method *method) {
    retire_body(method);
    method_prepare_calls(method);
    list_add(&method->owner->removed_methods, method);
    if (method->access & ACCESS_PRIVATE) fields_note_old_code(method->info);
}

static bool install_methods(const Batch *batch, Class *class) {
    const ClassFile *file = class->file;
    /* Each is taken for removed until the new file claims it. */
    for (int i = 0; i < class->method_count; i++)
        class->methods[i]->is_removed = true;
    Method **methods = world_allocate((file->method_count + 1U) * sizeof(Method *));
    for (int i = 0; i < file->method_count; i++)
        methods[i] = install_method(batch, class, &file->methods[i]);
    bool has_other_methods = file->method_count != class->method_count;
    for (int i = 0; i < class->method_count; i++) {
        if (!class->methods[i]->is_removed) continue;
        remove_method(class->methods[i]);
        has_other_methods = true;
    }
    /* The old array stays, as a thread may have been switched out while it read it. */
    class->methods = methods;
    class->method_count = file->method_count;
    return has_other_methods;
}

bool candidate_install(const Batch *batch, Candidate *candidate) {
    Class *class = candidate->class;
    class_begin_version(class, candidate->file);
    class->access = class->file->access;
    if (candidate->interfaces) {
        class->interfaces = candidate->interfaces;
        class->interface_count = class->file->interface_count;
    }
    fields_install(class);
    bool has_other_methods = install_methods(batch, class);
    class_forget_member_indexes(class);
    if (journal_is_first_pass()) class_record_version(class);
    if (!(batch->flags & REDEFINE_SAME_SHAPE)) jdk_note_new_shape(class);
    if (candidate->is_bystander) return has_other_methods;
    class->versions->outer_file = NULL;
    buffer_clear(&class->retransformable);
    class->retransformable = candidate->retransformable;
    candidate->retransformable = (Buffer){0};
    return has_other_methods;
}

/* A class's set of interfaces is made from those of its supertypes, so they come first. */
static void regather_interfaces(Class *class, Table *stale) {
    if (!table_remove(stale, key_of(class))) return;
    regather_interfaces(class->super, stale);
    for (int i = 0; i < class->interface_count; i++)
        regather_interfaces(class->interfaces[i], stale);
    class_gather_interfaces(class);
}

void install_interfaces(const Batch *batch) {
    Table stale = {0};
    const Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        for (Class *class = NULL; candidate->interfaces && (class = class_next(class));) {
            if (class_is_subtype(class, candidate->class)) table_put(&stale, key_of(class), class);
        }
    }
    for (Class *class = NULL; stale.count > 0 && (class = class_next(class));)
        regather_interfaces(class, &stale);
    table_clear(&stale);
}
