/* From the ids that debuggers have been given to their objects. The table is outside the world, and
 * holds its objects weakly. After a move in time they are looked for again, when they are asked
 * for. */
#include <stdlib.h>

#include "reverse_search.h"
#include "vitro/heap/heap.h"

typedef struct SharedObject {
    Object *object;       /* NULL once it has been collected, or lost by a move in time */
    Object *likely_place; /* where it was before that move */
    uint32_t class;
    int64_t share_count;
} SharedObject;

enum { FIRST_SWEEP = 4096 };

static Table shared = {.outside = true};
static uint32_t next_sweep = FIRST_SWEEP;
static bool may_have_lost_any;

static void visit_shared(CollectionKind kind, ReferenceVisitor visit, void *context) {
    (void)kind;
    for (TableEntry *entry = NULL; (entry = table_next(&shared, entry));) {
        SharedObject *known = entry->value;
        if (known->object) visit(&known->object, context);
    }
}

void ids_start(void) {
    static const RootSource source = {.weak = visit_shared};
    heap_add_root_source(&source);
}

/* Drops the entries of collected objects, or all. */
static void sweep(bool keeps_live) {
    Table kept = {.outside = true};
    for (TableEntry *entry = NULL; (entry = table_next(&shared, entry));) {
        SharedObject *known = entry->value;
        if (keeps_live && known->object) {
            table_put(&kept, entry->key, known);
        } else {
            free(known);
        }
    }
    table_clear(&shared);
    shared = kept;
    next_sweep = FIRST_SWEEP + 2 * shared.count;
}

uint64_t debug_object_id(const Object *object) {
    return object ? object_number(object) : 0;
}

uint64_t debug_share_object(Object *object) {
    if (!object) return 0;
    uint64_t id = object_number(object);
    SharedObject *known = table_get(&shared, id);
    if (!known) {
        /* Going back in time brings collected objects back. */
        if (shared.count >= next_sweep && !history_is_kept()) sweep(true);
        known = calloc(1, sizeof *known);
        table_put(&shared, id, known);
    }
    known->object = object;
    known->class = object->class->number;
    known->share_count++;
    return id;
}

void ids_note_time_moved(void) {
    may_have_lost_any = true;
}

void ids_enter_new_world(void) {
    for (TableEntry *entry = NULL; (entry = table_next(&shared, entry));) {
        SharedObject *known = entry->value;
        if (known->object) known->likely_place = known->object;
        known->object = NULL;
    }
    may_have_lost_any = true;
}

static void recognize(Object *object, void *context) {
    (void)context;
    SharedObject *known = table_get(&shared, object_number(object));
    if (known) known->object = object;
}

static bool is_in_likely_place(const SharedObject *known, uint64_t id) {
    const Object *object = known->likely_place;
    return heap_contains(object) && object_number(object) == id && object->class &&
           object->class == class_by_number(known->class);
}

static void find_again(SharedObject *known, uint64_t id) {
    if (is_in_likely_place(known, id)) {
        known->object = known->likely_place;
    } else if (id < heap_next_number()) {
        heap_walk(recognize, NULL);
        may_have_lost_any = false;
    }
}

Object *debug_find_object(uint64_t id) {
    SharedObject *known = table_get(&shared, id);
    if (known && !known->object && may_have_lost_any) find_again(known, id);
    return known ? known->object : NULL;
}

bool debug_unshare_object(uint64_t id, int32_t count) {
    SharedObject *known = table_get(&shared, id);
    if (!known) return false;
    known->share_count -= count;
    if (known->share_count > 0) return false;
    free(table_remove(&shared, id));
    return true;
}

void debug_unshare_all(void) {
    sweep(false);
}
