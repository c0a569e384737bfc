/* Reading objects, and searching the heap. */
#include <stdlib.h>

#include "internal.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/inspection.h"
#include "vitro/runtime/module.h"

Object *debug_property(const char *name) {
    return jdk_system_property(name);
}

/* Only the boot loader may define these, and each extends Object itself. */
ObjectKind debug_object_kind(const Object *object) {
    const Class *class = object->class;
    if (class->component) return OBJECT_ARRAY;
    const Symbol *family = class->depth > 0 ? class->ancestors[1]->name : NULL;
    if (family == SYMBOL("java/lang/String")) return OBJECT_STRING;
    if (family == SYMBOL("java/lang/Thread")) return OBJECT_THREAD;
    if (family == SYMBOL("java/lang/ThreadGroup")) return OBJECT_THREAD_GROUP;
    if (family == SYMBOL("java/lang/ClassLoader")) return OBJECT_CLASS_LOADER;
    return class->is_mirror_class ? OBJECT_CLASS : OBJECT_PLAIN;
}

const ClassRecord *debug_object_class(const Object *object) {
    return object->class->record;
}

const ClassRecord *debug_reflected_class(const Object *class_object) {
    return mirror_class(class_object)->record;
}

Value debug_field_value(const Object *object, DebugField described) {
    Type type = type_of_descriptor(described.info->descriptor->text);
    const Field *field = field_by_number(described.number);
    if (!field) return (Value){type, NO_VALUE}; /* its class is not loaded yet */
    if (field->access & ACCESS_STATIC) object = field->owner->mirror;
    return (Value){type, object_read(object, field->offset, type)};
}

int32_t debug_array_length(const Object *array) {
    return ((const Array *)array)->length;
}

Type debug_array_element_type(const Object *array) {
    return array->class->element_type;
}

Value debug_array_element(const Object *array, int32_t index) {
    Type type = array->class->element_type;
    return (Value){type, object_read(array, element_offset(array, index), type)};
}

void debug_append_string(Buffer *text, const Object *string, bool as_modified_utf8) {
    (as_modified_utf8 ? string_append_modified_utf8 : string_append_utf8)(text, string);
}

/* ---- Searching ---- */

static void count_instance(Object *object, void *context) {
    Table *counts = context;
    uintptr_t count = (uintptr_t)table_get(counts, object->class->number) + 1;
    table_put(counts, object->class->number, (void *)count);
}

void debug_count_instances(Table *counts) {
    heap_walk_reachable(count_instance, counts);
}

typedef struct Search {
    const void *wanted;
    List *found;
} Search;

static int compare_ages(const void *left, const void *right) {
    uint64_t left_number = object_number(*(Object *const *)left);
    uint64_t right_number = object_number(*(Object *const *)right);
    return (left_number > right_number) - (left_number < right_number);
}

static void keep_oldest(List *found, uint32_t limit) {
    if (found->count > 1) qsort((void *)found->items, found->count, sizeof(void *), compare_ages);
    if (limit > 0 && found->count > limit) found->count = limit;
}

static void add_if_instance(Object *object, void *context) {
    Search *search = context;
    if (object->class->record == search->wanted) list_add(search->found, object);
}

void debug_instances(const ClassRecord *class, uint32_t limit, List *instances) {
    heap_walk_reachable(add_if_instance, &(Search){class, instances});
    keep_oldest(instances, limit);
}

static void add_referrer(Object *object, void *referrers) {
    list_add(referrers, object);
}

void debug_referrers(Object *object, uint32_t limit, List *referrers) {
    heap_walk_referrers(object, add_referrer, referrers);
    keep_oldest(referrers, limit);
}

/* ---- Modules ---- */

bool debug_is_module(const Object *object) {
    return object->class->name == SYMBOL("java/lang/Module");
}

static void add_unnamed_module(Object *object, void *modules) {
    bool is_loader = debug_object_kind(object) == OBJECT_CLASS_LOADER;
    Object *module = is_loader ? jdk_loader_unnamed_module(object) : NULL;
    /* The library's BootClassLoader only finds resources, and its module is never used. */
    if (module &&
        object->class->name != SYMBOL("jdk/internal/loader/ClassLoaders$BootClassLoader")) {
        list_add(modules, module);
    }
}

/* The VM learns of an unnamed module only when it defines a class there, so those are looked for
 * in the heap. */
void debug_all_modules(List *modules) {
    const List *all = modules_all();
    for (uint32_t i = 0; i < all->count; i++) {
        const Module *module = all->items[i];
        Object *object = module_object(module);
        if (object && (module->name || module->loader == loader_boot())) list_add(modules, object);
    }
    heap_walk_reachable(add_unnamed_module, modules);
}

Object *debug_module_name(const Object *module) {
    return jdk_module_name(module);
}

Object *debug_module_loader(const Object *module) {
    return jdk_module_loader(module);
}
