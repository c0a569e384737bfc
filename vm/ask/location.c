#include "location.h"

#include "sites.h"
#include "vitro/heap/heap.h"
#include "vitro/thread/thread.h"

#include <string.h>

Location location_of_slot(const Thread *thread, const Slot *slot) {
    int64_t offset = (const char *)slot - (const char *)thread->stack_base;
    return (Location){LOCATION_STACK, .owner = thread->number, .offset = offset};
}

Location location_of_field(const Object *holder, const Field *field) {
    return (Location){LOCATION_HEAP, field->type, object_number(holder), field->offset,
                      field->name};
}

size_t element_offset(const Object *array, int32_t index) {
    return offsetof(Array, elements) + (size_t)index * array->class->element_size;
}

Location location_of_element(const Object *array, int32_t index) {
    return (Location){LOCATION_HEAP, array->class->element_type, object_number(array),
                      (int64_t)element_offset(array, index), NULL};
}

Location position_of(const Thread *thread, const Frame *frame) {
    return (Location){LOCATION_POSITION, .owner = thread->number,
                      .offset = frame_depth(thread, frame)};
}

Object *field_holder(const Field *field, Object *instance) {
    return field->access & ACCESS_STATIC ? field->owner->mirror : instance;
}

Slot *operand_at(const Frame *frame, int depth) {
    return frame_operands(frame) + frame_kinds(frame, NULL).depth - 1 - depth;
}

bool location_is_within(Location location, Location start, int64_t size) {
    return location.kind == start.kind && location.owner == start.owner &&
           location.offset >= start.offset && location.offset - start.offset < size;
}
