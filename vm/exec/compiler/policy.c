/* Decides what is compiled, and when.
 *
 * The methods that are running at the ends of slices get entry points. One that is passed HOT times
 * becomes a candidate, and stops counting. The candidates that got there soonest are profiled, and
 * then go to the back end.
 *
 * Optimised code takes LLVM about ten times as long to make as quick code. So while many candidates
 * wait, they get quick code. Those in which slices then often end get the next effort: brisk code
 * while others are waiting for it too, and in the end optimised code. */
#include "compiler.h"

#include "../slow_paths.h"
#include "jobs.h"
#include "vitro/base/world.h"
#include "vitro/exec/action.h"
#include "vitro/options/options.h"

/* Times are in slices. */
enum {
    /* A short program gains only if its time is spent in a few methods. So at first a method must
     * be sampled several times before anything is counted in it. */
    EARLY_TIME = 400,
    EARLY_SAMPLES = 24,
    LONGEST_EARLY_METHOD = 2000, /* in bytes of bytecode */
    SAMPLED_FRAMES = 3,
    /* After this long a candidate's pace is measured again, and samples count half. */
    MEMORY_TIME = 512,
    MOST_PROFILED = 48,
    PROFILED_PASSES = 500,
    LONGEST_PROFILING_TIME = 200,
    /* A loop is compiled with what encloses it, unless it goes round more often than this. */
    LONGEST_INCLUDED_LOOP = 300,
    /* Surprises that take longer than this to use up a unit's patience cost too little. */
    TIME_FOR_SURPRISES = 40,
    MOST_VERSIONS = 10,
    SHORT_QUEUE = 12,
    SAMPLES_FOR_OPTIMIZING = 3,
    SAMPLES_FOR_URGENCY = 80,
    /* Brisk code has less to gain than quick code, so its samples count for less. */
    BRISK_SAMPLES_PER_QUICK = 8,
    /* With -XX:CompileAfter, a count below this gets quick code. */
    COUNT_FOR_OPTIMIZING = 1000,
};

typedef struct Policy {
    uint64_t slices;
    List candidates;
    List profiled;
    List sampled; /* those with code that could be better, in which slices have ended */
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
static bool can_be_compiled(const EntryPoint *entry) {
    const Executable *executable = entry->method->callable.executable;
    return !entry->is_given_up && !entry->awaited_serial && executable &&
           executable->profile == entry->profile && !entry->method->owner->is_unloaded;
}

static bool wants_code(const EntryPoint *entry) {
    return can_be_compiled(entry) && (!entry->unit || entry->is_suspect);
}

static void remove_at(List *list, uint32_t index) {
    list->items[index] = list->items[--list->count];
}

static uint64_t age_of(const EntryPoint *entry) {
    return policy->slices - entry->counting_since;
}

void entry_count_anew(EntryPoint *entry) {
    entry->heat = 0;
    entry->counting_since = policy->slices;
    entry_set_marked(entry, true);
}

/* ---- Candidates ---- */

/* A longer method gains more from each pass, and may well inline the shorter ones. */
static void measure_priority(EntryPoint *entry) {
    enum { LONG = 24 };
    size_t weight = smaller_size(entry->last - entry->first + 1, LONG);
    entry->priority = (uint32_t)(entry->heat * weight / (age_of(entry) + 1));
}

bool policy_note_heat(EntryPoint *entry) {
    if (options.compile_after && wants_code(entry)) return true;
    if (entry->stage == STAGE_PROFILED || profile_is_timing(entry->profile)) return false;
    entry_set_marked(entry, false);
    if (entry->stage == STAGE_CANDIDATE || !wants_code(entry)) return false;
    measure_priority(entry);
    entry->stage = STAGE_CANDIDATE;
    entry->counting_since = policy->slices;
    list_add(&policy->candidates, entry);
    return false;
}

static void dismiss(List *list, uint32_t index) {
    EntryPoint *entry = list->items[index];
    remove_at(list, index);
    entry->stage = STAGE_COUNTING;
    if (can_be_compiled(entry)) entry_count_anew(entry);
}

static void forget_the_past(void) {
    for (uint32_t i = policy->candidates.count; i-- > 0;) {
        if (age_of(policy->candidates.items[i]) > MEMORY_TIME) dismiss(&policy->candidates, i);
    }
    for (uint32_t i = policy->sampled.count; i-- > 0;) {
        EntryPoint *entry = policy->sampled.items[i];
        entry->samples /= 2;
        if (entry->samples == 0) remove_at(&policy->sampled, i);
    }
}

static void profile_best_candidate(void) {
    List *candidates = &policy->candidates;
    uint32_t best = 0;
    for (uint32_t i = 1; i < candidates->count; i++) {
        const EntryPoint *entry = candidates->items[i];
        if (entry->priority > ((EntryPoint *)candidates->items[best])->priority) best = i;
    }
    EntryPoint *entry = candidates->items[best];
    bool is_stale = !wants_code(entry) || entry->heat == 0;
    dismiss(candidates, best);
    if (is_stale) return;
    profile_restart(entry->method);
    entry->stage = STAGE_PROFILED;
    list_add(&policy->profiled, entry);
}

/* ---- Choosing the next job ---- */

static bool is_ready(const EntryPoint *entry) {
    return entry->is_suspect || entry->heat >= PROFILED_PASSES;
}

static EntryPoint *outermost_around(EntryPoint *loop) {
    const List *entries = &loop->profile->entries;
    for (uint32_t i = 0; !loop->unit && entries->items[i] != loop; i++) {
        EntryPoint *outer = entries->items[i];
        bool is_frequent =
            outer->passes > 1 && (uint64_t)outer->passes * LONGEST_INCLUDED_LOOP >= loop->passes;
        if (outer->last >= loop->last && is_frequent && wants_code(outer) && !outer->unit)
            return outer;
    }
    return loop;
}

static EntryPoint *take_best_profiled(void) {
    List *profiled = &policy->profiled;
    EntryPoint *best = NULL;
    for (uint32_t i = profiled->count; i-- > 0;) {
        EntryPoint *entry = profiled->items[i];
        if (!wants_code(entry) || (!is_ready(entry) && age_of(entry) > LONGEST_PROFILING_TIME)) {
            dismiss(profiled, i);
        } else if (is_ready(entry)) {
            if (!entry->is_suspect) measure_priority(entry);
            if (!best || entry->priority > best->priority) best = entry;
        }
    }
    if (!best) return NULL;
    list_remove(profiled, best);
    best->stage = STAGE_COUNTING;
    entry_count_anew(best);
    return outermost_around(best);
}

static bool could_be_better(const EntryPoint *entry) {
    return entry->unit && entry->unit->effort != EFFORT_FULL;
}

static uint32_t promise_of(const EntryPoint *entry) {
    if (!could_be_better(entry) || !can_be_compiled(entry)) return 0;
    return entry->samples / (entry->unit->effort == EFFORT_BRISK ? BRISK_SAMPLES_PER_QUICK : 1);
}

static EntryPoint *take_most_sampled(uint32_t fewest_samples) {
    EntryPoint *best = NULL;
    for (uint32_t i = 0; i < policy->sampled.count; i++) {
        EntryPoint *entry = policy->sampled.items[i];
        if (promise_of(entry) >= (best ? promise_of(best) + 1 : fewest_samples)) best = entry;
    }
    if (!best) return NULL;
    list_remove(&policy->sampled, best);
    best->samples = best->surprised_versions = 0;
    return best;
}

/* False if there is nothing to do. */
static bool start_next_job(int worker) {
    bool is_busy = policy->candidates.count + policy->profiled.count > SHORT_QUEUE;
    EntryPoint *entry = take_most_sampled(SAMPLES_FOR_URGENCY);
    if (!entry && (entry = take_best_profiled())) {
        Effort first_effort = is_busy ? EFFORT_QUICK : EFFORT_FULL;
        return job_start(worker, entry, entry->unit ? entry->unit->effort : first_effort);
    }
    if (!entry) entry = take_most_sampled(SAMPLES_FOR_OPTIMIZING);
    if (!entry) return false;
    bool is_brisk = entry->unit->effort == EFFORT_QUICK && policy->sampled.count > SHORT_QUEUE;
    return job_start(worker, entry, is_brisk ? EFFORT_BRISK : EFFORT_FULL);
}

static void keep_workers_busy(void) {
    for (int worker = 0; worker < worker_count(); worker++) {
        bool has_work = policy->profiled.count + policy->sampled.count > (uint32_t)worker;
        while (job_finish(worker, has_work) && start_next_job(worker)) {
        }
    }
}

/* ---- Surprises ---- */

/* The first time, the interpreter watches what happens after the unit's exits. The second time, the
 * unit is made anew with what it has seen. */
static void doubt(Unit *unit, uint64_t time) {
    /* What an exit loses, against a pass of one instruction and for the time that compiling takes.
     */
    uint32_t loss = unit->effort == EFFORT_QUICK ? 200 : 20;
    EntryPoint *entry = unit->entry;
    if (!entry->is_suspect) {
        entry->is_suspect = true;
        for (uint32_t i = 0; i < unit->methods.count; i++)
            profile_watch_again(unit->methods.items[i]);
    } else if (options.compile_after) {
        entry->surprised_versions++;
        entry_discard(entry);
    } else if (entry->stage != STAGE_CANDIDATE && !entry->awaited_serial) {
        entry->priority = (uint32_t)((uint64_t)unit->patience * loss / (time + 1));
        if (entry->stage != STAGE_PROFILED) list_add(&policy->profiled, entry);
        entry->stage = STAGE_PROFILED;
    }
}

void policy_note_surprises(Unit *unit) {
    uint64_t time = policy->slices - unit->first_surprise_slice;
    bool is_in_use = unit->entry->unit == unit && unit->entry->surprised_versions < MOST_VERSIONS;
    if (is_in_use && time <= TIME_FOR_SURPRISES) doubt(unit, time);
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
    job_run_now(entry, options.compile_after < COUNT_FOR_OPTIMIZING ? EFFORT_QUICK : EFFORT_FULL);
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

/* The frame has most likely just left the code of the outermost entry point around it. */
static void sample_frame(const Frame *frame) {
    Executable *executable = frame->method->callable.executable;
    if (policy->slices < EARLY_TIME && ++executable->early_samples < EARLY_SAMPLES) return;
    const Profile *profile = profile_of(frame->method);
    size_t index = profile ? (size_t)(frame->position - profile->instructions) : 0;
    for (uint32_t i = 0; profile && i < profile->entries.count; i++) {
        EntryPoint *entry = profile->entries.items[i];
        if (!could_be_better(entry) || index < entry->first || index > entry->last) continue;
        if (entry->samples++ == 0) list_add(&policy->sampled, entry);
    }
}

/* A long method takes long to compile and has many callees to profile. A short program would be
 * over before that had paid, and the same holds for compiling the method's callers. */
static bool must_wait(const Frame *frame) {
    return policy->slices < EARLY_TIME && frame->method->info->code_length > LONGEST_EARLY_METHOD;
}

static void sample_frames(const Frame *frame) {
    for (int depth = 0; frame && depth < SAMPLED_FRAMES && !must_wait(frame); depth++) {
        sample_frame(frame);
        frame = frame_caller(frame);
    }
}

void compiler_sample(const Thread *thread) {
    if (!is_enabled() || code_space_is_full()) return;
    if (options.discard_compiled_code) discard_at_random(thread);
    policy->slices++;
    if (options.compile_after || jobs_are_impossible()) return;
    sample_frames(frame_top(thread));
    if (policy->slices % MEMORY_TIME == 0) forget_the_past();
    while (policy->candidates.count > 0 && policy->profiled.count < MOST_PROFILED)
        profile_best_candidate();
    keep_workers_busy();
}
