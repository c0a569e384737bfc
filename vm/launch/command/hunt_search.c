/* Makes a plan of each seed, learns from the results, and stops at a failure. */
#include "hunt.h"

#include <string.h>

enum {
    /* So many plans in turn use what has been learnt, and then one does without. That one is also
     * what -XX:Schedule makes of the seed. */
    INFORMED_IN_A_ROW = 3,
    /* One plan in so many also runs what follows the last test. */
    WHOLE_RUN_PERIOD = 16,
    /* If so many trials all fail, the schedule has nothing to do with it. */
    ENOUGH_FAILURES = 200,
    ENOUGH_FAILED_RUNS = 10,
    ENOUGH_FAILING_SECONDS = 5,
    /* A trial is endless if it takes this many times the ticks of the longest that has passed, and
     * these ticks more. */
    ENDLESS_FACTOR = 50,
    ENDLESS_TICKS = 50 * 1000 * 1000,
};

typedef struct Search {
    Trials *trials;
    Knowledge knowledge;
    bool has_begun;
    uint64_t passed;
    uint64_t failed;
    uint64_t first_limit; /* in ticks, while no trial has passed */
    double first_failure_time;
} Search;

Plan default_plan(void) {
    return (Plan){.settings.is_listed = true, .choices.outside = true};
}

static void begin_next_trial(Search *search) {
    Hunt *hunt = search->trials->hunt;
    Plan plan = default_plan();
    PlanSettings *settings = &plan.settings;
    settings->tick_limit = search->passed ? ENDLESS_FACTOR * search->knowledge.ticks + ENDLESS_TICKS
                                          : search->first_limit;
    if (search->has_begun) {
        uint64_t index = ++hunt->next_seed_index;
        settings->is_listed = false;
        settings->seed = index * hunt->shard_count + hunt->shard;
        if (index % (INFORMED_IN_A_ROW + 1) != 1) settings->knowledge = search->knowledge;
        if (index % WHOLE_RUN_PERIOD != 0) settings->last_test = search->knowledge.test_count;
    }
    search->has_begun = true;
    trials_begin(search->trials, &plan);
}

static void learn(Search *search, const Plan *plan, const Result *result) {
    Knowledge *known = &search->knowledge;
    const Knowledge *shown = &result->knowledge;
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        if (shown->places[i] > known->places[i]) known->places[i] = shown->places[i];
    }
    if (result->kind != RESULT_PASSED) return;
    if (shown->ticks > known->ticks) known->ticks = shown->ticks;
    if (shown->test_count > known->test_count) known->test_count = shown->test_count;
    /* Only a plan that knew the private places has counted the points that later plans will meet.
     */
    if (plan->settings.knowledge.ticks > 0) {
        uint64_t count = known->point_count;
        known->point_count = count ? (3 * count + shown->point_count) / 4 : shown->point_count;
    }
}

static void note_failure(Search *search, const Plan *plan, Result *result, Finding *finding) {
    if (search->failed++ > 0) return;
    search->first_failure_time = clock_now();
    finding->trial_number = search->trials->hunt->tried;
    finding->is_seed_enough = !plan->settings.is_listed && plan->settings.knowledge.ticks == 0 &&
                              !memchr(plan->settings.knowledge.places, PLACE_PRIVATE, PLACE_COUNT);
    plan_copy(&finding->plan, plan);
    result_clear(&finding->result);
    finding->result = *result;
    *result = EMPTY_RESULT;
}

/* Until one trial has passed, a long one may just be a long program. */
static void note_result(Search *search, const Plan *plan, Result *result, Finding *finding) {
    Hunt *hunt = search->trials->hunt;
    learn(search, plan, result);
    uint64_t limit = ENDLESS_FACTOR * search->knowledge.ticks + ENDLESS_TICKS;
    if (result->kind == RESULT_ENDLESS && (!search->passed || result->knowledge.ticks < limit)) {
        search->first_limit = 4 * plan->settings.tick_limit;
        return;
    }
    hunt->tried++;
    search->passed += result->kind == RESULT_PASSED;
    if (is_failure(result)) note_failure(search, plan, result, finding);
}

static bool is_settled(const Search *search) {
    if (!search->failed || search->passed) return search->failed;
    if (search->failed >= ENOUGH_FAILURES) return true;
    return search->failed >= ENOUGH_FAILED_RUNS &&
           clock_now() - search->first_failure_time > ENOUGH_FAILING_SECONDS;
}

void search(Trials *trials, Finding *finding) {
    Hunt *hunt = trials->hunt;
    Search search = {.trials = trials, .first_limit = 4 * (uint64_t)ENDLESS_TICKS};
    Result result = EMPTY_RESULT;
    finding->kind = trials->slot_count ? FOUND_NOTHING : FOUND_NEED_FOR_OUTSIDE;
    hunt->is_searching = true;
    hunt->searched_seconds -= clock_now();
    while (finding->kind == FOUND_NOTHING && !is_settled(&search) && clock_now() < hunt->deadline) {
        while (trials_have_room(trials))
            begin_next_trial(&search);
        const Plan *plan = trials_await(trials, hunt->deadline, &result);
        if (plan && result.kind == RESULT_NEEDS_OUTSIDE) {
            finding->kind = FOUND_NEED_FOR_OUTSIDE;
        } else if (plan) {
            note_result(&search, plan, &result, finding);
        }
        report_progress(hunt);
    }
    hunt->is_searching = false;
    hunt->searched_seconds += clock_now();
    result_clear(&result);
    if (!search.failed) return;
    finding->kind = search.passed || search.failed == 1 ? FOUND_FAILURE : FOUND_ONLY_FAILURES;
    finding->knowledge = search.knowledge;
}
