/* The young collection: copies what is alive in Eden and one survivor space to the other, or to the
 * old space, breadth first (Cheney). Dirty cards say which old objects may point to young ones. */
#include "annexes.h"
#include "roots.h"

#include <string.h>

enum {
    AGE_UNIT = 0x04,
    AGE_MASK = 0x3c,
    FORWARDED = 0x80, /* the object has been copied, and its `class` is the copy's address */
};

typedef struct Copier {
    uintptr_t young_start;
    Region survivors;
    uint64_t tenuring_age; /* in AGE_UNITs */
    char *next_old;        /* the next copies whose references are still to be followed */
    char *next_survivor;
    ReferenceWork references;
} Copier;

SPECIALIZED bool needs_copying(const Copier *copier, const Object *object) {
    if ((uintptr_t)object < copier->young_start) return false;
    return (char *)object >= copier->survivors.top || (char *)object < copier->survivors.start;
}

static Object *copy_object(Copier *copier, Object *object) {
    size_t size = object_size(object);
    uint64_t header = object->header;
    Object *copy;
    if ((header & AGE_MASK) >= copier->tenuring_age) {
        copy = old_space_take(size);
    } else {
        copy = (Object *)copier->survivors.top;
        copier->survivors.top += size;
        header += AGE_UNIT;
    }
    *copy = (Object){object->class, header};
    copy_body(copy, object, size);
    *object = (Object){(Class *)copy, header | FORWARDED};
    return copy;
}

SPECIALIZED void follow(Object **place, void *context) {
    Object *object = *place;
    if (!needs_copying(context, object)) return;
    *place = object->header & FORWARDED ? (Object *)object->class : copy_object(context, object);
}

SPECIALIZED void follow_from_old(Object **place, void *context) {
    const Copier *copier = context;
    follow(place, context);
    if ((uintptr_t)*place >= copier->young_start) *card_of(place) = CARD_DIRTY;
}

static void follow_root(Object **place, void *context) {
    follow(place, context);
}

/* Returns where the next object starts. */
SPECIALIZED char *scan_copy(Copier *copier, char *address, ReferenceVisitor visit) {
    Object *object = (Object *)address;
    visit_added_references(object, follow_root, copier);
    if (UNLIKELY(object->class->strength != REFERENCE_NONE)) {
        uint32_t referent = references_discover(&copier->references, object);
        visit_map(object, object->class->references, referent, visit, copier);
    } else {
        visit_references(object, visit, copier);
    }
    return address + object_size(object);
}

static void scan_copies(Copier *copier) {
    do {
        while (copier->next_survivor < copier->survivors.top) {
            copier->next_survivor = scan_copy(copier, copier->next_survivor, follow);
        }
        while (copier->next_old < heap->old.top) {
            copier->next_old = scan_copy(copier, copier->next_old, follow_from_old);
        }
    } while (copier->next_survivor < copier->survivors.top);
}

/* Of a long array, only the elements within the card are looked at. */
static void scan_within_card(Copier *copier, Object *object, Region card) {
    if (!object->class->component || object->class->element_type != TYPE_OBJECT) {
        visit_references(object, follow_from_old, copier);
        return;
    }
    Object **place = ARRAY_ELEMENTS(Object *, object);
    Object **end = place + ((Array *)object)->length;
    if (place < (Object **)card.start) place = (Object **)card.start;
    if (end > (Object **)card.top) end = (Object **)card.top;
    for (; place < end; place++) {
        follow_from_old(place, copier);
    }
}

static void scan_card(Copier *copier, size_t index) {
    char *start = heap->old.start + index * CARD_SIZE;
    Region card = {start, start + smaller_size(CARD_SIZE, (size_t)(copier->next_old - start))};
    *card_of(start) = CARD_CLEAN;
    char *address = start - (size_t)heap->object_starts[index] * WORD_SIZE;
    for (; address < card.top; address += object_size((Object *)address)) {
        scan_within_card(copier, (Object *)address, card);
    }
}

static void scan_dirty_cards(Copier *copier) {
    uint8_t *first = card_of(heap->old.start);
    uint8_t *end = card_of(copier->next_old + CARD_SIZE - 1);
    for (uint8_t *card = first; (card = memchr(card, CARD_DIRTY, (size_t)(end - card))); card++) {
        scan_card(copier, (size_t)(card - first));
    }
}

static bool is_reached(Object **place, void *context) {
    Object *object = *place;
    if (!needs_copying(context, object)) return true;
    if (!(object->header & FORWARDED)) return false;
    *place = (Object *)object->class;
    return true;
}

static void reach_all(Object **place, void *context) {
    follow(place, context);
    scan_copies(context);
}

static void clear_unless_reached(Object **place, void *context) {
    if (!is_reached(place, context)) *place = NULL;
}

void collect_young(void) {
    Copier copier = {
        .young_start = (uintptr_t)heap->young_start,
        .survivors = {heap->spare_survivors, heap->spare_survivors},
        .tenuring_age = (uint64_t)heap->tenuring_age * AGE_UNIT,
        .next_old = heap->old.top,
        .next_survivor = heap->spare_survivors,
        .references = {.is_discovering = true,
                       .discovered.outside = true,
                       .is_reached = is_reached,
                       .reach_all = reach_all,
                       .context = &copier},
    };
    scan_dirty_cards(&copier);
    roots_visit_strong(COLLECTION_YOUNG, follow_root, &copier);
    held_visit(follow_root, &copier);
    annexes_visit_from_old(follow_root, &copier);
    scan_copies(&copier);
    references_process(&copier.references);
    roots_visit_weak(COLLECTION_YOUNG, clear_unless_reached, &copier);
    handles_age();

    heap->spare_survivors = heap->survivors.start;
    heap->survivors = copier.survivors;
}
