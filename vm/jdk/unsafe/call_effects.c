#include "vitro/jdk/unsafe_access.h"

#include <string.h>

#include "vitro/base/symbol.h"
#include "vitro/base/table.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/added_fields.h"
#include "vitro/heap/heap.h"

/* The slots of the arguments: this, the object, the offset as a long, and one or two values. */
enum { BASE = 1, OFFSET = 2, FIRST_VALUE = 4 };

#define PLACE_PARAMETERS "(Ljava/lang/Object;J"

static bool starts_with(const Symbol *symbol, const char *prefix) {
    return strncmp(symbol->text, prefix, strlen(prefix)) == 0;
}

Type unsafe_access_type(const Method *method) {
    if (method->info->code || method->owner->name != SYMBOL("jdk/internal/misc/Unsafe") ||
        method->owner->loader != loader_boot() ||
        !starts_with(method->descriptor, PLACE_PARAMETERS)) {
        return TYPE_VOID;
    }
    if (starts_with(method->name, "get")) return method->info->result;
    bool writes = starts_with(method->name, "put") || starts_with(method->name, "compareAnd");
    return writes ? type_of_descriptor(method->descriptor->text + strlen(PLACE_PARAMETERS))
                  : TYPE_VOID;
}

bool is_unsafe_write(const Method *method) {
    return unsafe_access_type(method) != TYPE_VOID && !starts_with(method->name, "get");
}

UnsafeAccess unsafe_access(const Frame *frame) {
    const Symbol *name = frame->method->name;
    const Slot *arguments = frame_locals(frame);
    const Slot *first = &arguments[FIRST_VALUE];
    UnsafeAccess access = {
        .base = arguments[BASE].as_object,
        .offset = arguments[OFFSET].as_long,
        .type = unsafe_access_type(frame->method),
        .reads = starts_with(name, "get") || starts_with(name, "compareAndExchange"),
        .is_conditional = starts_with(name, "compareAnd"),
        .value = starts_with(name, "put") ? first : NULL,
    };
    if (access.base && access.is_conditional &&
        memcmp(object_bytes_at(access.base, access.offset), first, type_size(access.type)) == 0) {
        access.value = first + type_slots(access.type);
    }
    return access;
}

/* The bytes that a call stores. */
typedef struct Store {
    Object *base;
    size_t offset;
    size_t size; /* 0 if it stores nothing */
    Slot value;
} Store;

static Store store_of(const Frame *frame) {
    UnsafeAccess access = unsafe_access(frame);
    if (!access.base || access.base->class->component || !access.value) return (Store){0};
    return (Store){access.base, (size_t)access.offset, type_size(access.type), *access.value};
}

/* Unsafe updates a byte or a short by exchanging the whole int around it. The neighbours in that
 * int keep their values, and do not count as written. */
static bool writes_field(Store store, const Field *field, Slot *new_value) {
    size_t size = type_size(field->type);
    size_t start = larger_size(store.offset, field->offset);
    size_t end = smaller_size(store.offset + store.size, field->offset + size);
    if (start >= end) return false;
    const char *old_bytes = object_bytes_at(store.base, field->offset);
    Slot bytes = NO_VALUE;
    memcpy(&bytes, old_bytes, size);
    memcpy((char *)&bytes + (start - field->offset),
           (const char *)&store.value + (start - store.offset), end - start);
    *new_value = object_read((const Object *)&bytes, 0, field->type);
    return size == store.size || memcmp(&bytes, old_bytes, size) != 0;
}

static void add_writes(Store store, const Class *class, bool of_statics, Buffer *writes) {
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        FieldWrite write = {.field = field, .object = of_statics ? NULL : store.base};
        bool is_static = field->access & ACCESS_STATIC;
        if (is_static == of_statics && writes_field(store, field, &write.value)) {
            buffer_append(writes, &write, sizeof write);
        }
    }
}

bool unsafe_write_at(const Frame *frame, size_t position, FieldWrite *write) {
    Store store = store_of(frame);
    if (store.size == 0) return false;
    Buffer writes = {.outside = true};
    for (const Class *class = store.base->class; class; class = class->super) {
        add_writes(store, class, false, &writes);
    }
    if (store.base->class->is_mirror_class) {
        add_writes(store, mirror_class(store.base), true, &writes);
    }
    bool exists = position < writes.length / sizeof *write;
    if (exists) *write = ((const FieldWrite *)writes.data)[position];
    buffer_clear(&writes);
    return exists;
}
