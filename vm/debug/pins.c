/* The objects that are kept alive for a debugger. That decides what collections find, so it is part
 * of the world. */
#include "internal.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/heap/handle.h"

/* Each table has handles, by id. */
typedef struct Pins {
    Table pinned; /* because the debugger has asked for that */
    Table kept;   /* made or returned for the debugger, which may not have had time to pin them */
} Pins;

static WORLD_STATE(Pins, pins);

static void add_to(Table *table, Object *object, Handle (*create)(Object *object)) {
    uint64_t id = object_number(object);
    if (!table_get(table, id)) table_put(table, id, (void *)create(object));
}

static void release_all(Table *table) {
    for (TableEntry *entry = NULL; (entry = table_next(table, entry));) {
        handle_release(entry->value);
    }
    table_clear(table);
}

void pins_keep(Object *object) {
    if (object) add_to(&pins->kept, object, handle_create_soft);
}

bool pins_keep_any(void) {
    return pins->kept.count > 0;
}

void pins_release_kept(void) {
    release_all(&pins->kept);
}

void pins_add(Object *object) {
    add_to(&pins->pinned, object, handle_create);
}

bool pins_contain(uint64_t id) {
    if (id == 0) return pins->pinned.count > 0;
    return table_get(&pins->pinned, id) || table_get(&pins->kept, id);
}

void pins_remove(uint64_t id) {
    if (id == 0) {
        release_all(&pins->pinned);
        return;
    }
    handle_release(table_remove(&pins->pinned, id));
    handle_release(table_remove(&pins->kept, id));
}
