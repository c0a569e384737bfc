/* Allocation and type checks. `class` is the class to make, or to check against. */
#ifndef VITRO_EXEC_HANDLERS_OBJECTS_H
#define VITRO_EXEC_HANDLERS_OBJECTS_H

#include "../method_cache.h"
#include "machine.h"
#include "vitro/heap/heap.h"

/* Bumps the allocator's pointer. Returns NULL if too little room is left for the fast path. */
INLINE Object *allocate(Class *class, size_t size) {
    Allocator *from = allocator;
    Object *object = (Object *)from->top;
    if (UNLIKELY(from->top + size > from->limit)) return NULL;
    from->top += size;
    object->class = class;
    object->header = from->next_header;
    from->next_header += UINT64_C(1) << HEADER_NUMBER_SHIFT;
    return object;
}

/* `right` is the instance's size. */
OPERATION(NEW) {
    Object *object = allocate(vm.instruction->class, (uint32_t)vm.instruction->right);
    if (UNLIKELY(!object)) return leave_for(vm, slow_new);
    return produce(vm, object_value(object));
}

/* `left` is the length, and `right` an element's size. A negative length gives a huge size, and so
 * takes the slow path. */
OPERATION(NEW_ARRAY) {
    int32_t length = left(vm)->as_int;
    size_t elements_size = (size_t)(uint32_t)length * (uint32_t)vm.instruction->right;
    size_t size = (sizeof(Array) + elements_size + sizeof(Slot) - 1) & ~(sizeof(Slot) - 1);
    Array *array = (Array *)allocate(vm.instruction->class, size);
    if (UNLIKELY(!array)) return leave_for(vm, slow_new_array);
    array->length = length;
    return produce(vm, object_value(array));
}

/* `left` is the first of `right` lengths. */
OPERATION(NEW_NESTED_ARRAYS) {
    return leave_for(vm, slow_new_nested_arrays);
}

/* Ends Object's constructor. */
OPERATION(REGISTER_FINALIZER) {
    if (left(vm)->as_object->class->has_finalizer) return leave_for(vm, slow_register_finalizer);
    return proceed(vm);
}

/* Returns the cached result of a subtype check, or NULL. */
INLINE const CacheEntry *subtype_entry(const Class *class, const Class *target) {
    uint64_t key = cache_key(class, short_address(target));
    const CacheEntry *cached = method_cache_row(key);
    return cached->key == key ? cached : NULL;
}

INLINE bool is_known_subtype(const Class *class, const Class *target) {
    const CacheEntry *cached = subtype_entry(class, target);
    return cached && cached->is_subtype;
}

/* A check of null does not resolve the class. */
OPERATION(CAST_UNLINKED) {
    return left(vm)->as_object ? leave_for(vm, slow_link) : proceed(vm);
}

OPERATION(INSTANCE_OF_UNLINKED) {
    return left(vm)->as_object ? leave_for(vm, slow_link) : produce(vm, int_value(false));
}

OPERATION(CAST_TO_CLASS) {
    const Object *object = left(vm)->as_object;
    const Class *wanted = vm.instruction->class;
    if (!object || LIKELY(object->class == wanted)) return proceed(vm);
    if (UNLIKELY(!class_extends(object->class, wanted))) return leave_for(vm, slow_cast);
    return proceed(vm);
}

OPERATION(INSTANCE_OF_CLASS) {
    const Object *object = left(vm)->as_object;
    return produce(vm, int_value(object && class_extends(object->class, vm.instruction->class)));
}

/* The _TYPE operations check against an interface or an array type. */
OPERATION(CAST_TO_TYPE) {
    const Object *object = left(vm)->as_object;
    if (object && UNLIKELY(!is_known_subtype(object->class, vm.instruction->class))) {
        return leave_for(vm, slow_cast);
    }
    return proceed(vm);
}

OPERATION(INSTANCE_OF_TYPE) {
    const Object *object = left(vm)->as_object;
    if (!object) return produce(vm, int_value(false));
    const CacheEntry *cached = subtype_entry(object->class, vm.instruction->class);
    if (UNLIKELY(!cached)) return leave_for(vm, slow_instance_of);
    return produce(vm, int_value((int32_t)cached->is_subtype));
}

#endif
