/* When to collect, and how big the spaces are. It all follows from the sizes that were allocated
 * and that survived, never from a clock, so that a replay collects at the same points. */
#include "spaces.h"

#include "vitro/base/world.h"
#include "vitro/heap/handle.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"

#include <string.h>
#include <sys/mman.h>

#define FIRST_EDEN_CAPACITY (8 * MEGABYTE)
/* Eden doubles, up to this size, while much of it survives. Only a big old space makes it
 * bigger. */
#define GROWN_EDEN_CAPACITY (32 * MEGABYTE)
#define SMALLEST_OLD_CAPACITY (48 * MEGABYTE)
#define HUGE_PAGE_SIZE (2 * MEGABYTE)
#define SMALL_PAGES_SIZE (4 * MEGABYTE)

/* The usual causes of a collection. */
#define NO_ROOM "Allocation Failure"
#define STILL_NO_ROOM NO_ROOM ", clearing soft references"

enum {
    YOUNG_SPACES = 3,
    EDENS_PER_HEAP = 4, /* at the least */
    EDENS_PER_OLD_SPACE = 16,
    SURVIVOR_SPACES_PER_EDEN = 8,
    /* With less than this share of the heap free, a program would do little but collect. */
    RESERVES_PER_HEAP = 64,
    LARGEST_OBJECT_FROM_RESERVE = 4096,
    CLASSES_BETWEEN_COLLECTIONS = 8192,
    STRESS_ALLOCATIONS_PER_FULL_COLLECTION = 512,
};

WORLD_STATE(Heap, heap);
WORLD_STATE(Allocator, allocator);

/* The old space's pages have never been written from this address on. That is a fact about the
 * process, so it is outside the world. */
static char *untouched_old_space;

static size_t used_outside_eden(void) {
    return region_size(heap->old) + region_size(heap->survivors);
}

static size_t room_outside_eden(void) {
    return options.maximum_heap_size - used_outside_eden();
}

static size_t reserve_size(void) {
    return options.maximum_heap_size / RESERVES_PER_HEAP;
}

static size_t asked_eden_capacity(void) {
    size_t maximum = options.maximum_heap_size;
    if (!options.young_size) return maximum / EDENS_PER_HEAP;
    size_t young_size = smaller_size(options.young_size, maximum);
    return young_size / (SURVIVOR_SPACES_PER_EDEN + 2) * SURVIVOR_SPACES_PER_EDEN;
}

/* A survivor space must hold all of Eden and the earlier survivors. Those fill at most half an
 * Eden, or adapt_to_survival would have had them promoted. */
static size_t largest_eden_capacity(void) {
    size_t young_space_size = (size_t)(heap->eden_start - heap->young_start) / 2;
    if (young_space_size > options.maximum_heap_size) return asked_eden_capacity();
    return smaller_size(asked_eden_capacity(), young_space_size / 3 * 2);
}

static void want_eden_capacity(size_t capacity) {
    size_t largest = largest_eden_capacity();
    heap->wanted_eden_capacity = options.young_size ? largest : smaller_size(capacity, largest);
}

static void fit_eden(size_t room) {
    heap->eden_capacity = smaller_size(heap->wanted_eden_capacity, room) / WORD_SIZE * WORD_SIZE;
    char *end = heap->eden_start + heap->eden_capacity;
    if (allocator->limit > end) allocator->limit = end;
}

static size_t survivor_capacity(void) {
    return heap->eden_capacity / SURVIVOR_SPACES_PER_EDEN;
}

/* The old space may double before it is collected again. */
static void resize_old_space(size_t needed) {
    size_t young_size = heap->wanted_eden_capacity + survivor_capacity();
    size_t smallest = larger_size(options.initial_heap_size, young_size) - young_size;
    smallest = larger_size(smallest, SMALLEST_OLD_CAPACITY);
    heap->old_capacity = smaller_size(larger_size(needed * 2, smallest), options.maximum_heap_size);
}

/* Huge pages save page faults, but a short program should pay only for what it touches. */
static char *take_space(char **next, size_t size) {
    char *start = *next;
    *next += size;
    if (size > SMALL_PAGES_SIZE) {
        madvise(start + SMALL_PAGES_SIZE, size - SMALL_PAGES_SIZE, MADV_HUGEPAGE);
    }
    return start;
}

static void lay_out_spaces(void) {
    Area area = world_heap_area();
    size_t old_size = align_up(options.maximum_heap_size + 1, HUGE_PAGE_SIZE);
    size_t cards_size = align_up(area.size / CARD_SIZE, PAGE_MULTIPLE);
    size_t tables_size = cards_size + old_size / CARD_SIZE * sizeof *heap->object_starts;
    size_t young_size = (area.size - old_size - tables_size) / YOUNG_SPACES;
    young_size = smaller_size(young_size / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, old_size);

    char *next = area.start;
    heap->old.start = heap->old.top = untouched_old_space = take_space(&next, old_size);
    heap->young_start = take_space(&next, young_size);
    heap->survivors = (Region){heap->young_start, heap->young_start};
    heap->spare_survivors = take_space(&next, young_size);
    heap->eden_start = take_space(&next, young_size);
    allocator->cards = (uint8_t *)next - ((uintptr_t)area.start >> CARD_SHIFT);
    heap->object_starts = (uint32_t *)(next + cards_size);
    if (options.replay_file && largest_eden_capacity() < asked_eden_capacity()) {
        journal_diverged("the address space is too limited for the recorded run's -Xmn");
    }
}

static void empty_eden(void) {
    allocator->top = heap->eden_start;
    allocator->limit = heap->eden_start;
    fit_eden(larger_size(room_outside_eden(), reserve_size()) - reserve_size());
}

void heap_create(void) {
    lay_out_spaces();
    allocator->next_header = UINT64_C(1) << HEADER_NUMBER_SHIFT;
    heap->tenuring_age = MAXIMUM_AGE;
    heap->mirror_budget = CLASSES_BETWEEN_COLLECTIONS;
    heap->creation_time = outside_monotonic_time();
    heap->is_logging = options.log_collections;
    want_eden_capacity(FIRST_EDEN_CAPACITY);
    empty_eden();
    resize_old_space(0);
    for (Space space = 0; space < SPACE_COUNT; space++)
        heap->initial_capacities[space] = space_limits(space).capacity;
}

static void note_old_space_touched(void) {
    if (untouched_old_space < heap->old.top) untouched_old_space = heap->old.top;
}

/* Objects that keep surviving are promoted early, rather than copied again and again. */
static void adapt_to_survival(size_t survived) {
    size_t capacity = heap->wanted_eden_capacity;
    if (survived > capacity / 2) {
        heap->tenuring_age = 0;
    } else {
        heap->tenuring_age = survived > capacity / SURVIVOR_SPACES_PER_EDEN ? 1 : MAXIMUM_AGE;
    }
    if (heap->tenuring_age < MAXIMUM_AGE && capacity < GROWN_EDEN_CAPACITY) capacity *= 2;
    want_eden_capacity(larger_size(capacity, region_size(heap->old) / EDENS_PER_OLD_SPACE));
}

/* Returns to the system the pages that a survivor space used beyond its usual size. */
static void trim_survivor_space(Region emptied) {
    size_t kept = align_up(survivor_capacity(), HUGE_PAGE_SIZE);
    size_t used = align_up(region_size(emptied), HUGE_PAGE_SIZE);
    if (used > kept) area_discard((Area){emptied.start + kept, used - kept});
}

static void run_young_collection(const char *cause) {
    landmark_record(
        (Landmark){heap_next_number(), LANDMARK_YOUNG_COLLECTION, (uint8_t)heap->tenuring_age});
    CollectionRecord record = collection_begin(COLLECTION_YOUNG, cause);
    Region old_survivors = heap->survivors;
    size_t old_size = region_size(heap->old);
    collect_young();
    note_old_space_touched();
    adapt_to_survival(used_outside_eden() - old_size);
    empty_eden();
    trim_survivor_space(old_survivors);
    collection_end(&record);
}

/* Returns to the system the pages that the old space will not need before its next collection. */
static void trim_old_space(void) {
    char *end = heap->old.start + align_up(heap->old_capacity, HUGE_PAGE_SIZE);
    if (untouched_old_space <= end) return;
    area_discard((Area){end, align_up((size_t)(untouched_old_space - end), HUGE_PAGE_SIZE)});
    untouched_old_space = end;
}

static void run_full_collection(const char *cause, bool clears_soft_references) {
    CollectionRecord record = collection_begin(COLLECTION_FULL, cause);
    Region old_survivors = heap->survivors;
    collect_full(clears_soft_references);
    note_old_space_touched();
    empty_eden();
    resize_old_space(region_size(heap->old));
    trim_survivor_space(old_survivors);
    trim_old_space();
    /* The bigger the live heap, the more classes must be defined to justify a collection to unload
     * them. */
    heap->mirror_budget = CLASSES_BETWEEN_COLLECTIONS + (uint32_t)(used_outside_eden() / KILOBYTE);
    collection_end(&record);
}

void heap_collect_fully(const char *cause) {
    run_full_collection(cause, false);
}

Object *heap_pin(Object *object) {
    HOLD(object);
    if (is_young(object)) {
        heap->tenuring_age = 0;
        run_young_collection("Pinning");
    }
    list_add(&heap->pinned, object);
    return object;
}

void heap_unpin(const Object *object) {
    list_remove(&heap->pinned, object);
}

/* Runs a full collection that the program did not ask for. A replay needs a landmark to repeat
 * it. */
static void choose_full_collection(const char *cause, bool clears_soft_references) {
    LandmarkKind kind =
        clears_soft_references ? LANDMARK_SOFT_COLLECTION : LANDMARK_FULL_COLLECTION;
    landmark_record((Landmark){heap_next_number(), kind, 0});
    run_full_collection(cause, clears_soft_references);
}

/* A landmark has no cause. A program that asks for it gets it from the journal, but for format 1,
 * which must make do with the usual one. */
void collect_as_recorded(Landmark collection) {
    if (collection.kind == LANDMARK_YOUNG_COLLECTION) {
        heap->tenuring_age = (uint32_t)smaller_size(collection.tenuring_age, MAXIMUM_AGE);
        run_young_collection(NO_ROOM);
    } else {
        bool is_soft = collection.kind == LANDMARK_SOFT_COLLECTION;
        run_full_collection(is_soft ? STILL_NO_ROOM : NO_ROOM, is_soft);
    }
}

void collect_for_classes(void) {
    choose_full_collection("Metadata GC Threshold", false);
}

void collect_for_stress(void) {
    if (heap_next_number() % STRESS_ALLOCATIONS_PER_FULL_COLLECTION == 0) {
        choose_full_collection("Stress", false);
    } else {
        run_young_collection("Stress");
    }
}

static bool has_room(size_t size) {
    return size + reserve_size() <= room_outside_eden();
}

/* Collects fully, and returns whether `size` bytes now fit. If not, Eden gets half of the remaining
 * room, so that the code that catches the OutOfMemoryError can run. */
static bool collect_for_room(size_t size) {
    choose_full_collection(NO_ROOM, false);
    if (!has_room(size) && handles_weaken_soft()) choose_full_collection(NO_ROOM, false);
    if (!has_room(size)) choose_full_collection(STILL_NO_ROOM, true);
    if (has_room(size)) return true;
    fit_eden(larger_size(heap->eden_capacity, room_outside_eden() / 2));
    return false;
}

bool make_room_in_eden(size_t size) {
    if (region_size(eden_region()) + size <= heap->eden_capacity) return true;
    run_young_collection(NO_ROOM);
    if (region_size(heap->old) <= heap->old_capacity && has_room(size)) return true;
    return collect_for_room(size);
}

bool make_room_in_old_space(size_t size) {
    /* Code that handles an OutOfMemoryError may have to load classes, so small objects such as
     * their mirrors may use the reserve. */
    size_t needed = size > LARGEST_OBJECT_FROM_RESERVE ? size + reserve_size() : size;
    if (region_size(eden_region()) + needed > room_outside_eden() ||
        region_size(heap->old) + size > heap->old_capacity) {
        if (!collect_for_room(size)) return false;
        resize_old_space(region_size(heap->old) + size);
    }
    fit_eden(smaller_size(heap->eden_capacity, room_outside_eden() - needed));
    return true;
}

/* Zeroes only the pages that were written before. Fresh ones are zero already, and cost no memory
 * until they are touched. */
void old_space_zero(Object *object, size_t size) {
    memset(object, 0, smaller_size(size, (size_t)(untouched_old_space - (char *)object)));
    note_old_space_touched();
}

SpaceLimits space_limits(Space space) {
    size_t largest_eden = largest_eden_capacity();
    if (space == SPACE_EDEN) return (SpaceLimits){heap->eden_capacity, largest_eden};

    size_t old = region_size(heap->old);
    size_t room = options.maximum_heap_size - heap->eden_capacity;
    size_t survivors = larger_size(survivor_capacity(), region_size(heap->survivors));
    survivors = smaller_size(survivors, room - old);
    if (space == SPACE_SURVIVOR)
        return (SpaceLimits){survivors, larger_size(largest_eden, survivors)};
    return (SpaceLimits){smaller_size(larger_size(heap->old_capacity, old), room - survivors),
                         options.maximum_heap_size};
}

void heap_visit_used(AreaVisitor visit, void *context) {
    size_t cards = region_size(heap->old) / CARD_SIZE + 1;
    visit((Area){heap->old.start, region_size(heap->old)}, context);
    visit((Area){(char *)card_of(heap->old.start), cards}, context);
    visit((Area){(char *)heap->object_starts, cards * sizeof(uint32_t)}, context);
    visit((Area){heap->survivors.start, region_size(heap->survivors)}, context);
    visit((Area){heap->eden_start, (size_t)(allocator->limit - heap->eden_start)}, context);
}

/* A checkpoint holds whole pages, so restoring it may have written a little past the old space's
 * top. Cards up there may be left dirty from another moment, which only costs a needless scan. */
void heap_note_restored(void) {
    char *written = heap->old.start + align_up(region_size(heap->old), PAGE_MULTIPLE);
    if (untouched_old_space < written) untouched_old_space = written;
}
