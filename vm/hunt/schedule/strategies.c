/* Turns a seed into choices. The seed first picks a strategy and its parameters, since each
 * strategy is likely to find bugs that the others are not.
 *
 * All but the random walk give each thread a priority, and run the highest. A recording of a seeded
 * run depends on every draw that is made here. */
#include "schedule.h"

#include "vitro/base/world.h"

typedef enum StrategyKind {
    /* At one point in `rarity`, any thread may run. */
    STRATEGY_RANDOM_WALK,
    /* Priorities are fixed, but at a few random points the running thread drops below all others
     * (PCT: Burckhardt et al., 2010). It suits bugs that need one thread to be far ahead. */
    STRATEGY_PRIORITY_CHANGE,
    /* Each action draws a priority, and draws again when a conflicting one has run (partial-order
     * sampling: Yuan et al., 2018). It is not distracted by actions that commute. */
    STRATEGY_PARTIAL_ORDER,
    /* Threads drop below all others at one place in `rarity`. Many threads that run the same code
     * then pile up in the same window, and a long run costs no more chances than a short one. */
    STRATEGY_STALL_AT_PLACES,
} StrategyKind;

enum { MOST_CHANGES = 5, MOST_SPURIOUS_WAKES = 4 };

typedef struct Strategy {
    StrategyKind kind;
    uint64_t generator;
    uint64_t rarity;
    uint64_t calm_points; /* so many points pass before the first choice */
    uint64_t change_points[MOST_CHANGES];
    uint64_t place_salt;
    uint64_t stall_rarity;    /* a thread that comes to such a place stalls one time in so many */
    bool stalls_in_order;     /* the thread that stalled first is the first to go on */
    uint64_t delay_rarity;    /* 0 for never */
    uint64_t spurious_rarity; /* 0 for never */
    int spurious_count;
    int64_t highest;
    int64_t lowest;
} Strategy;

static WORLD_STATE(Strategy, strategy);

/* The finaliser of SplitMix64. */
uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static uint64_t draw_below(uint64_t limit) {
    return mix_bits(strategy->generator += HASH_MULTIPLIER) % limit;
}

static bool one_time_in(uint64_t rarity) {
    return rarity > 0 && draw_below(rarity) == 0;
}

static uint64_t draw_power_of_two(int least_bits, int most_bits) {
    return UINT64_C(1) << (least_bits + (int)draw_below((uint64_t)(most_bits - least_bits) + 1));
}

static int64_t draw_priority(void) {
    return (int64_t)draw_below(UINT32_MAX);
}

/* Where nothing is known of the run's length, every order of magnitude is as likely. */
static uint64_t expected_points(const PlanSettings *settings) {
    uint64_t known = settings->knowledge.point_count;
    return known && !one_time_in(4) ? known : draw_power_of_two(3, 16);
}

void strategy_start(const PlanSettings *settings) {
    *strategy = (Strategy){.generator = mix_bits(settings->seed), .highest = UINT32_MAX};
    strategy->kind = (StrategyKind)draw_below(STRATEGY_STALL_AT_PLACES + 1);
    uint64_t length = expected_points(settings);
    strategy->calm_points = one_time_in(8) ? draw_below(length) : 0;
    strategy->rarity =
        strategy->kind == STRATEGY_RANDOM_WALK ? draw_power_of_two(0, 7) : draw_power_of_two(1, 6);
    for (uint64_t i = draw_below(MOST_CHANGES) + 1; i-- > 0;)
        strategy->change_points[i] = draw_below(length) + 1;
    strategy->place_salt = draw_below(UINT64_MAX);
    strategy->stall_rarity = one_time_in(2) ? 1 : draw_power_of_two(1, 4);
    strategy->stalls_in_order = one_time_in(2);
    strategy->delay_rarity = one_time_in(2) ? 0 : draw_power_of_two(0, 9);
    strategy->spurious_rarity = one_time_in(4) ? draw_power_of_two(1, 9) : 0;
}

void strategy_welcome(Runner *runner) {
    runner->priority = draw_priority();
}

void strategy_favour(Runner *runner) {
    runner->priority = ++strategy->highest;
}

static void demote(Runner *runner) {
    runner->priority = --strategy->lowest;
}

static bool is_calm(void) {
    return schedule_point_count() < strategy->calm_points;
}

/* ---- Choosing a thread ---- */

static Thread *any_candidate(void) {
    uint64_t count = 0;
    for (const Thread *thread = next_candidate(NULL); thread; thread = next_candidate(thread))
        count++;
    Thread *chosen = next_candidate(NULL);
    for (uint64_t skipped = count > 1 ? draw_below(count) : 0; skipped > 0; skipped--)
        chosen = next_candidate(chosen);
    return chosen;
}

static Thread *highest_candidate(void) {
    Thread *best = NULL;
    int64_t highest = INT64_MIN;
    for (Thread *thread = next_candidate(NULL); thread; thread = next_candidate(thread)) {
        int64_t priority = runner_of(thread)->priority;
        if (priority <= highest) continue;
        highest = priority;
        best = thread;
    }
    return best;
}

static void redraw_conflicting(const Thread *chosen) {
    Pending action = runner_of(chosen)->pending;
    if (!action.variable) return;
    for (const Thread *thread = next_candidate(NULL); thread; thread = next_candidate(thread)) {
        Runner *other = runner_of(thread);
        if (thread != chosen && other->pending.variable == action.variable &&
            (action.is_write || other->pending.is_write)) {
            other->priority = draw_priority();
        }
    }
}

static bool is_change_point(void) {
    for (int i = 0; i < MOST_CHANGES; i++) {
        if (strategy->change_points[i] == schedule_point_count()) return true;
    }
    return false;
}

static void stall_if_at_place(Runner *runner) {
    if (mix_bits(runner->pending.place + strategy->place_salt) % strategy->rarity != 0) return;
    if (!one_time_in(strategy->stall_rarity)) return;
    if (strategy->stalls_in_order) {
        demote(runner);
    } else {
        runner->priority = strategy->lowest - 1 - draw_priority();
    }
}

static void reconsider_priority(Runner *runner) {
    if (strategy->kind == STRATEGY_PARTIAL_ORDER) {
        runner->priority = draw_priority();
    } else if (strategy->kind == STRATEGY_STALL_AT_PLACES) {
        stall_if_at_place(runner);
    } else if (is_change_point()) {
        demote(runner);
    }
}

/* A spinning thread must get below even those that have stalled. */
static void demote_spinner(Runner *runner) {
    for (const Thread *thread = next_candidate(NULL); thread; thread = next_candidate(thread)) {
        int64_t priority = runner_of(thread)->priority;
        if (priority < strategy->lowest) strategy->lowest = priority;
    }
    demote(runner);
}

Thread *strategy_choose(Thread *thread, Runner *runner, Occasion occasion) {
    if (is_calm()) return NULL;
    if (strategy->kind == STRATEGY_RANDOM_WALK) {
        bool goes_on = occasion == OCCASION_ACTION && !one_time_in(strategy->rarity);
        return goes_on ? thread : any_candidate();
    }
    if (occasion == OCCASION_SPIN) demote_spinner(runner);
    if (occasion == OCCASION_ACTION) reconsider_priority(runner);
    Thread *chosen = highest_candidate();
    if (chosen && strategy->kind == STRATEGY_PARTIAL_ORDER) redraw_conflicting(chosen);
    return chosen;
}

/* ---- The other choices ---- */

uint32_t strategy_choose_among(uint32_t count) {
    return is_calm() ? 0 : (uint32_t)draw_below(count);
}

/* Threads wait far less often than they act, so a wait gets a better chance. */
static bool happens(uint64_t rarity, Occasion occasion) {
    enum { WAIT_ADVANTAGE = 16 };
    if (rarity == 0 || is_calm()) return false;
    return one_time_in(occasion == OCCASION_WAIT ? rarity / WAIT_ADVANTAGE + 2 : rarity);
}

bool strategy_wants_delay(Occasion occasion) {
    return happens(strategy->delay_rarity, occasion);
}

/* The JDK's own threads all wait in loops, so waking them would show nothing. */
Thread *strategy_choose_spurious(Occasion occasion) {
    if (strategy->spurious_count == MOST_SPURIOUS_WAKES) return NULL;
    if (!happens(strategy->spurious_rarity, occasion)) return NULL;
    Thread *chosen = NULL;
    uint64_t count = 0;
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (thread->state != THREAD_WAITING && thread->state != THREAD_PARKED) continue;
        if (!thread_is_runnable(thread) && origin_of(thread).program && one_time_in(++count)) {
            chosen = thread;
        }
    }
    strategy->spurious_count += chosen != NULL;
    return chosen;
}
