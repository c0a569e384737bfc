/* The decisions of a seeded run: where they are due, what the default is, and how a list of choices
 * or a strategy departs from it. */
#include "schedule.h"

#include "../trials/trials.h"
#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/outside/journal.h"

enum {
    /* A step has the count of actions above these bits, and that of later decisions within them. So
     * one wait more or less does not shift the steps of the actions that follow. */
    MINOR_STEP_BITS = 16,
    SPIN_REPEATS = 64,
    /* A runnable thread is passed over for between 2^17 and 2^24 ticks, as the seed has it. */
    LEAST_PATIENCE_BITS = 17,
    PATIENCE_STEPS = 8,
    MOST_KEPT_CHOICES = 1 << 21,
};

typedef struct Schedule {
    bool has_started;
    Plan plan;
    uint64_t start_tick;
    uint64_t patience;
    uint64_t point_count;
    Table runners; /* by thread number */
    Runner *latest_runner;
} Schedule;

static WORLD_STATE(Schedule, schedule);

static Buffer made_choices = {.outside = true};

Runner *runner_of(const Thread *thread) {
    Runner *runner = schedule->latest_runner;
    if (LIKELY(runner && runner->number == thread->number)) return runner;
    runner = table_get(&schedule->runners, thread->number);
    if (!runner) {
        runner = world_allocate(sizeof *runner);
        runner->number = thread->number;
        runner->is_of_tool = is_starting_tool_thread();
        table_put(&schedule->runners, thread->number, runner);
        if (schedule->has_started) strategy_welcome(runner);
    }
    return schedule->latest_runner = runner;
}

static void forget_runner(const Thread *thread) {
    world_free(table_remove(&schedule->runners, thread->number));
    schedule->latest_runner = NULL;
}

bool schedule_has_started(void) {
    return schedule->has_started;
}

const PlanSettings *schedule_settings(void) {
    return &schedule->plan.settings;
}

Bytes schedule_choices(void) {
    return buffer_bytes(&made_choices);
}

uint64_t schedule_ticks(void) {
    return schedule->has_started ? scheduler_ticks() - schedule->start_tick : 0;
}

uint64_t schedule_point_count(void) {
    return schedule->point_count;
}

void schedule_adopt(Bytes plan) {
    if (!plan_read(plan, &schedule->plan)) journal_diverged("its schedule cannot be read");
    const PlanSettings *settings = &schedule->plan.settings;
    schedule->has_started = true;
    schedule->start_tick = scheduler_ticks();
    schedule->patience = UINT64_C(1)
                         << (LEAST_PATIENCE_BITS + mix_bits(~settings->seed) % PATIENCE_STEPS);
    strategy_start(settings);
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread))
        strategy_welcome(runner_of(thread));
    actions_start();
}

Thread *next_candidate(const Thread *previous) {
    Thread *thread = thread_next_runnable(previous);
    while (thread && thread_is_held_back(thread))
        thread = thread_next_runnable(thread);
    return thread;
}

/* ---- Choices ---- */

static void note_choice(const Runner *runner, ChoiceKind kind, uint32_t subject) {
    if (!trial_is_running() || made_choices.length == MOST_KEPT_CHOICES * sizeof(Choice)) return;
    Choice choice = {runner->step, runner->number, kind, subject};
    buffer_append(&made_choices, &choice, sizeof choice);
}

/* Takes the thread's next listed choice, if it is of that kind and is for this step. */
static const Choice *take_listed(Runner *runner, ChoiceKind kind) {
    const Choice *choices = (const Choice *)schedule->plan.choices.data;
    size_t count = schedule->plan.choices.length / sizeof(Choice);
    for (; runner->next_choice < count; runner->next_choice++) {
        const Choice *choice = &choices[runner->next_choice];
        if (choice->thread != runner->number || choice->step < runner->step) continue;
        if (choice->step > runner->step || choice->kind != kind) return NULL;
        runner->next_choice++;
        return choice;
    }
    return NULL;
}

static void consider_delay(Runner *runner, Occasion occasion) {
    bool is_wanted = schedule->plan.settings.is_listed ? take_listed(runner, CHOICE_DELAY) != NULL
                                                       : strategy_wants_delay(occasion);
    Thread *woken = is_wanted && next_candidate(NULL) ? clock_delay() : NULL;
    if (!woken) return;
    note_choice(runner, CHOICE_DELAY, 0);
    story_note_delay(woken);
    strategy_favour(runner_of(woken));
}

static void consider_spurious_wake(Runner *runner, Occasion occasion) {
    Thread *woken;
    if (schedule->plan.settings.is_listed) {
        const Choice *choice = take_listed(runner, CHOICE_SPURIOUS);
        woken = choice ? thread_by_number(choice->subject) : NULL;
    } else {
        woken = strategy_choose_spurious(occasion);
    }
    if (!woken || thread_is_runnable(woken) || thread_is_unmounted(woken)) return;
    if (woken->state != THREAD_WAITING && woken->state != THREAD_PARKED) return;
    note_choice(runner, CHOICE_SPURIOUS, woken->number);
    story_note_spurious_wake(woken);
    thread_wake(woken);
    strategy_favour(runner_of(woken));
}

static Thread *first_other_candidate(const Thread *thread) {
    Thread *first = next_candidate(NULL);
    return first == thread ? next_candidate(first) : first;
}

static Thread *default_choice(Thread *thread, Occasion occasion) {
    if (occasion == OCCASION_WAIT) return next_candidate(NULL);
    Thread *other = occasion == OCCASION_SPIN ? first_other_candidate(thread) : NULL;
    return other ? other : thread;
}

static Thread *listed_choice(Runner *runner, Thread *by_default) {
    const Choice *choice = take_listed(runner, CHOICE_SWITCH);
    Thread *listed = choice ? thread_by_number(choice->subject) : NULL;
    return listed && thread_is_runnable(listed) ? listed : by_default;
}

/* Gives the thread that is to run, or NULL if none can. */
static Thread *decide(Thread *thread, Runner *runner, Occasion occasion) {
    clock_ring_due_timers();
    consider_delay(runner, occasion);
    consider_spurious_wake(runner, occasion);
    if (occasion == OCCASION_WAIT) standstill_check(thread);
    Thread *by_default = default_choice(thread, occasion);
    Thread *chosen = schedule->plan.settings.is_listed ? listed_choice(runner, by_default)
                                                       : strategy_choose(thread, runner, occasion);
    if (!chosen) chosen = by_default;
    if (chosen != by_default) note_choice(runner, CHOICE_SWITCH, chosen->number);
    if (chosen != thread) runner->runnable_since = scheduler_ticks();
    if (chosen != thread) story_end_turn(thread, occasion, chosen != by_default);
    return chosen;
}

/* ---- Actions ---- */

/* A thread spins if it keeps coming back to a few variables, and writes none. */
static bool is_spinning(Runner *runner, const Action *action) {
    if (action->kind == ACTION_CALL) return false;
    if (action->kind == ACTION_WRITE || action->kind == ACTION_UPDATE) {
        runner->repeat_count = 0;
        return false;
    }
    for (int i = 0; i < SPIN_WINDOW; i++) {
        if (runner->recent_variables[i] != runner->pending.variable) continue;
        return ++runner->repeat_count % SPIN_REPEATS == 0;
    }
    runner->recent_variables[runner->recent_count++ % SPIN_WINDOW] = runner->pending.variable;
    runner->repeat_count = 0;
    return false;
}

/* The name of a hidden class has a number that depends on the order of events. */
static uint64_t hash_frame(const Frame *frame) {
    const Method *method = frame->method;
    uint64_t class_hash = method->owner->is_hidden ? 0 : method->owner->name->hash;
    return (class_hash << 32 | (method->name->hash ^ method->descriptor->hash)) +
           (uint64_t)frame_bytecode_index(frame) * HASH_MULTIPLIER;
}

static uint32_t place_of(const Thread *thread, Origin origin) {
    uint64_t hash = hash_frame(thread->frame);
    if (origin.program && origin.program != thread->frame) hash += 3 * hash_frame(origin.program);
    return (uint32_t)mix_bits(hash) | UINT32_C(1) << 31;
}

/* No other thread can change a final field, or the contents of a string. */
static bool is_immutable(const Thread *thread, const Action *action) {
    if (action->field) {
        return action->kind == ACTION_READ && action->field->access & ACCESS_FINAL;
    }
    const Symbol *class_name = thread->frame->method->owner->name;
    return action->kind == ACTION_READ && (class_name == SYMBOL("java/lang/StringLatin1") ||
                                           class_name == SYMBOL("java/lang/String"));
}

/* The VM writes a thread's state without an action, so learning would take it for private. */
static bool is_known_private(const Runner *runner, const Action *action) {
    const uint8_t *places = schedule->plan.settings.knowledge.places;
    return places[runner->pending.place % PLACE_COUNT] == PLACE_PRIVATE &&
           !(action->field && action->is_volatile &&
             is_library_code(thread_current()->frame->method) &&
             name_starts_with(action->field->owner->name, "java/lang/Thread"));
}

static bool must_wait(Thread *thread, const Action *action) {
    if (!schedule->has_started || is_immutable(thread, action)) return false;
    Origin origin = origin_of(thread);
    if (origin.is_for_vm) return false;
    Runner *runner = runner_of(thread);
    runner->step = ((runner->step >> MINOR_STEP_BITS) + 1) << MINOR_STEP_BITS;
    runner->pending = (Pending){
        .variable =
            action->object ? object_number(action->object) * HASH_MULTIPLIER + action->offset : 0,
        .place = place_of(thread, origin),
        .is_write = action->kind != ACTION_READ,
    };
    bool spins = is_spinning(runner, action);
    if (spins) clock_hasten();
    bool is_point = spins || !is_known_private(runner, action);
    schedule->point_count += is_point;
    /* Timers ring at every action, so that a list of choices means the same whatever is known. */
    clock_ring_due_timers();
    if (!is_point && !schedule->plan.settings.is_listed) return false;
    story_note_pending(thread, action);
    runner->successor = decide(thread, runner, spins ? OCCASION_SPIN : OCCASION_ACTION);
    return runner->successor != thread;
}

static void wait_for_turn(Thread *thread) {
    thread_give_way(thread, runner_of(thread)->successor);
}

static void performing(Thread *thread, const Action *action) {
    if (!trial_is_running()) return;
    Runner *runner = runner_of(thread);
    if (!runner->pending.place) return;
    trial_note_action(thread, action, runner->pending);
    runner->pending.place = 0;
}

/* The other builtins only compute, or else they wait, and so come to a decision anyway. */
static bool can_be_noticed(const Method *method) {
    const Symbol *name = method->name;
    return method->foreign || starts_thread(method) || name == SYMBOL("notify") ||
           name == SYMBOL("notifyAll") || name == SYMBOL("wait") || name == SYMBOL("wait0") ||
           name == SYMBOL("park") || name == SYMBOL("unpark") || name == SYMBOL("interrupt0") ||
           name == SYMBOL("isAlive") || name == SYMBOL("clone") || name == SYMBOL("halt0");
}

static void before_native(Thread *thread, Frame *frame) {
    if (starts_thread(frame->method)) schedule_start_if_due(thread);
    if (!schedule->has_started) return;
    Action action = native_action(frame);
    if (action.kind == ACTION_CALL && !can_be_noticed(frame->method)) return;
    if (must_wait(thread, &action)) {
        wait_for_turn(thread);
        action = native_action(thread->frame);
    }
    performing(thread, &action);
}

/* ---- The scheduler's questions ---- */

static Thread *choose_next(Thread *thread) {
    Thread *chosen = NULL;
    if (schedule->has_started) {
        Runner *runner = runner_of(thread);
        runner->step++;
        runner->pending = (Pending){0};
        chosen = decide(thread, runner, thread_is_runnable(thread) ? OCCASION_SPIN : OCCASION_WAIT);
    } else {
        clock_ring_due_timers();
        if (!thread_is_runnable(thread)) standstill_check(thread);
    }
    if (thread->state == THREAD_TERMINATED) forget_runner(thread);
    return chosen;
}

/* A loop may have no action in it, or may write as it waits. So whatever the plan, a thread that
 * has been passed over for too long gets its turn. */
static Thread *end_slice(Thread *thread) {
    clock_ring_due_timers();
    standstill_check_progress();
    Thread *other = first_other_candidate(thread);
    if (!other || scheduler_ticks() - runner_of(other)->runnable_since < schedule->patience) {
        return thread;
    }
    runner_of(thread)->runnable_since = scheduler_ticks();
    if (schedule->has_started) {
        strategy_favour(runner_of(other));
        story_end_turn(thread, OCCASION_SPIN, false);
    }
    return other;
}

static uint32_t choose_waiter(Thread *thread, uint32_t count) {
    if (!schedule->has_started) return 0;
    Runner *runner = runner_of(thread);
    runner->step++;
    uint32_t position;
    if (schedule->plan.settings.is_listed) {
        const Choice *choice = take_listed(runner, CHOICE_WAITER);
        position = choice && choice->subject < count ? choice->subject : 0;
    } else {
        position = strategy_choose_among(count);
    }
    if (position > 0) {
        note_choice(runner, CHOICE_WAITER, position);
        story_note_waiter(thread, position, count);
    }
    return position;
}

static void woken(Thread *thread, bool has_timed_out) {
    runner_of(thread)->runnable_since = scheduler_ticks();
    clock_note_wake(thread, has_timed_out);
}

void schedule_create(void) {
    static const SchedulingPolicy policy = {
        .choose_next = choose_next,
        .end_slice = end_slice,
        .choose_waiter = choose_waiter,
        .woken = woken,
        .set_timer = clock_set_timer,
        .monotonic_time = clock_monotonic_time,
        .wall_time = clock_wall_time,
    };
    static const ActionScheduler scheduler = {must_wait, wait_for_turn, before_native, performing};
    scheduling_policy = &policy;
    actions_schedule(&scheduler);
    standstill_create();
}
