/* Makes objects. */
#include "annexes.h"
#include "spaces.h"

#include "vitro/heap/handle.h"
#include "vitro/heap/upcalls.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"

#include <string.h>

enum { LONGEST_ARRAY = INT32_MAX - 2 }; /* as on HotSpot */

static Object *refuse(Thread *thread, const char *message) {
    if (thread) throw_out_of_memory(thread, message);
    return NULL;
}

static Object *allocate_old(size_t size) {
    if (!make_room_in_old_space(size)) return NULL;
    Object *object = old_space_take(size);
    old_space_zero(object, size);
    heap->allocated_bytes += size;
    return object;
}

static Object *allocate_large(size_t size) {
    Object *object = allocate_old(size);
    if (object) landmark_record((Landmark){heap_next_number(), LANDMARK_BORN_OLD, 0});
    return object;
}

static Object *take_from_eden(size_t size) {
    Object *object = (Object *)allocator->top;
    allocator->top += size;
    return object;
}

/* An object that the interpreter could have made inline is never too big for Eden: so where an
 * object goes does not depend on who asks for it. */
static Object *allocate_slowly(size_t size) {
    if (tuning_follows_file()) return allocate_as_recorded(size, false);
    if (options.collect_every_allocation) collect_for_stress();
    if (size > ZEROED_AHEAD && size > heap->wanted_eden_capacity / 2) return allocate_large(size);
    if (!make_room_in_eden(size)) return NULL;
    size_t used = region_size(eden_region()) + size;
    if (used > heap->eden_capacity) return allocate_large(size);

    size_t ahead = options.collect_every_allocation ? 0 : ZEROED_AHEAD;
    char *limit = heap->eden_start + smaller_size(used + ahead, heap->eden_capacity);
    memset(allocator->limit, 0, (size_t)(limit - allocator->limit));
    allocator->limit = limit;
    return take_from_eden(size);
}

bool heap_extend_limit(size_t size) {
    if (size > ZEROED_AHEAD || options.collect_every_allocation) return false;
    if (tuning_follows_file()) {
        extend_limit_as_recorded();
    } else {
        size_t end = smaller_size(region_size(eden_region()) + ZEROED_AHEAD, heap->eden_capacity);
        char *limit = heap->eden_start + end;
        if (limit <= allocator->limit) return false;
        memset(allocator->limit, 0, (size_t)(limit - allocator->limit));
        allocator->limit = limit;
    }
    return size <= (size_t)(allocator->limit - allocator->top);
}

static Object *finish(Thread *thread, Object *object, Class *class) {
    if (UNLIKELY(!object)) {
        landmark_record((Landmark){heap_next_number(), LANDMARK_OUT_OF_MEMORY, 0});
        return refuse(thread, "Java heap space");
    }
    *object = (Object){class, allocator->next_header};
    allocator->next_header += 1 << HEADER_NUMBER_SHIFT;
    return object;
}

static inline Object *allocate(Thread *thread, Class *class, size_t size) {
    if (LIKELY(size <= (size_t)(allocator->limit - allocator->top))) {
        return finish(thread, take_from_eden(size), class);
    }
    /* The new object may be all that keeps its class loaded. */
    Object *mirror = class->mirror;
    HOLD(mirror);
    return finish(thread, allocate_slowly(size), class);
}

Object *heap_new_object(Thread *thread, Class *class) {
    return allocate(thread, class, class->instance_size);
}

_Static_assert(ZEROED_AHEAD <= BULK_SIZE, "the interpreter makes no bulky array inline");

Array *heap_new_array(Thread *thread, Class *array_class, int32_t length) {
    if (UNLIKELY(length < 0)) {
        if (thread) throw_negative_array_size(thread, length);
        return NULL;
    }
    if (UNLIKELY(length > LONGEST_ARRAY)) {
        return (Array *)refuse(thread, "Requested array size exceeds VM limit");
    }
    size_t size = array_size(array_class, length);
    Array *array = (Array *)allocate(thread, array_class, size);
    if (array) array->length = length;
    if (thread && size > BULK_SIZE) outside_check_slice_timeout(thread);
    return array;
}

/* Mirrors are born old, so a young collection need not look at any class. */
static Object *allocate_mirror(size_t size) {
    if (tuning_follows_file()) return allocate_as_recorded(size, true);
    if (options.collect_every_allocation) collect_for_stress();
    if (--heap->mirror_budget == 0) collect_for_classes();
    return allocate_old(size);
}

/* It recurses at most 255 deep. */
Array *heap_new_nested_arrays(Thread *thread, Class *class, const int32_t *lengths, int count) {
    Array *array = heap_new_array(thread, class, lengths[0]);
    HOLD(array);
    for (int32_t i = 0; array && count > 1 && i < array->length; i++) {
        Array *element = heap_new_nested_arrays(thread, class->component, lengths + 1, count - 1);
        if (!element) return NULL;
        array_set_reference(array, i, &element->object);
    }
    return array;
}

Object *heap_new_mirror(Thread *thread, Class *class_class, Class *mirrored) {
    Object *mirror = finish(thread, allocate_mirror(mirrored->mirror_size), class_class);
    if (!mirror) return NULL;
    OBJECT_VM_WORD(Class *, mirror) = mirrored;
    mirrored->mirror = mirror;
    return mirror;
}

Object *heap_clone(Thread *thread, Object *original) {
    HOLD(original);
    size_t size = object_size(original);
    Object *clone = allocate(thread, original->class, size);
    if (!clone) return NULL;
    memcpy(clone + 1, original + 1, size - sizeof(Object));
    heap_mark_stored((Object **)clone, size / WORD_SIZE);
    annex_copy(original, clone);
    return clone;
}
