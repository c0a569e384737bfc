/* Cuts a failing schedule down, by delta debugging (Zeller and Hildebrandt, 2002): it leaves out
 * ever shorter runs of choices. A choice may matter only together with another, so it then tries
 * the pairs. */
#include "hunt.h"

#include <string.h>

enum {
    LONGEST_SECONDS = 10,
    /* Up to this many choices, trying each alone and each pair is cheap. */
    FEW_CHOICES = 48,
};

typedef struct Shrinking {
    Trials *trials;
    Finding *finding;
    double deadline;
    bool has_shrunk;
} Shrinking;

static size_t count_of(const Shrinking *shrinking) {
    return choice_count(&shrinking->finding->plan.choices);
}

static bool is_same_failure(const Result *first, const Result *second) {
    return first->kind == second->kind &&
           strcmp(first->signature.data, second->signature.data) == 0;
}

/* A trial reports the choices that it could make, which may be fewer than it was given. */
static bool await_one(Shrinking *shrinking) {
    static Result result = EMPTY_RESULT;
    Finding *finding = shrinking->finding;
    const Plan *plan = trials_await(shrinking->trials, shrinking->deadline, &result);
    if (!plan) return false;
    if (!plan->settings.is_listed || plan->settings.seed != finding->plan.settings.seed ||
        !is_same_failure(&result, &finding->result)) {
        return true;
    }
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        uint8_t *known = &finding->knowledge.places[i];
        if (result.knowledge.places[i] > *known) *known = result.knowledge.places[i];
    }
    if (finding->plan.settings.is_listed && choice_count(&result.choices) >= count_of(shrinking)) {
        return true;
    }
    Plan shorter = {plan->settings, result.choices};
    plan_copy(&finding->plan, &shorter);
    shrinking->has_shrunk = true;
    return true;
}

static void await_all(Shrinking *shrinking) {
    while (await_one(shrinking)) {
    }
}

static bool goes_on(const Shrinking *shrinking) {
    return !shrinking->has_shrunk && clock_now() < shrinking->deadline;
}

static void try_plan(Shrinking *shrinking, const Plan *plan) {
    while (!trials_have_room(shrinking->trials) && await_one(shrinking)) {
    }
    if (goes_on(shrinking)) trials_begin(shrinking->trials, plan);
}

/* Tries the choices from `start` up to `end`, or all but those. `also` is one more to leave out. */
static void try_part(Shrinking *shrinking, size_t start, size_t end, bool keeps, size_t also) {
    static Plan plan = {.choices.outside = true};
    const Plan *whole = &shrinking->finding->plan;
    plan.settings = whole->settings;
    plan.choices.length = 0;
    for (size_t i = 0; i < count_of(shrinking); i++) {
        if ((i >= start && i < end) == keeps && i != also) {
            buffer_append(&plan.choices, (const Choice *)whole->choices.data + i, sizeof(Choice));
        }
    }
    try_plan(shrinking, &plan);
}

/* Each of these is true if it has made the schedule shorter. */

static bool try_without_parts(Shrinking *shrinking, size_t size) {
    shrinking->has_shrunk = false;
    size_t count = count_of(shrinking);
    for (size_t end = count; end > 0 && goes_on(shrinking); end -= size < end ? size : end)
        try_part(shrinking, size < end ? end - size : 0, end, false, SIZE_MAX);
    await_all(shrinking);
    return shrinking->has_shrunk;
}

static bool try_few(Shrinking *shrinking) {
    shrinking->has_shrunk = false;
    size_t count = count_of(shrinking);
    for (size_t i = 0; i < count && count > 1 && goes_on(shrinking); i++)
        try_part(shrinking, i, i + 1, true, SIZE_MAX);
    for (size_t i = 0; i < count && count > 2; i++) {
        for (size_t j = i + 1; j < count && goes_on(shrinking); j++)
            try_part(shrinking, i, i + 1, false, j);
    }
    await_all(shrinking);
    return shrinking->has_shrunk;
}

static void cut_down(Shrinking *shrinking) {
    size_t size = count_of(shrinking);
    while (count_of(shrinking) > 0 && clock_now() < shrinking->deadline) {
        if (size > count_of(shrinking)) size = count_of(shrinking);
        if (try_without_parts(shrinking, size)) continue;
        if (size > 1) {
            size = (size + 1) / 2;
        } else if (count_of(shrinking) > FEW_CHOICES || !try_few(shrinking)) {
            return;
        }
    }
}

/* An endless trial costs its whole limit, so that is lowered. */
void shrink(Trials *trials, Finding *finding) {
    enum { ENDLESS_FACTOR = 10, ENDLESS_TICKS = 2 * 1000 * 1000 };
    Shrinking shrinking = {trials, finding, clock_now() + LONGEST_SECONDS, false};
    Plan listed = {finding->plan.settings, finding->result.choices};
    listed.settings.is_listed = true;
    uint64_t ticks = finding->result.kind == RESULT_ENDLESS ? finding->knowledge.ticks
                                                            : finding->result.knowledge.ticks;
    listed.settings.tick_limit = ENDLESS_FACTOR * ticks + ENDLESS_TICKS;
    finding->first_choice_count = choice_count(&listed.choices);
    try_plan(&shrinking, &listed);
    await_all(&shrinking);
    if (finding->plan.settings.is_listed) cut_down(&shrinking);
}
