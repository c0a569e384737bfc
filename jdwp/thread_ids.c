#include "thread_ids.h"

#include "vitro/debug/debug.h"

/* Above the allocation numbers of any real run, and below those of scratch objects and classes. */
#define FIRST_ALIAS (UINT64_C(1) << 52)

/* Each of the three tables has numbers in place of pointers. */
static Table reported_dead = {.outside = true};
static Table alias_by_id = {.outside = true};
static Table id_by_alias = {.outside = true};

static uint64_t main_id = 1;

void thread_ids_note_main(uint64_t id) {
    main_id = id;
}

void thread_ids_note_death(uint64_t id) {
    if (debug_keeps_history()) table_put(&reported_dead, id, (void *)(uintptr_t)id);
}

void thread_ids_note_start(uint64_t id) {
    if (!table_remove(&reported_dead, id)) return;
    uint64_t alias = FIRST_ALIAS + id_by_alias.count;
    table_put(&alias_by_id, id, (void *)(uintptr_t)alias);
    table_put(&id_by_alias, alias, (void *)(uintptr_t)id);
}

void thread_ids_forget(void) {
    table_clear(&reported_dead);
    table_clear(&alias_by_id);
    table_clear(&id_by_alias);
}

static uint64_t translate(const Table *table, uint64_t id) {
    return id ? (uintptr_t)table_get(table, id) ?: id : 0;
}

static uint64_t trade_with_main(uint64_t id) {
    if (id == 1) return main_id;
    return id == main_id ? 1 : id;
}

uint64_t id_to_wire(uint64_t id) {
    return trade_with_main(translate(&alias_by_id, id));
}

uint64_t id_from_wire(uint64_t wire_id) {
    return translate(&id_by_alias, trade_with_main(wire_id));
}
