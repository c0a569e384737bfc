#include "jobs.h"

#include "vitro/base/world.h"
#include "vitro/options/options.h"

#include <stdio.h>
#include <unistd.h>

enum { PATIENCE_GROWTH = 8, MOST_PATIENCE = 1 << 24 };

/* What this world expects of a worker. After a move in time that may not be what it is doing. */
typedef struct Expectations {
    struct {
        EntryPoint *entry;
        uint64_t serial;
    } of[MOST_WORKERS];
} Expectations;

static WORLD_STATE(Expectations, expected);

static Unit *in_progress[MOST_WORKERS];
static bool is_first_worker_gone;

bool jobs_are_impossible(void) {
    return is_first_worker_gone;
}

static void print_compilation(const Unit *unit, size_t code_size) {
    static const char *const efforts[] = {"quick", "brisk", "optimised"};
    const EntryPoint *entry = unit->entry;
    const Method *method = entry->method;
    dprintf(STDOUT_FILENO, "%s %s::%s", code_size ? "compiled" : "not compiled",
            class_external_name(method->owner), method->name->text);
    if (entry->first > 0) {
        dprintf(STDOUT_FILENO, " @ %d", entry->profile->instructions[entry->first].bytecode_index);
    }
    dprintf(STDOUT_FILENO, " (%s, version %d, %u instructions of %u methods, %zu bytes)\n",
            efforts[unit->effort], entry->surprised_versions + 1, unit->size, unit->methods.count,
            code_size);
}

/* What the unit includes must earn its heat again, from the calls that remain. */
static void cool_included(const Unit *unit) {
    for (uint32_t i = 0; i < unit->methods.count; i++) {
        const Profile *profile = ((Method *)unit->methods.items[i])->callable.executable->profile;
        for (uint32_t j = 0; profile && j < profile->entries.count; j++) {
            EntryPoint *entry = profile->entries.items[j];
            bool is_included =
                i > 0 || (entry->first >= unit->entry->first && entry->last <= unit->entry->last);
            if (!is_included || entry->unit) continue;
            entry->heat = 0;
            if (entry->stage != STAGE_CANDIDATE) entry_count_anew(entry);
        }
    }
}

static void take_result(int worker, Bytes machine_code) {
    Unit *unit = in_progress[worker];
    in_progress[worker] = NULL;
    bool is_expected = expected->of[worker].serial == unit->serial;
    if (is_expected && options.print_compilation) print_compilation(unit, machine_code.length);
    if (!is_expected || !unit_install(unit, machine_code)) {
        unit_free(unit);
    } else if (!options.compile_after) {
        cool_included(unit);
    }
}

static void stop_expecting(int worker) {
    EntryPoint *entry = expected->of[worker].entry;
    if (entry && entry->awaited_serial == expected->of[worker].serial) entry->awaited_serial = 0;
    if (entry) expected->of[worker].entry = NULL;
}

static bool finish(int worker, bool waits) {
    static Buffer reply = {.outside = true};
    WorkerState state = worker_poll(worker, waits, &reply);
    if (state == WORKER_BUSY) return false;
    if (state == WORKER_DONE) take_result(worker, buffer_bytes(&reply));
    stop_expecting(worker);
    is_first_worker_gone |= state == WORKER_GONE && worker == 0;
    return state == WORKER_IDLE || (state == WORKER_DONE && finish(worker, waits));
}

bool job_finish(int worker, bool has_work) {
    return (has_work || in_progress[worker] || expected->of[worker].entry) && finish(worker, false);
}

/* If the profile leads to the same code again, its exits are in the nature of the program. */
static bool is_no_better(const Unit *unit) {
    Unit *old = unit->entry->unit;
    if (!old || old->hash != unit->hash) return false;
    if (old->patience < MOST_PATIENCE) old->patience *= PATIENCE_GROWTH;
    unit->entry->is_suspect = false;
    return true;
}

bool job_start(int worker, EntryPoint *entry, Effort effort) {
    static Buffer ir = {.outside = true};
    ir.length = 0;
    if (method_is_wanted(entry->method)) return false;
    if (entry->unit && entry->unit->effort == effort) entry->surprised_versions++;
    Unit *unit = unit_build(entry, effort, &ir);
    entry->is_given_up = !unit;
    if (!unit) return false;
    if (is_no_better(unit)) {
        unit_free(unit);
        return false;
    }
    unit_await(unit);
    in_progress[worker] = unit;
    expected->of[worker].entry = entry;
    expected->of[worker].serial = unit->serial;
    worker_send(worker, buffer_bytes(&ir));
    return true;
}

void job_run_now(EntryPoint *entry, Effort effort) {
    if (code_space_is_full() || !finish(0, true)) return;
    job_start(0, entry, effort);
    finish(0, true);
}
