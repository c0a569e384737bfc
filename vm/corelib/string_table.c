/* The interned strings: an open-addressed table that does not keep them alive. */
#include <string.h>

#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/thread/thread.h"

enum { INITIAL_CAPACITY = 4096 };

/* A place that was never used has the hash 0. One whose string has died keeps its hash, so that
 * searches go on past it. */
typedef struct Interned {
    Object *string;
    uint32_t hash;
} Interned;

typedef struct StringTable {
    Interned *places;
    uint32_t capacity; /* a power of two */
    uint32_t used;     /* dead strings' places too */
    List young;        /* the places that may hold young strings */
} StringTable;

static WORLD_STATE(StringTable, interned_strings);

/* FNV-1a, but never 0. */
static uint32_t hash_of(Bytes contents) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < contents.length; i++)
        hash = (hash ^ contents.data[i]) * 16777619U;
    return hash ? hash : 1;
}

static bool are_equal(const Object *first, const Object *second) {
    Bytes these = string_contents(first);
    Bytes those = string_contents(second);
    return these.length == those.length && string_length(first) == string_length(second) &&
           (these.length == 0 || memcmp(these.data, those.data, these.length) == 0);
}

/* The place of an equal string, or else the unused one where it belongs. */
static Interned *find_place(const Object *string, uint32_t hash) {
    uint32_t mask = interned_strings->capacity - 1;
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
        Interned *place = &interned_strings->places[index];
        if (place->hash == 0) return place;
        if (place->hash == hash && place->string && are_equal(place->string, string)) return place;
    }
}

static void fill_place(Interned *place, Interned contents) {
    *place = contents;
    interned_strings->used++;
    if (heap_is_young(contents.string)) list_add(&interned_strings->young, place);
}

/* Drops the dead, and leaves the table less than half full. */
static void rebuild(void) {
    StringTable old = *interned_strings;
    uint32_t alive = 0;
    for (uint32_t i = 0; i < old.capacity; i++)
        alive += old.places[i].string != NULL;
    uint32_t capacity = INITIAL_CAPACITY;
    while (capacity / 2 <= alive)
        capacity *= 2;
    *interned_strings =
        (StringTable){.places = world_allocate(capacity * sizeof(Interned)), .capacity = capacity};
    for (const Interned *place = old.places; place < old.places + old.capacity; place++) {
        if (place->string) fill_place(find_place(place->string, place->hash), *place);
    }
    world_free(old.places);
    list_clear(&old.young);
}

Object *string_intern(Object *string) {
    if (interned_strings->used >= interned_strings->capacity / 4 * 3) rebuild();
    uint32_t hash = hash_of(string_contents(string));
    Interned *place = find_place(string, hash);
    if (!place->string) fill_place(place, (Interned){string, hash});
    return place->string;
}

/* It allocates even if the string is known, so that allocation numbers do not depend on when the
 * table last lost its dead. */
Object *string_intern_symbol(Thread *thread, const Symbol *symbol) {
    Object *string = string_from_utf8(thread, symbol->text, symbol->length);
    return string ? string_intern(string) : NULL;
}

static void visit_young_strings(ReferenceVisitor visit, void *context) {
    List *young = &interned_strings->young;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < young->count; i++) {
        Interned *place = young->items[i];
        if (place->string) visit(&place->string, context);
        if (heap_is_young(place->string)) young->items[kept++] = place;
    }
    young->count = kept;
}

static void visit_strings(CollectionKind kind, ReferenceVisitor visit, void *context) {
    if (kind == COLLECTION_YOUNG) {
        visit_young_strings(visit, context);
        return;
    }
    for (uint32_t i = 0; i < interned_strings->capacity; i++) {
        Object **place = &interned_strings->places[i].string;
        if (*place) visit(place, context);
    }
}

void string_table_start(void) {
    static const RootSource roots = {.weak = visit_strings};
    heap_add_root_source(&roots);
}

Object *optional_string(Thread *thread, const Symbol *symbol) {
    return symbol && !thread->exception ? string_intern_symbol(thread, symbol) : NULL;
}
