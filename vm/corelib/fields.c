#include "vitro/corelib/fields.h"
#include "vitro/thread/thread.h"

bool is_library_subtype(const Class *class, const Symbol *name) {
    const Class *target = class_find_loaded(loader_boot(), name);
    return target && class_is_subtype(class, target);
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
