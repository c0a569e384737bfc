/* A tree of paths, in which equal ones have the same number. A step is found again through a cache
 * that is small enough to stay near the processor. One that has fallen out is simply added anew. */
#include "races.h"

#include "vitro/base/area.h"

enum { CACHE_BITS = 14, MOST_STEPS = 1 << 24, SPARE_STEPS = 1 << 22 };

typedef struct CachedStep {
    PathStep step;
    uint32_t path;
} CachedStep;

static PathStep *steps;
static uint32_t step_count;
static CachedStep cache[1 << CACHE_BITS];

uint32_t path_extend(PathStep step) {
    uint64_t hash = ((uint64_t)step.previous << 32 ^ (uint64_t)step.detail << 20 ^ step.subject);
    CachedStep *cached = &cache[hash * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
    if (cached->path && memcmp(&cached->step, &step, sizeof step) == 0) return cached->path;
    if (!steps) steps = (PathStep *)area_reserve(MOST_STEPS * sizeof *steps).start;
    if (step_count == MOST_STEPS - 1) return 0;
    steps[++step_count] = step;
    *cached = (CachedStep){step, step_count};
    return step_count;
}

PathStep path_last_step(uint32_t path) {
    return steps[path];
}

bool paths_are_too_many(void) {
    return step_count > MOST_STEPS - SPARE_STEPS;
}

void paths_forget(void) {
    step_count = 0;
    memset(cache, 0, sizeof cache);
}
