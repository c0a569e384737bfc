/* What the files of vm/heap/ share.
 *
 * The heap's area holds, from low addresses to high, the old space, two survivor spaces and Eden,
 * then the card table and the table of object starts. Each space has room for its worst case; what
 * -Xmx bounds is the sum of their contents.
 *
 * What a collection does never depends on the order in which it meets objects, because that order
 * may differ between a run and its replay: survivors cannot overflow, and pending references are
 * sorted. */
#ifndef VITRO_SPACES_H
#define VITRO_SPACES_H

#include "vitro/class/class.h"
#include "vitro/heap/heap.h"
#include "vitro/outside/tuning.h"

#include <string.h>

/* Eden is zeroed this far ahead, so that new objects are made in the processor's nearest cache. */
#define ZEROED_AHEAD (8 * KILOBYTE)

enum { WORD_SIZE = 8, CARD_SIZE = 1 << CARD_SHIFT, CARD_CLEAN = 0, MAXIMUM_AGE = 6 };
enum { LARGEST_WORD_BY_WORD_COPY = 128 };

/* Objects lie end to end from `start` to `top`. */
typedef struct Region {
    char *start;
    char *top;
} Region;

typedef struct Heap {
    Region old;
    Region survivors;
    char *spare_survivors; /* the empty survivor space */
    char *young_start;
    char *eden_start; /* Eden's top is the allocator's */
    size_t eden_capacity;
    size_t wanted_eden_capacity; /* what it would be if there were room */
    size_t old_capacity;         /* a full collection is due when the old space outgrows this */
    /* For each card of the old space, how many words before it the object that covers its first
     * byte starts. */
    uint32_t *object_starts;
    uint32_t tenuring_age;  /* an object that has survived so often is promoted */
    uint32_t mirror_budget; /* a full collection is due after so many more classes */
    List pinned;            /* of old Objects */
    int64_t creation_time;
    bool is_logging;
    uint64_t allocated_bytes; /* all but what Eden now holds */
    CollectionTotals totals[COLLECTION_KINDS];
    size_t peaks[SPACE_COUNT]; /* as of the latest collection */
    size_t initial_capacities[SPACE_COUNT];
    size_t used_after_collection[SPACE_COUNT];
} Heap;

extern Heap *heap;

static inline size_t region_size(Region region) {
    return (size_t)(region.top - region.start);
}

static inline Region eden_region(void) {
    return (Region){heap->eden_start, allocator->top};
}

/* False for NULL. */
static inline bool is_young(const Object *object) {
    return (uintptr_t)object >= (uintptr_t)heap->young_start;
}

static inline uint8_t *card_of(const void *address) {
    return &allocator->cards[(uintptr_t)address >> CARD_SHIFT];
}

static inline size_t array_size(const Class *class, int32_t length) {
    return align_up(sizeof(Array) + (size_t)length * class->element_size, WORD_SIZE);
}

static inline size_t object_size(const Object *object) {
    const Class *class = object->class;
    if (class->component) return array_size(class, ((const Array *)object)->length);
    return class->is_mirror_class ? mirror_class(object)->mirror_size : class->instance_size;
}

/* Inlined, so that each collector gets a copy that calls its visitor directly. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* Leaves out the field at `skipped_offset`; 0 leaves out none. */
SPECIALIZED void visit_map(Object *object, ReferenceMap map, uint32_t skipped_offset,
                           ReferenceVisitor visit, void *context) {
    for (uint32_t i = 0; i < map.count; i++) {
        if (skipped_offset && map.offsets[i] == skipped_offset) continue;
        visit(&OBJECT_FIELD(Object *, object, map.offsets[i]), context);
    }
}

SPECIALIZED void visit_references(Object *object, ReferenceVisitor visit, void *context) {
    const Class *class = object->class;
    if (class->component) {
        if (class->element_type != TYPE_OBJECT) return;
        Object **place = ARRAY_ELEMENTS(Object *, object);
        for (Object **end = place + ((Array *)object)->length; place < end; place++) {
            visit(place, context);
        }
        return;
    }
    visit_map(object, class->references, 0, visit, context);
    if (class->is_mirror_class) {
        visit_map(object, mirror_class(object)->static_references, 0, visit, context);
    }
}

/* All but the header. The copy may overlap the object if it starts lower. */
static inline void copy_body(Object *copy, const Object *object, size_t size) {
    if (size > LARGEST_WORD_BY_WORD_COPY) {
        memmove(copy + 1, object + 1, size - sizeof(Object));
        return;
    }
    /* Volatile, or the compiler makes a call of memmove out of it, which costs more. */
    for (size_t offset = sizeof(Object); offset < size; offset += WORD_SIZE) {
        OBJECT_FIELD(volatile uint64_t, copy, offset) = OBJECT_FIELD(uint64_t, object, offset);
    }
}

/* Allocates `size` bytes at the top of the old space, without zeroing them. */
static inline Object *old_space_take(size_t size) {
    char *start = heap->old.top;
    size_t offset = region_size(heap->old);
    for (size_t at = align_up(offset, CARD_SIZE); at < offset + size; at += CARD_SIZE) {
        heap->object_starts[at >> CARD_SHIFT] = (uint32_t)((at - offset) / WORD_SIZE);
    }
    heap->old.top = start + size;
    return (Object *)start;
}

/* policy.c: when to collect, and how big the spaces are. */

/* Both collect if need be, and return false if the space still has no room for `size` more
 * bytes. */
bool make_room_in_eden(size_t size);
bool make_room_in_old_space(size_t size);
void collect_for_stress(void);
void collect_for_classes(void);
void collect_as_recorded(Landmark collection);
/* Zeroes what old_space_take gave. */
void old_space_zero(Object *object, size_t size);

typedef struct SpaceLimits {
    size_t capacity;
    size_t maximum;
} SpaceLimits;

SpaceLimits space_limits(Space space);

/* recorded.c: allocates in place of the policy while tuning_follows_file. Returns NULL if the
 * recorded allocation failed. */
Object *allocate_as_recorded(size_t size, bool is_mirror);
void extend_limit_as_recorded(void);

/* handle.c: makes the soft handles weak. False if there were none. */
bool handles_weaken_soft(void);

/* young.c and full.c. Both empty Eden, and collect_full moves every survivor to the old space. */
void collect_young(void);
void collect_full(bool clears_soft_references);

/* statistics.c */

CollectionRecord collection_begin(CollectionKind kind, const char *cause);
void collection_end(CollectionRecord *record);

#endif
