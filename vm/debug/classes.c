/* Classes, methods and fields, as a debugger sees them. */
#include <string.h>

#include "reverse_search.h"
#include "vitro/base/release.h"
#include "vitro/class/inner_classes.h"
#include "vitro/class/loader_table.h"
#include "vitro/corelib/mirror.h"
#include "vitro/jdk/inspection.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"

/* NULL if the class is not loaded at this moment. */
static Class *loaded(const ClassRecord *class) {
    return class_by_number(class->number);
}

const ClassRecord *debug_class(uint64_t number) {
    if (number > UINT32_MAX) return NULL;
    /* Debuggers go on asking about the classes of other moments. */
    if (history_is_kept()) return class_record_by_number((uint32_t)number);
    const Class *class = class_by_number((uint32_t)number);
    return class ? class->record : NULL;
}

bool class_is_listed(const Class *class) {
    return class->component || (class->file && class->state != CLASS_LOADED);
}

const ClassRecord *debug_next_class(const ClassRecord *previous) {
    if (history_is_read_only()) return reverse_search_next_class(previous);
    Class *class = class_next(previous ? loaded(previous) : NULL);
    while (class && !class_is_listed(class))
        class = class_next(class);
    return class ? class->record : NULL;
}

/* HotSpot's agent has the application loader find these, so debuggers take them for granted: JDI
 * passes a value only to a parameter or a field whose type is visible. */
static bool is_taken_for_granted(const Class *class) {
    static const char *const NAMES[] = {
        "java/lang/Class",       "java/lang/ClassLoader", "java/lang/Object",
        "java/lang/String",      "java/lang/System",      "java/lang/Thread",
        "java/lang/ThreadGroup", "java/util/Properties",
    };
    const Symbol *name = class_element(class)->name;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(name->text, NAMES[i]) == 0) return true;
    }
    return false;
}

void debug_visible_classes(Object *loader_object, List *classes) {
    const Loader *loader = loader_of(loader_object);
    bool is_application = loader_object && jdk_loader_kind(loader_object) == LOADER_APPLICATION;
    for (Class *class = NULL; (class = class_next(class));) {
        if (class->type != TYPE_OBJECT) continue;
        bool is_visible = class_find_loaded(loader, class->name) == class ||
                          (is_application && is_taken_for_granted(class));
        if (is_visible) list_add(classes, (void *)class->record);
    }
}

int debug_class_status(const ClassRecord *record) {
    const int linked = STATUS_VERIFIED | STATUS_PREPARED;
    const Class *class = loaded(record);
    if (!record->file) return 0;
    switch (class ? class->state : CLASS_LINKED) {
    case CLASS_LOADED: return 0;
    case CLASS_INITIALIZED: return linked | STATUS_INITIALIZED;
    case CLASS_ERRONEOUS: return linked | STATUS_ERROR;
    default: return linked;
    }
}

int debug_class_modifiers(const ClassRecord *record) {
    const Class *class = loaded(record);
    int access = record->file ? record->file->access : 0;
    /* HotSpot 25 adds ACC_SUPER whether or not the class file has it. */
    bool is_primitive = !record->file && !record->component;
    int super_flag = jdk_is(JDK_25) && !is_primitive ? ACCESS_SUPER : access & ACCESS_SUPER;
    return (class ? class_modifiers(class) : access) | super_flag;
}

bool debug_is_subtype(const ClassRecord *class, const ClassRecord *target) {
    if (class == target) return true;
    return loaded(class) && loaded(target) && class_is_subtype(loaded(class), loaded(target));
}

static bool is_named(const Class *class, const char *name, size_t length) {
    return class->name->length == length && memcmp(class->name->text, name, length) == 0;
}

bool has_supertype_named(const Class *class, const char *name, size_t length) {
    for (uint32_t i = 0; i <= class->depth; i++) {
        if (is_named(class->ancestors[i], name, length)) return true;
    }
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        if (is_named(class->all_interfaces.members[i], name, length)) return true;
    }
    return false;
}

static bool has_hidden_element(const ClassRecord *class) {
    while (class->component)
        class = class->component;
    return class->is_hidden;
}

const char *debug_class_name(const ClassRecord *class) {
    /* Each request's pattern asks again. */
    static Table names = {.outside = true};
    const char *name = table_get(&names, class->number);
    if (name) return name;
    name = loaded(class) ? class_external_name(loaded(class)) : describe_name(class->name);
    table_put(&names, class->number, (void *)name);
    return name;
}

void debug_append_signature(Buffer *text, const ClassRecord *class) {
    size_t start = text->length;
    if (class->component) {
        buffer_append(text, class->name->text, class->name->length);
    } else if (class->file) {
        buffer_format(text, "L%s;", class->name->text);
    } else {
        buffer_format(text, "%c", loaded(class)->type);
    }
    if (has_hidden_element(class)) *strrchr(text->data + start, '+') = '.';
}

Object *debug_class_loader(const ClassRecord *record) {
    const Class *class = loaded(record);
    return class ? loader_object(class->loader) : debug_find_object(record->loader_object);
}

Object *debug_class_module(const ClassRecord *record) {
    const Class *class = loaded(record);
    if (!class) return NULL;
    return module_object(class->package ? class_module(class) : module_java_base());
}

Object *debug_class_object(const ClassRecord *record) {
    const Class *class = loaded(record);
    return class ? class->mirror : NULL;
}

/* ---- Members ---- */

DebugMethod debug_method_of(const Method *method) {
    bool is_unlisted = method->is_obsolete || method->is_removed || method_is_superseded(method);
    uint32_t number = is_unlisted ? 0 : method->number;
    return (DebugMethod){method->owner->record, method->info, number};
}

DebugField debug_field_of(const Field *field) {
    return (DebugField){field->owner->record, field->info, field->number};
}

static int position_of(const uint32_t *numbers, int count, uint64_t number) {
    for (int i = 0; i < count; i++) {
        if (numbers[i] == number) return i;
    }
    return -1;
}

DebugMethod recorded_method(const ClassRecord *class, uint64_t number) {
    if (!class->file) return (DebugMethod){0};
    int position = position_of(class->method_numbers, class->file->method_count, number);
    if (position < 0) return (DebugMethod){0};
    return (DebugMethod){class, &class->file->methods[position], (uint32_t)number};
}

DebugMethod debug_method(const ClassRecord *class, uint64_t number) {
    if (!class || number > UINT32_MAX) return (DebugMethod){0};
    const Method *method = method_by_number((uint32_t)number);
    /* In the past, the class may not be loaded yet, or not in its latest version. */
    if (!method || !debug_is_subtype(class, method->owner->record)) {
        return recorded_method(class, number);
    }
    return history_is_past() ? recorded_method(method->owner->record, number)
                             : debug_method_of(method);
}

DebugField debug_field(const ClassRecord *class, uint64_t number) {
    if (!class || number > UINT32_MAX) return (DebugField){0};
    const Field *field = field_by_number((uint32_t)number);
    if (field && debug_is_subtype(class, field->owner->record)) return debug_field_of(field);
    if (!class->file) return (DebugField){0};
    int position = position_of(class->field_numbers, class->file->field_count, number);
    if (position < 0) return (DebugField){0};
    return (DebugField){class, &class->file->fields[position], (uint32_t)number};
}
