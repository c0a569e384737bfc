/* From the ids that debuggers have been given to their objects. The table is outside the world, and
 * holds its objects weakly. */
#include <stdlib.h>

#include "internal.h"
#include "vitro/heap.h"
#include "vitro/options.h"

typedef struct SharedObject {
    Object *object; /* NULL once it has been collected */
    int64_t share_count;
} SharedObject;

enum { FIRST_SWEEP = 4096 };

static Table shared = {.outside = true};
static uint32_t next_sweep = FIRST_SWEEP;

static void visit_shared(ReferenceVisitor visit, void *context) {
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
        if (shared.count >= next_sweep && !options.rewind) sweep(true);
        known = calloc(1, sizeof *known);
        table_put(&shared, id, known);
    }
    known->object = object;
    known->share_count++;
    return id;
}

Object *debug_find_object(uint64_t id) {
    const SharedObject *known = table_get(&shared, id);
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
