/* Finds the first failure of a run: a failed test, or an uncaught exception. */
#include "arrival.h"

#include "rows.h"
#include "scope.h"
#include "sites.h"
#include "vitro/base/object.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/outside/recorder.h"
#include "vitro/thread/thread.h"
#include "why/search.h"

/* A failure is reported soon after its throw, so only the latest throws are remembered. */
enum { REMEMBERED_THROWS = 4096 };

typedef struct Throw {
    uint64_t exception;
    uint64_t moment;
    Location frame; /* the program's own innermost one */
    const MethodInfo *method;
} Throw;

static Throw throws[REMEMBERED_THROWS];
static size_t throw_count;
static Throw failure;

static const Throw *first_throw_of(uint64_t exception) {
    const Throw *found = NULL;
    for (size_t age = 1; age <= smaller_size(throw_count, REMEMBERED_THROWS); age++) {
        const Throw *each = &throws[(throw_count - age) % REMEMBERED_THROWS];
        if (each->exception == exception) found = each;
    }
    return found;
}

static Throw throw_here(const Thread *thread, uint64_t exception) {
    const Frame *own = frame_to_show(frame_top(thread), ~(unsigned)AUTHOR_PROGRAM);
    return (Throw){exception, name_now(thread, PROGRESS_UNDER_WAY), position_of(thread, own),
                   own ? own->method->info : NULL};
}

static void exception_thrown(Thread *thread, __attribute__((unused)) Frame *catcher,
                             __attribute__((unused)) int handler_index) {
    uint64_t exception = object_number(thread->exception);
    if (throw_count && throws[(throw_count - 1) % REMEMBERED_THROWS].exception == exception) return;
    throws[throw_count++ % REMEMBERED_THROWS] = throw_here(thread, exception);
}

/* A framework may fail a test with an exception that it has made and never thrown. */
static void note_outcome(const Mark *mark) {
    Thread *thread = thread_current();
    bool is_failure = mark->kind == MARK_TEST_FAILED
                          ? scope_has_test(mark->test)
                          : mark->kind == MARK_UNCAUGHT && scope_has(thread);
    if (failure.moment || !is_failure) return;
    const Throw *found = first_throw_of(mark->exception_number);
    failure = found ? *found : throw_here(thread, 0);
    replay_stop(thread);
}

/* A deadlock is no event of the replay, so its mark says when it was there. The tick after that is
 * the one at which the last of its threads gives up the processor. */
static uint64_t deadlock_if_first(void) {
    Bytes marks = replay_marks();
    for (Mark mark; mark_take(&marks, &mark);) {
        if (mark.kind == MARK_DEADLOCK) return moment_name_at_end_of(mark.tick + 1);
        if (mark.kind == MARK_TEST_FAILED || mark.kind == MARK_UNCAUGHT) break;
    }
    return 0;
}

uint64_t find_failure(void) {
    if (deadlock_if_first()) return deadlock_if_first();
    replay_keep_checkpoints(0);
    outcomes_watch(note_outcome);
    replay_observe(&(Observer){.exception_thrown = exception_thrown});
    replay_run_to(UINT64_MAX);
    uint64_t moment = find_position(failure.frame, failure.method, failure.moment);
    return moment ? moment : failure.moment;
}
