/* Reads, writes and walks objects. */
#include "spaces.h"

#include <string.h>

size_t heap_object_size(const Object *object) {
    return object_size(object);
}

void heap_mark_stored(Object **first, size_t count) {
    if (count == 0 || is_young((Object *)first)) return;
    uint8_t *card = card_of(first);
    memset(card, CARD_DIRTY, (size_t)(card_of(first + count - 1) - card) + 1);
}

Slot object_read(const Object *object, size_t offset, Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return int_value(OBJECT_FIELD(uint8_t, object, offset));
    case TYPE_BYTE: return int_value(OBJECT_FIELD(int8_t, object, offset));
    case TYPE_CHAR: return int_value(OBJECT_FIELD(uint16_t, object, offset));
    case TYPE_SHORT: return int_value(OBJECT_FIELD(int16_t, object, offset));
    case TYPE_INT:
    case TYPE_FLOAT: return int_value(OBJECT_FIELD(int32_t, object, offset));
    default: return OBJECT_FIELD(Slot, object, offset);
    }
}

void object_write(Object *object, size_t offset, Type type, Slot value) {
    switch (type) {
    case TYPE_BOOLEAN: OBJECT_FIELD(uint8_t, object, offset) = value.as_int & 1; break;
    case TYPE_BYTE: OBJECT_FIELD(int8_t, object, offset) = (int8_t)value.as_int; break;
    case TYPE_CHAR:
    case TYPE_SHORT: OBJECT_FIELD(int16_t, object, offset) = (int16_t)value.as_int; break;
    case TYPE_INT:
    case TYPE_FLOAT: OBJECT_FIELD(int32_t, object, offset) = value.as_int; break;
    case TYPE_OBJECT: object_set_reference(object, offset, value.as_object); break;
    default: OBJECT_FIELD(Slot, object, offset) = value; break;
    }
}

void object_visit_references(Object *object, ReferenceVisitor visit, void *context) {
    visit_references(object, visit, context);
}

static bool region_contains(Region region, const void *address) {
    return (uintptr_t)address - (uintptr_t)region.start < region_size(region);
}

bool heap_contains(const void *address) {
    return region_contains(heap->old, address) || region_contains(heap->survivors, address) ||
           region_contains(eden_region(), address);
}

void heap_walk(void (*visit)(Object *object, void *context), void *context) {
    Region regions[] = {heap->old, heap->survivors, eden_region()};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        for (char *at = regions[i].start; at < regions[i].top; at += object_size((Object *)at)) {
            visit((Object *)at, context);
        }
    }
}
