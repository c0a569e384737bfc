#include "units.h"

#include "compiler.h"
#include "vitro/base/world.h"
#include "vitro/exec/compiler.h"
#include "vitro/outside/journal.h"

#include <stdlib.h>

/* Every entry point that has a unit or awaits one, and perhaps some more. */
static WORLD_STATE(Table, compiled_entries);

static bool is_memory_distrusted;

static void stop_entering(EntryPoint *entry) {
    entry->code = NULL;
    if (entry->first > 0) return;
    entry->method->callable.code = code_of_interpreter();
    entry->method->callable.code_extent = 0;
}

void entry_discard(EntryPoint *entry) {
    stop_entering(entry);
    entry->unit = NULL;
    entry->awaited_serial = 0;
    entry->is_suspect = false;
    entry_count_anew(entry);
}

static void for_each_dependent(const Method *method, void (*action)(EntryPoint *entry)) {
    const Executable *executable = method->callable.executable;
    if (!executable) return;
    const Table *dependents = &executable->dependents;
    for (TableEntry *row = NULL; (row = table_next(dependents, row));)
        action(row->value);
}

void units_suspend(const Method *method) {
    for_each_dependent(method, stop_entering);
}

void units_discard(const Method *method) {
    for_each_dependent(method, entry_discard);
}

void units_discard_all(void) {
    for (TableEntry *row = NULL; (row = table_next(compiled_entries, row));)
        entry_discard(row->value);
    table_clear(compiled_entries);
}

void compiler_distrust_memory(void) {
    if (memory_is_trusted()) units_discard_all();
    is_memory_distrusted = true;
}

bool memory_is_trusted(void) {
    return !is_memory_distrusted && !journal_is_kept();
}

void unit_await(Unit *unit) {
    static uint64_t last_serial;
    EntryPoint *entry = unit->entry;
    entry->awaited_serial = unit->serial = ++last_serial;
    table_put(compiled_entries, (uintptr_t)entry, entry);
    for (uint32_t i = 0; i < unit->methods.count; i++) {
        const Method *method = unit->methods.items[i];
        table_put(&method->callable.executable->dependents, (uintptr_t)entry, entry);
    }
}

static size_t size_of_tables(const Unit *unit) {
    size_t size = sizeof *unit + unit->frames.count * sizeof(InlinedFrame);
    for (uint32_t i = 0; i < unit->exits.count; i++) {
        const Exit *exit = unit->exits.items[i];
        size += sizeof *exit + exit->fill_count * sizeof(Fill);
    }
    return size;
}

bool unit_install(Unit *unit, Bytes machine_code) {
    EntryPoint *entry = unit->entry;
    if (entry->awaited_serial != unit->serial) return false;
    entry->awaited_serial = 0;
    unit->code = machine_code.length ? code_space_add(machine_code, size_of_tables(unit)) : NULL;
    entry->is_given_up = !unit->code;
    if (!unit->code) return false;
    entry_discard(entry);
    entry->unit = unit;
    entry_check(entry);
    return true;
}

static void free_items(List *list) {
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i]);
    list_clear(list);
}

void unit_free(Unit *unit) {
    list_clear(&unit->methods);
    free_items(&unit->exits);
    free_items(&unit->frames);
    free(unit);
}

bool method_may_be_included(Method *method) {
    if (!method->callable.executable || method_is_wanted(method)) return false;
    return !method->callable.executable->intrinsic || plan_for_one_call(method) == &intrinsic_entry;
}

/* Asking about one method may discard the unit, or suspend it once more. */
void entry_check(EntryPoint *entry) {
    const Unit *unit = entry->unit;
    bool is_valid = !method_is_wanted(entry->method);
    for (uint32_t i = 1; is_valid && i < unit->methods.count; i++)
        is_valid = method_may_be_included(unit->methods.items[i]);
    if (!is_valid) entry_discard(entry);
    if (!entry->unit) return;
    entry->code = unit->code;
    entry->stack_extent = unit->stack_extent;
    /* A call must try the intrinsic first. */
    Callable *callable = &entry->method->callable;
    if (entry->first > 0 || callable->executable->intrinsic) return;
    callable->code = (void *)unit->code;
    callable->code_extent = unit->stack_extent;
}
