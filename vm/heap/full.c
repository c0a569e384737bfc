/* The full collection: marks what is alive in every space, unloads the classes that are not, and
 * slides the rest to the bottom of the old space.
 *
 * Every word of a live object has a mark bit. So an object's new address is the number of marks
 * before it, which a running total for each 64 words gives at once, without the object being read.
 * One pass then both moves objects and updates their references. */
#include "annexes.h"
#include "roots.h"
#include "vitro/heap/upcalls.h"

#include <string.h>

enum { WORDS_PER_BLOCK = 64, BLOCK_SIZE = WORDS_PER_BLOCK * WORD_SIZE, LARGEST_FILLER = 1 << 30 };
enum { FETCHED_AHEAD = 16 };

typedef struct MarkBlock {
    uint64_t marks;
    char *destination; /* of its first marked word */
} MarkBlock;

typedef struct Compactor {
    char *base;
    MarkBlock *blocks;
    Region regions[SPACE_COUNT]; /* in the order of their addresses */
    List unscanned;              /* objects of which only the first word is marked yet */
    Table class_handles;
    const Class *virtual_thread_class;
    char *first_moved; /* the objects below it stay where they are */
    ReferenceWork references;
} Compactor;

static size_t word_index(const Compactor *compactor, const void *address) {
    return (size_t)((const char *)address - compactor->base) / WORD_SIZE;
}

static MarkBlock *block_of(const Compactor *compactor, const void *address) {
    return &compactor->blocks[word_index(compactor, address) / WORDS_PER_BLOCK];
}

static uint64_t bit_of(const void *address) {
    return UINT64_C(1) << ((uintptr_t)address / WORD_SIZE % WORDS_PER_BLOCK);
}

static bool is_marked(const Compactor *compactor, const Object *object) {
    return block_of(compactor, object)->marks & bit_of(object);
}

/* Marking. */

SPECIALIZED void mark(Object **place, void *context) {
    Compactor *compactor = context;
    Object *object = *place;
    if (!object || is_marked(compactor, object)) return;
    block_of(compactor, object)->marks |= bit_of(object);
    list_add(&compactor->unscanned, object);
}

static void mark_root(Object **place, void *context) {
    mark(place, context);
}

static void mark_every_word(Compactor *compactor, const Object *object) {
    const char *last_word = (const char *)object + object_size(object) - WORD_SIZE;
    MarkBlock *block = block_of(compactor, object);
    uint64_t marks = -bit_of(object);
    for (const MarkBlock *last = block_of(compactor, last_word); block < last; block++) {
        block->marks |= marks;
        marks = UINT64_MAX;
    }
    block->marks |= marks & (bit_of(last_word) * 2 - 1);
}

static void scan(Compactor *compactor, Object *object) {
    Class *class = object->class;
    mark_every_word(compactor, object);
    mark(&class->mirror, compactor);
    visit_added_references(object, mark_root, compactor);
    if (UNLIKELY(class->strength != REFERENCE_NONE)) {
        uint32_t referent = references_discover(&compactor->references, object);
        visit_map(object, class->references, referent, mark, compactor);
        return;
    }
    visit_references(object, mark, compactor);
    if (UNLIKELY(class == compactor->virtual_thread_class)) {
        roots_visit_virtual_thread(object, mark_root, compactor);
    }
    if (class->is_mirror_class) {
        Class *mirrored = mirror_class(object);
        class_visit_dependencies(mirrored, mark_root, compactor);
        handles_visit_class(&compactor->class_handles, mirrored, mark_root, compactor);
    }
}

/* Marking mostly waits for memory. So each object stands in a short queue while it is fetched. */
static void scan_all(Compactor *compactor) {
    List *unscanned = &compactor->unscanned;
    Object *queue[FETCHED_AHEAD];
    size_t queued = 0;
    for (size_t scanned = 0; scanned < queued || unscanned->count > 0; scanned++) {
        while (unscanned->count > 0 && queued - scanned < FETCHED_AHEAD) {
            Object *object = unscanned->items[--unscanned->count];
            __builtin_prefetch(object);
            queue[queued++ % FETCHED_AHEAD] = object;
        }
        scan(compactor, queue[scanned % FETCHED_AHEAD]);
    }
}

static bool is_reached(Object **place, void *context) {
    return is_marked(context, *place);
}

static void reach_all(Object **place, void *context) {
    mark(place, context);
    scan_all(context);
}

static void clear_unless_marked(Object **place, void *context) {
    if (*place && !is_marked(context, *place)) *place = NULL;
}

static void unload_unmarked_classes(Compactor *compactor) {
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (!class->mirror || is_marked(compactor, class->mirror)) continue;
        handles_release_class(&compactor->class_handles, class);
        class_unload(class);
    }
}

static void mark_live_objects(Compactor *compactor) {
    compactor->class_handles = handles_index_by_class();
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (class_is_permanent(class)) mark(&class->mirror, compactor);
    }
    roots_visit_strong(COLLECTION_FULL, mark_root, compactor);
    held_visit(mark_root, compactor);
    for (uint32_t i = 0; i < heap->pinned.count; i++) {
        mark((Object **)&heap->pinned.items[i], compactor);
    }
    scan_all(compactor);
    references_process(&compactor->references);
    roots_visit_weak(COLLECTION_FULL, clear_unless_marked, compactor);
    roots_discard_virtual_threads(is_reached, compactor);
    unload_unmarked_classes(compactor);
    table_clear(&compactor->class_handles);
    list_clear(&compactor->unscanned);
}

/* Compaction. */

static void plan_destinations(Compactor *compactor) {
    char *destination = compactor->base;
    for (size_t i = 0; i < SPACE_COUNT; i++) {
        Region region = compactor->regions[i];
        for (char *address = region.start; address < region.top; address += BLOCK_SIZE) {
            MarkBlock *block = block_of(compactor, address);
            block->destination = destination;
            if (!block->marks) continue;
            if (destination == address) compactor->first_moved = address;
            destination += (size_t)__builtin_popcountll(block->marks) * WORD_SIZE;
        }
    }
}

SPECIALIZED void update(Object **place, void *context) {
    const Compactor *compactor = context;
    Object *object = *place;
    if ((uintptr_t)object < (uintptr_t)compactor->first_moved) return;
    const MarkBlock *block = block_of(compactor, object);
    size_t words_before = (size_t)__builtin_popcountll(block->marks & (bit_of(object) - 1));
    *place = (Object *)(block->destination + words_before * WORD_SIZE);
}

static void update_root(Object **place, void *context) {
    update(place, context);
}

static void add_place_and_value(Object **place, void *context) {
    if (*place) table_put(context, (uintptr_t)place, *place);
}

/* Updating a place twice would spoil it. A variable may be held twice, so its value is noted first;
 * a class's mirror may be shown for many frames, so it is set afresh when the mirror moves. */
static void update_roots(Compactor *compactor) {
    Table held = {.outside = true};
    held_visit(add_place_and_value, &held);
    roots_visit_strong(COLLECTION_FULL, update_root, compactor);
    roots_visit_virtual_threads(update_root, compactor);
    handles_visit(COLLECTION_FULL, CELL_FOR_CLASS, update_root, compactor);
    roots_visit_weak(COLLECTION_FULL, update_root, compactor);
    for (TableEntry *entry = table_next(&held, NULL); entry; entry = table_next(&held, entry)) {
        Object **place = (Object **)(uintptr_t)entry->key;
        *place = entry->value;
        update(place, compactor);
    }
    table_clear(&held);
}

/* The first marked word from `address` on, or `end`. */
static char *next_marked(const Compactor *compactor, char *address, char *end) {
    while (address < end) {
        uint64_t marks = block_of(compactor, address)->marks & -bit_of(address);
        char *block_start = address - (uintptr_t)address % BLOCK_SIZE;
        if (marks) return block_start + (size_t)__builtin_ctzll(marks) * WORD_SIZE;
        address = block_start + BLOCK_SIZE;
    }
    return end;
}

/* Makes one live object, without references, of a run of dead ones. */
static void fill_gap(Compactor *compactor, Region gap) {
    Class *longs = class_of_primitive_array(TYPE_LONG);
    bool has_length = region_size(gap) >= sizeof(Array);
    Array *filler = (Array *)gap.start;
    filler->object = (Object){has_length ? longs : longs->super, 0};
    if (has_length) filler->length = (int32_t)((region_size(gap) - sizeof(Array)) / WORD_SIZE);
    mark_every_word(compactor, &filler->object);
}

/* Nothing slides that has no gap below it. */
static void fill_gaps_below(Compactor *compactor, char *pinned) {
    for (char *address = heap->old.start; address < pinned;) {
        char *live = next_marked(compactor, address, pinned);
        if (live - address > LARGEST_FILLER) live = address + LARGEST_FILLER / 2;
        if (live > address) fill_gap(compactor, (Region){address, live});
        address += object_size((Object *)address);
    }
}

static void move_objects(Compactor *compactor, Region region) {
    char *address = next_marked(compactor, region.start, region.top);
    while (address < region.top) {
        Object *object = (Object *)address;
        size_t size = object_size(object);
        visit_references(object, update, compactor);
        Object *moved = old_space_take(size);
        if (moved != object) {
            *moved = (Object){object->class, object->header};
            copy_body(moved, object, size);
        }
        if (moved->class->is_mirror_class) mirror_class(moved)->mirror = moved;
        address = next_marked(compactor, address + size, region.top);
    }
}

static void compact(Compactor *compactor) {
    for (uint32_t i = 0; i < heap->pinned.count; i++) {
        fill_gaps_below(compactor, heap->pinned.items[i]);
    }
    plan_destinations(compactor);
    update_roots(compactor);
    memset(card_of(heap->old.start), CARD_CLEAN, region_size(heap->old) / CARD_SIZE + 1);
    heap->old.top = heap->old.start;
    for (size_t i = 0; i < SPACE_COUNT; i++) {
        move_objects(compactor, compactor->regions[i]);
    }
    heap->survivors.top = heap->survivors.start;
    handles_age();
}

void collect_full(bool clears_soft_references) {
    released_fields_clear();
    size_t block_count = (size_t)(allocator->top - heap->old.start) / BLOCK_SIZE + 1;
    Area marks = area_reserve(block_count * sizeof(MarkBlock));
    Compactor compactor = {
        .base = heap->old.start,
        .blocks = (MarkBlock *)marks.start,
        .regions = {heap->old, heap->survivors, eden_region()},
        .unscanned.outside = true,
        .virtual_thread_class = roots_virtual_thread_class(),
        .first_moved = heap->old.start,
        .references = {.is_discovering = true,
                       .clears_soft_references = clears_soft_references,
                       .discovered.outside = true,
                       .is_reached = is_reached,
                       .reach_all = reach_all,
                       .context = &compactor},
    };
    mark_live_objects(&compactor);
    compact(&compactor);
    area_release(marks);
}
