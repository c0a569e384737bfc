/* Reads, writes and walks objects. */
#include "annexes.h"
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
    const void *place = object_bytes_at(object, (int64_t)offset);
    switch (type) {
    case TYPE_BOOLEAN: return int_value(*(const uint8_t *)place);
    case TYPE_BYTE: return int_value(*(const int8_t *)place);
    case TYPE_CHAR: return int_value(*(const uint16_t *)place);
    case TYPE_SHORT: return int_value(*(const int16_t *)place);
    case TYPE_INT:
    case TYPE_FLOAT: return int_value(*(const int32_t *)place);
    default: return *(const Slot *)place;
    }
}

void object_write(Object *object, size_t offset, Type type, Slot value) {
    void *place = object_place_at(object, (int64_t)offset);
    if (type == TYPE_OBJECT && !is_added_offset(object, (int64_t)offset)) {
        heap_store(place, value.as_object);
        return;
    }
    switch (type) {
    case TYPE_BOOLEAN: *(uint8_t *)place = value.as_int & 1; break;
    case TYPE_BYTE: *(int8_t *)place = (int8_t)value.as_int; break;
    case TYPE_CHAR:
    case TYPE_SHORT: *(int16_t *)place = (int16_t)value.as_int; break;
    case TYPE_INT:
    case TYPE_FLOAT: *(int32_t *)place = value.as_int; break;
    default: *(Slot *)place = value; break;
    }
}

void object_visit_references(Object *object, ReferenceVisitor visit, void *context) {
    visit_references(object, visit, context);
    visit_added_references(object, visit, context);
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
