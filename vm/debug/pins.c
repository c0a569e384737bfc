/* The objects that are kept alive for a debugger. That decides what collections find, so it is part
 * of the world. */
#include "internal.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/heap/handle.h"

typedef struct Pins {
    Table pinned; /* handles, by id */
    List kept;    /* handles */
} Pins;

static WORLD_STATE(Pins, pins);

void pins_keep(Object *object) {
    if (object) list_add(&pins->kept, (void *)handle_create(object));
}

bool pins_keep_any(void) {
    return pins->kept.count > 0;
}

void pins_release_kept(void) {
    for (uint32_t i = 0; i < pins->kept.count; i++) {
        handle_release(pins->kept.items[i]);
    }
    list_clear(&pins->kept);
}

void pins_add(Object *object) {
    uint64_t id = object_number(object);
    if (!pins_contain(id)) table_put(&pins->pinned, id, (void *)handle_create(object));
}

bool pins_contain(uint64_t id) {
    return id == 0 ? pins->pinned.count > 0 : table_get(&pins->pinned, id) != NULL;
}

void pins_remove(uint64_t id) {
    if (id != 0) {
        if (pins_contain(id)) handle_release(table_remove(&pins->pinned, id));
        return;
    }
    for (TableEntry *entry = NULL; (entry = table_next(&pins->pinned, entry));) {
        handle_release(entry->value);
    }
    table_clear(&pins->pinned);
}
