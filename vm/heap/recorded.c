/* Allocation in the replay of a file, which overrides the policy. The replay collects before the
 * same allocations as the recorded run did, and promotes the same objects. So it clears the same
 * references, even if objects and spaces now have other sizes. */
#include "spaces.h"

#include <string.h>

/* Runs the collections that were recorded before the next allocation. Returns LANDMARK_BORN_OLD or
 * LANDMARK_OUT_OF_MEMORY if one applies to it, else LANDMARK_KINDS. Explicit collections have no
 * landmarks, since the program asks for them again. */
static LandmarkKind follow_landmarks(void) {
    for (;;) {
        Landmark landmark = landmark_next(TRAIL_HEAP);
        if (landmark.position > heap_next_number()) return LANDMARK_KINDS;
        if (landmark.position < heap_next_number()) journal_diverged("it has missed a collection");
        landmark_pass(TRAIL_HEAP);
        if (landmark.kind == LANDMARK_BORN_OLD || landmark.kind == LANDMARK_OUT_OF_MEMORY) {
            return landmark.kind;
        }
        collect_as_recorded(landmark);
    }
}

/* Sets the allocator's limit so that the interpreter, which allocates inline up to it, cannot pass
 * the next landmark. It assumes the worst: that each object is only a header. */
static void set_limit(void) {
    uint64_t objects_before = landmark_next(TRAIL_HEAP).position - heap_next_number() - 1;
    size_t ahead = smaller_size(objects_before, ZEROED_AHEAD / sizeof(Object)) * sizeof(Object);
    ahead = smaller_size(ahead, options.maximum_heap_size - region_size(eden_region()));
    char *limit = allocator->top + ahead;
    if (limit > allocator->limit) memset(allocator->limit, 0, (size_t)(limit - allocator->limit));
    allocator->limit = limit;
    /* In a scratch copy the policy takes over, and it expects the limit to lie within Eden's
     * capacity. */
    heap->eden_capacity = larger_size(heap->eden_capacity, (size_t)(limit - heap->eden_start));
}

void extend_limit_as_recorded(void) {
    if (landmark_next(TRAIL_HEAP).position > heap_next_number()) set_limit();
}

static Object *take_young(size_t size) {
    Object *object = (Object *)allocator->top;
    allocator->top += size;
    if (allocator->limit < allocator->top) allocator->limit = allocator->top;
    return memset(object, 0, size);
}

Object *allocate_as_recorded(size_t size, bool is_mirror) {
    LandmarkKind fate = follow_landmarks();
    if (fate == LANDMARK_OUT_OF_MEMORY) return NULL;
    size_t used =
        region_size(heap->old) + region_size(heap->survivors) + region_size(eden_region());
    if (used + size > options.maximum_heap_size) {
        journal_diverged("the heap is full, and the recorded one was not");
    }
    bool is_old = is_mirror || fate == LANDMARK_BORN_OLD;
    Object *object = is_old ? old_space_take(size) : take_young(size);
    if (is_old) old_space_zero(object, size);
    set_limit();
    return object;
}
