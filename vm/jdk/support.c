#include "support.h"

#include <string.h>

#include "vitro/corelib/strings.h"
#include "vitro/runtime/loader.h"

uint32_t jdk_field_offset(const char *class_name, const char *field_name) {
    Class *class = class_find_loaded(loader_boot(), symbol_of(class_name));
    if (!class) fatal("%s is not loaded, but its field %s is needed", class_name, field_name);
    Field *field = class_find_field(class, symbol_of(field_name), NULL);
    if (!field) fatal("this JDK's %s has no field %s", class_name, field_name);
    return field->offset;
}

Class *library_class(Thread *thread, const Symbol *name) {
    if (thread->exception) return NULL;
    Class *class = class_load(thread, loader_boot(), name);
    if (!class) return NULL;
    return class->state == CLASS_INITIALIZED || class_initialize(thread, class) ? class : NULL;
}

bool is_library_subtype(const Class *class, const Symbol *name) {
    const Class *target = class_find_loaded(loader_boot(), name);
    return target && class_is_subtype(class, target);
}

Object *library_object_new(Thread *thread, const Symbol *class_name) {
    Class *class = library_class(thread, class_name);
    return class ? heap_new_object(thread, class) : NULL;
}

Array *library_array_new(Thread *thread, const Symbol *component_name, int32_t length) {
    if (thread->exception) return NULL;
    Class *component = class_load(thread, loader_boot(), component_name);
    Class *class = component ? class_array_of(thread, component) : NULL;
    return class ? heap_new_array(thread, class, length) : NULL;
}

Array *primitive_array_new(Thread *thread, Type element_type, int32_t length) {
    if (thread->exception) return NULL;
    return heap_new_array(thread, class_of_primitive_array(element_type), length);
}

Array *byte_array_of(Thread *thread, Bytes bytes) {
    if (!bytes.data) return NULL;
    Array *array = primitive_array_new(thread, TYPE_BYTE, (int32_t)bytes.length);
    if (array) memcpy(array->elements, bytes.data, bytes.length);
    return array;
}

Array *string_array_of(Thread *thread, const List *texts) {
    Array *strings = NEW_ARRAY(thread, "java/lang/String", (int32_t)texts->count);
    HOLD(strings);
    for (uint32_t i = 0; i < texts->count && !thread->exception; i++) {
        SET_ELEMENT(strings, (int32_t)i, string_new(thread, texts->items[i]));
    }
    return thread->exception ? NULL : strings;
}

Object *optional_string(Thread *thread, const Symbol *symbol) {
    return symbol && !thread->exception ? string_intern_symbol(thread, symbol) : NULL;
}
