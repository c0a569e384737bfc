/* Decides what is compiled, and when.
 *
 * The methods that are running at the ends of slices get entry points. One that is passed often
 * becomes a candidate. The hottest few candidates are profiled, and then go to the back end. */
#include "compiler.h"

#include "../slow_paths.h"
#include "jobs.h"
#include "vitro/base/world.h"
#include "vitro/exec/action.h"
#include "vitro/options/options.h"

enum {
    /* A program that ends this soon would gain nothing. */
    SLICES_BEFORE_COMPILING = 40,
    SAMPLED_FRAMES = 3,
    SLICES_PER_FADING = 128,
    MOST_PROFILED = 6,
    PROFILED_PASSES = 600,
    LONGEST_PROFILING_SLICES = 100,
    /* A loop is compiled with what encloses it, unless it goes round more often than this. */
    LONGEST_INCLUDED_LOOP = 5000,
    /* Surprises that take more slices than this to use up a unit's patience cost too little. */
    SLICES_FOR_SURPRISES = 40,
    MOST_VERSIONS = 8,
};

typedef struct Policy {
    uint64_t slices;
    List candidates;
    List profiled;
} Policy;

static WORLD_STATE(Policy, policy);

uint32_t heat_threshold = HOT;

static bool is_enabled(void) {
    return options.use_compiler && !options.exact_form && !actions_are_watched;
}

bool compiler_is_eager(void) {
    return options.compile_after && is_enabled();
}

/* A hot swap gives a method another Executable, and leaves its old entry points behind. */
static bool is_current(const EntryPoint *entry) {
    const Executable *executable = entry->method->callable.executable;
    return executable && executable->profile == entry->profile && !entry->method->owner->is_unloaded;
}

static bool wants_code(const EntryPoint *entry) {
    return !entry->is_given_up && !entry->awaited_serial && (!entry->unit || entry->is_suspect) &&
           is_current(entry);
}

bool policy_note_heat(EntryPoint *entry) {
    if (options.compile_after) return wants_code(entry);
    if (entry->is_candidate || !wants_code(entry)) return false;
    entry->is_candidate = true;
    list_add(&policy->candidates, entry);
    return false;
}

/* ---- Choosing ---- */

static void remove_at(List *list, uint32_t index) {
    list->items[index] = list->items[--list->count];
}

static void fade_candidates(void) {
    List *candidates = &policy->candidates;
    for (uint32_t i = candidates->count; i-- > 0;) {
        EntryPoint *entry = candidates->items[i];
        entry->heat /= 2;
        entry->is_candidate = entry->heat >= HOT / 2;
        if (!entry->is_candidate) remove_at(candidates, i);
    }
}

/* A longer method gains more from each pass, and may well inline the shorter ones. */
static uint64_t priority_of(const EntryPoint *entry) {
    enum { LONG = 32 };
    return (uint64_t)entry->heat * smaller_size(entry->last - entry->first + 1, LONG);
}

static void profile_hottest(void) {
    List *candidates = &policy->candidates;
    uint32_t best = 0;
    for (uint32_t i = 1; i < candidates->count; i++) {
        if (priority_of(candidates->items[i]) > priority_of(candidates->items[best])) best = i;
    }
    EntryPoint *entry = candidates->items[best];
    remove_at(candidates, best);
    entry->is_candidate = wants_code(entry) && entry->heat >= HOT / 2;
    if (!entry->is_candidate) return;
    profile_watch(entry->method);
    entry->chosen_slice = policy->slices;
    entry->chosen_clock = entry->profile->clock;
    list_add(&policy->profiled, entry);
}

static bool is_ready(const EntryPoint *entry) {
    return entry->is_suspect || entry->profile->clock - entry->chosen_clock >= PROFILED_PASSES;
}

/* One whose heat is gone has been inlined into other code meanwhile. */
static bool has_gone_cold(const EntryPoint *entry) {
    if (!wants_code(entry)) return true;
    if (entry->is_suspect) return false;
    bool is_late = policy->slices - entry->chosen_slice > LONGEST_PROFILING_SLICES;
    return entry->heat < HOT / 2 || (is_late && !is_ready(entry));
}

static void drop_cold_ones(void) {
    List *profiled = &policy->profiled;
    for (uint32_t i = profiled->count; i-- > 0;) {
        EntryPoint *entry = profiled->items[i];
        if (!has_gone_cold(entry)) continue;
        entry->is_candidate = false;
        entry->heat = 0;
        remove_at(profiled, i);
    }
}

static EntryPoint *outermost_around(EntryPoint *loop) {
    const List *entries = &loop->profile->entries;
    for (uint32_t i = 0; !loop->unit && entries->items[i] != loop; i++) {
        EntryPoint *outer = entries->items[i];
        bool is_frequent = (uint64_t)outer->heat * LONGEST_INCLUDED_LOOP >= loop->heat;
        if (outer->last >= loop->last && outer->heat > 1 && is_frequent && wants_code(outer) &&
            !outer->unit) {
            return outer;
        }
    }
    return loop;
}

static EntryPoint *take_ready(void) {
    List *profiled = &policy->profiled;
    EntryPoint *best = NULL;
    for (uint32_t i = 0; i < profiled->count; i++) {
        EntryPoint *entry = profiled->items[i];
        if (is_ready(entry) && (!best || priority_of(entry) > priority_of(best))) best = entry;
    }
    if (!best) return NULL;
    list_remove(profiled, best);
    best->is_candidate = false;
    return outermost_around(best);
}

static void keep_workers_busy(void) {
    for (int worker = 0; worker < worker_count(); worker++) {
        bool has_work = policy->profiled.count > (uint32_t)worker;
        if (!job_finish(worker, has_work)) continue;
        drop_cold_ones();
        EntryPoint *entry = take_ready();
        if (entry) job_start(worker, entry);
    }
}

/* ---- Surprises ---- */

/* The first time, the interpreter watches what happens after the unit's exits. The second time, the
 * unit is made anew with what it has seen. */
static void doubt(Unit *unit) {
    EntryPoint *entry = unit->entry;
    if (!entry->is_suspect) {
        entry->is_suspect = true;
        for (uint32_t i = 0; i < unit->methods.count; i++)
            profile_watch_again(unit->methods.items[i]);
    } else if (options.compile_after) {
        entry->surprised_versions++;
        entry_discard(entry);
    } else if (!entry->is_candidate && !entry->awaited_serial) {
        entry->is_candidate = true;
        entry->heat = HOT * HOT;
        list_add(&policy->profiled, entry);
    }
}

void policy_note_surprises(Unit *unit) {
    uint64_t slices = policy->slices - unit->first_surprise_slice;
    bool is_in_use = unit->entry->unit == unit && unit->entry->surprised_versions < MOST_VERSIONS;
    if (is_in_use && slices <= SLICES_FOR_SURPRISES) doubt(unit);
    unit->surprises = 0;
    unit->first_surprise_slice = policy->slices;
}

/* ---- The interpreter's calls ---- */

void compiler_note_plan(Method *method) {
    if (!compiler_is_eager()) return;
    heat_threshold = (uint32_t)smaller_size(options.compile_after, UINT32_MAX);
    profile_watch(method);
}

Resumption slow_compile(Thread *thread, Frame *frame) {
    EntryPoint *entry = site_at(frame, frame->position)->entry;
    job_run_now(entry);
    entry->is_given_up |= !entry->unit;
    return resume_at(thread, frame->position);
}

/* For testing. Which code goes must not matter, so it need not be the same in a replay. */
static void discard_at_random(const Thread *thread) {
    enum { ONE_IN = 8 };
    static uint64_t seed;
    seed = seed * HASH_MULTIPLIER + 1;
    const Frame *frame = frame_top(thread);
    if (frame && (seed >> 32) % ONE_IN == 0) units_discard(frame->method);
}

void compiler_sample(const Thread *thread) {
    if (!is_enabled() || code_space_is_full()) return;
    if (options.discard_compiled_code) discard_at_random(thread);
    if (++policy->slices < SLICES_BEFORE_COMPILING || options.compile_after) return;
    if (jobs_are_impossible()) return;
    const Frame *frame = frame_top(thread);
    for (int depth = 0; frame && depth < SAMPLED_FRAMES; depth++, frame = frame_caller(frame))
        profile_of(frame->method);
    if (policy->slices % SLICES_PER_FADING == 0) fade_candidates();
    while (policy->candidates.count > 0 && policy->profiled.count < MOST_PROFILED)
        profile_hottest();
    keep_workers_busy();
}
