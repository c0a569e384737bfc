/* The sandbox's objects, its writes to the heap, and the native methods that it knows. */
#include "sandbox.h"

#include "../sites.h"
#include "vitro/base/utf8.h"
#include "vitro/base/world.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/jdk/unsafe_access.h"

#include <stdlib.h>
#include <string.h>

#define STRING "java/lang/String"

enum { LARGEST_OBJECT = 1024 * 1024, MOST_MEMORY = 64 * LARGEST_OBJECT, LAST_LATIN1 = 0xff };

typedef struct Write {
    void *place;
    size_t size;
    uint64_t old_bits;
} Write;

static Buffer writes = {.outside = true};
static List blocks = {.outside = true};
static size_t memory; /* allocated since the outermost beginning */

Sandbox sandbox_begin(void) {
    if (blocks.count == 0) memory = 0;
    return (Sandbox){writes.length / sizeof(Write), blocks.count};
}

void sandbox_end(Sandbox sandbox) {
    while (writes.length > sandbox.write_count * sizeof(Write)) {
        writes.length -= sizeof(Write);
        const Write *write = (const Write *)(writes.data + writes.length);
        memcpy(write->place, &write->old_bits, write->size);
    }
    while (blocks.count > sandbox.block_count)
        free(blocks.items[--blocks.count]);
}

/* ---- Objects ---- */

void *sandbox_allocate(size_t size) {
    void *block = calloc(1, size);
    if (!block) fatal("no memory is left for the answer");
    list_add(&blocks, block);
    memory += size;
    return block;
}

static Object *allocate_object(const Class *class, size_t size) {
    if (size > LARGEST_OBJECT || memory > MOST_MEMORY) return NULL;
    Object *object = sandbox_allocate(size);
    *object =
        (Object){(Class *)class, (FIRST_SCRATCH_OBJECT + blocks.count) << HEADER_NUMBER_SHIFT};
    return object;
}

Object *sandbox_new_object(const Class *class) {
    return allocate_object(class, class->instance_size);
}

Object *sandbox_new_array(const Class *array_class, int32_t length) {
    if (!array_class || length < 0) return NULL;
    Object *array =
        allocate_object(array_class, sizeof(Array) + (size_t)length * array_class->element_size);
    if (array) ((Array *)array)->length = length;
    return array;
}

Object *sandbox_new_string(Bytes text) {
    uint16_t *units = sandbox_allocate((text.length + 1) * sizeof *units);
    int32_t length = 0;
    bool is_utf16 = false;
    while (text.length > 0) {
        uint32_t character = utf8_take(&text);
        is_utf16 |= character > LAST_LATIN1;
        length += character_split(character, units + length);
    }
    Object *bytes = sandbox_new_array(class_of_primitive_array(TYPE_BYTE), length << is_utf16);
    Object *string = sandbox_new_object(class_find_loaded(loader_boot(), SYMBOL(STRING)));
    if (!bytes || !string) return NULL;
    if (is_utf16) memcpy(ARRAY_ELEMENTS(uint8_t, bytes), units, length * sizeof *units);
    for (int32_t i = 0; i < length && !is_utf16; i++)
        ARRAY_ELEMENTS(uint8_t, bytes)[i] = (uint8_t)units[i];
    NAMED_FIELD(Object *, string, STRING, "value") = bytes;
    NAMED_FIELD(int8_t, string, STRING, "coder") = is_utf16;
    return string;
}

/* ---- Reads and writes ---- */

static Cell read_at(const Object *object, Location location) {
    return (Cell){object_read(object, (size_t)location.offset, location.type),
                  object_is_scratch(object) ? (Location){0} : location};
}

Cell sandbox_read_field(const Object *holder, const Field *field) {
    return read_at(holder, location_of_field(holder, field));
}

Cell sandbox_read_element(const Object *array, int32_t index) {
    return read_at(array, location_of_element(array, index));
}

/* The write is undone before any collection, so it marks no card. */
void sandbox_write(Object *object, size_t offset, Type type, Slot value) {
    Write write = {(char *)object + offset, type_size(type), 0};
    memcpy(&write.old_bits, write.place, write.size);
    buffer_append(&writes, &write, sizeof write);
    if (type == TYPE_OBJECT) {
        *(Object **)write.place = value.as_object;
    } else {
        object_write(object, offset, type, value);
    }
}

/* ---- Native methods ---- */

static bool has_range(const Object *array, int32_t start, int32_t length) {
    return array && array->class->component && start >= 0 && length >= 0 &&
           length <= ((const Array *)array)->length - start;
}

/* Only the sandbox's own arrays are written in bulk, since that cannot be undone. */
static bool copy_array(const Cell *arguments) {
    const Object *source = arguments[0].slot.as_object;
    Object *target = arguments[2].slot.as_object;
    int32_t from = arguments[1].slot.as_int;
    int32_t to = arguments[3].slot.as_int;
    int32_t length = arguments[4].slot.as_int;
    if (!has_range(source, from, length) || !has_range(target, to, length) ||
        !object_is_scratch(target) || !class_is_subtype(source->class, target->class)) {
        return false;
    }
    memmove((char *)target + element_offset(target, to),
            (const char *)source + element_offset(source, from),
            (size_t)length * target->class->element_size);
    return true;
}

static bool access_through_unsafe(const Method *method, const Cell *arguments, Cell *result) {
    enum { BASE = 1, OFFSET = 2, VALUE = 4 };
    Object *base = arguments[BASE].slot.as_object;
    int64_t offset = arguments[OFFSET].slot.as_long;
    Type type = unsafe_access_type(method);
    if (!base || offset < 0 || (size_t)offset + type_size(type) > heap_object_size(base))
        return false;
    if (!is_unsafe_write(method)) {
        const Field *field = object_field_at(base, offset);
        *result = read_at(base, (Location){LOCATION_HEAP, type, object_number(base), offset,
                                           field ? field->name : NULL});
    } else if (method->info->result == TYPE_VOID) {
        sandbox_write(base, (size_t)offset, type, arguments[VALUE].slot);
    } else {
        return false;
    }
    return true;
}

static bool call_on_object(const Symbol *name, const Object *object, Slot *result) {
    if (name == SYMBOL("getClass")) {
        *result = object_value(object->class->mirror);
    } else if (name == SYMBOL("hashCode") || name == SYMBOL("identityHashCode")) {
        *result = int_value(object ? object_identity_hash(object) : 0);
    } else if (name == SYMBOL("clone") && object->class->component) {
        Object *copy = sandbox_new_array(object->class, ((const Array *)object)->length);
        if (copy)
            memcpy(copy + 1, object + 1,
                   element_offset(copy, ((Array *)copy)->length) - sizeof *copy);
        *result = object_value(copy);
        return copy != NULL;
    } else {
        return false;
    }
    return true;
}

bool sandbox_call_native(const Method *method, const Cell *arguments, Cell *result) {
    *result = (Cell){0};
    if (unsafe_access_type(method) != TYPE_VOID) {
        return access_through_unsafe(method, arguments, result);
    }
    /* Their native methods only give a value's bits another type. */
    if (is_in_class(method, SYMBOL("java/lang/Double")) ||
        is_in_class(method, SYMBOL("java/lang/Float"))) {
        result->slot = arguments[0].slot;
        return true;
    }
    bool is_in_system = is_in_class(method, SYMBOL("java/lang/System"));
    if (is_in_system && method->name == SYMBOL("arraycopy")) return copy_array(arguments);
    if (method->info->argument_slots != 1 || (!is_in_system && method->owner->super)) return false;
    return call_on_object(method->name, arguments[0].slot.as_object, &result->slot);
}
