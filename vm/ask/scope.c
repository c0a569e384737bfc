#include "scope.h"

#include "names.h"
#include "request.h"
#include "rows.h"
#include "sites.h"
#include "vitro/base/world.h"
#include "vitro/exec/moment_name.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/thread.h"

#include <stdlib.h>
#include <string.h>

/* The running tests that --test names, by number, and the threads that run any other test. */
static WORLD_STATE(Table, chosen_tests);
static WORLD_STATE(Table, other_threads);

static bool has_met_thread;
static bool has_met_test;
static Nearest nearest_threads;
static Nearest nearest_tests;
static uint64_t last_tick = UINT64_MAX;

/* ---- Threads ---- */

static const char *name_of(const Thread *thread) {
    static Buffer name = {.outside = true};
    name.length = 0;
    append_name_of_thread(&name, thread);
    return name.data;
}

static bool is_chosen_thread(const Thread *thread) {
    if (!query.thread) return true;
    bool is_chosen = glob_matches(query.thread, name_of(thread));
    has_met_thread |= is_chosen;
    return is_chosen;
}

static void note_thread(Thread *thread) {
    if (!is_chosen_thread(thread)) nearest_offer(&nearest_threads, name_of(thread));
}

/* ---- Tests ---- */

/* "shop.PriceTest.rounds[2]" is matched by its end, without its index, and by its class. */
bool scope_has_test(const char *test) {
    if (!query.test) return true;
    if (!test) return false;
    char *pattern = strdup(query.test);
    char *name = strdup(test);
    char *hash = strchr(pattern, '#');
    if (hash) *hash = '.';
    bool matches = name_matches(pattern, name);
    name[strcspn(name, "[(")] = '\0';
    matches |= name_matches(pattern, name);
    char *last_dot = strrchr(name, '.');
    if (last_dot) *last_dot = '\0';
    matches |= name_matches(pattern, name);
    free(pattern);
    free(name);
    return matches;
}

static void note_test(const Mark *mark) {
    if (!mark->test) return;
    bool is_chosen = scope_has_test(mark->test);
    has_met_test |= is_chosen;
    if (!is_chosen) nearest_offer(&nearest_tests, mark->test);
    Table *table = is_chosen ? chosen_tests : other_threads;
    uint64_t key = is_chosen ? mark->test_number : mark->thread;
    if (mark->kind == MARK_TEST_STARTED) {
        table_put(table, key, table);
    } else {
        table_remove(table, key);
    }
}

/* The file's marks tell at once of a wrong name, and where the last such test ends. */
static void read_test_marks(void) {
    Bytes marks = replay_marks();
    if (marks.length == 0) return;
    uint64_t running = 0;
    for (Mark mark; mark_take(&marks, &mark);) {
        if (!mark.test) continue;
        if (!scope_has_test(mark.test)) {
            nearest_offer(&nearest_tests, mark.test);
            continue;
        }
        has_met_test = true;
        running = mark.kind == MARK_TEST_STARTED ? running + 1 : running - (running > 0);
        last_tick = running ? UINT64_MAX : mark.tick;
    }
    if (!has_met_test)
        refuse("the run has no test %s%s", query.test, nearest_advice(&nearest_tests));
}

/* ---- The scope ---- */

void scope_start(void) {
    static const Observer observer = {.thread_started = note_thread, .thread_ending = note_thread};
    if (query.thread) {
        nearest_threads = nearest_begin(query.thread);
        observer_add(&observer);
    }
    if (query.test) {
        nearest_tests = nearest_begin(query.test);
        read_test_marks();
        outcomes_watch(note_test);
    }
}

bool scope_has(const Thread *thread) {
    if (query.test && (chosen_tests->count == 0 || table_get(other_threads, thread->number))) {
        return false;
    }
    return scheduler_ticks() <= moment_name_tick(query.to) && is_chosen_thread(thread);
}

bool scope_has_row(const Thread *thread, uint64_t moment) {
    return moment >= query.from && moment <= query.to && is_chosen_thread(thread);
}

uint64_t scope_last_tick(void) {
    return query.to == UINT64_MAX ? last_tick : smaller_size(last_tick, moment_name_tick(query.to));
}

void scope_require_names(void) {
    for (Thread *thread = thread_next(NULL); thread && query.thread; thread = thread_next(thread))
        note_thread(thread);
    if (query.thread && !has_met_thread) {
        refuse("the run has no thread %s%s", query.thread, nearest_advice(&nearest_threads));
    }
    if (query.test && !has_met_test) {
        refuse("the run has no test %s%s", query.test, nearest_advice(&nearest_tests));
    }
}
