#include "install.h"

#include "../loading.h"
#include "bodies.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/call.h"

/* The Method that has so far stood for this one, even if an earlier version removed it. */
static Method *counterpart(Class *class, const MethodInfo *info) {
    Method *method = class_declared_method(class, info->name, info->descriptor);
    if (method) return method;
    for (uint32_t i = 0; i < class->removed_methods.count; i++) {
        method = class->removed_methods.items[i];
        if (method->name != info->name || method->descriptor != info->descriptor) continue;
        if (method->access != info->access) continue;
        list_remove(&class->removed_methods, method);
        return method;
    }
    return NULL;
}

static Method *install_method(Class *class, const MethodInfo *info) {
    Method *method = counterpart(class, info);
    if (!method) {
        method = world_allocate(sizeof(Method));
        method_fill(method, class, info);
        method_register(method);
    } else if (method->access == info->access && bodies_are_equivalent(method->info, info)) {
        method->info = info;
        method->pool = class->pool;
    } else {
        method_retire_body(method);
        method_fill(method, class, info);
    }
    method->is_removed = false;
    return method;
}

static void remove_method(Method *method) {
    method_retire_body(method);
    method_prepare_calls(method);
    list_add(&method->owner->removed_methods, method);
}

bool class_install_file(Class *class, const ClassFile *file) {
    class_begin_version(class, file);
    for (int i = 0; i < class->field_count; i++)
        class->fields[i].info = &file->fields[i];
    /* Each is taken for removed until the new file claims it. */
    for (int i = 0; i < class->method_count; i++)
        class->methods[i]->is_removed = true;
    Method **methods = world_allocate((file->method_count + 1U) * sizeof(Method *));
    for (int i = 0; i < file->method_count; i++)
        methods[i] = install_method(class, &file->methods[i]);
    bool has_other_methods = file->method_count != class->method_count;
    for (int i = 0; i < class->method_count; i++) {
        if (!class->methods[i]->is_removed) continue;
        remove_method(class->methods[i]);
        has_other_methods = true;
    }
    /* The old array stays, as a thread may have been switched out while it read it. */
    class->methods = methods;
    class->method_count = file->method_count;
    class_forget_member_indexes(class);
    if (journal_is_first_pass()) class_record_methods(class);
    return has_other_methods;
}
