
#include <string.h>

#include "vitro/corelib/strings.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/loader.h"

Class *library_class(Thread *thread, const Symbol *name) {
    if (thread->exception) return NULL;
    Class *class = class_load(thread, loader_boot(), name);
    if (!class) return NULL;
    return class->state == CLASS_INITIALIZED || class_initialize(thread, class) ? class : NULL;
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

Array *string_array_of(Thread *thread, const List *texts) {
    Array *strings = NEW_ARRAY(thread, "java/lang/String", (int32_t)texts->count);
    HOLD(strings);
    for (uint32_t i = 0; i < texts->count && !thread->exception; i++) {
        SET_ELEMENT(strings, (int32_t)i, string_new(thread, texts->items[i]));
    }
    return thread->exception ? NULL : strings;
}

Object *mirror_of_descriptor(Thread *thread, Loader *loader, const char *descriptor) {
    const Class *class =
        thread->exception ? NULL : class_load_descriptor(thread, loader, descriptor);
    return class ? class->mirror : NULL;
}

Array *parameter_mirrors(Thread *thread, Loader *loader, const Symbol *descriptor) {
    int32_t count = 0;
    for (const char *at = descriptor->text + 1; *at != ')'; at = descriptor_skip(at))
        count++;
    Array *mirrors = NEW_ARRAY(thread, "java/lang/Class", count);
    HOLD(mirrors);
    const char *at = descriptor->text + 1;
    for (int32_t i = 0; i < count && !thread->exception; i++, at = descriptor_skip(at)) {
        SET_ELEMENT(mirrors, i, mirror_of_descriptor(thread, loader, at));
    }
    return thread->exception ? NULL : mirrors;
}
