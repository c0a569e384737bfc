/* An observer with a probe at the entry of each hook, which turns what they report into marks. */
#include "vitro/jdk/outcomes.h"

#include "../support.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/runtime/observer.h"
#include "watching.h"

#include <string.h>

typedef struct Test {
    uint64_t number;
    bool has_outcome;
} Test;

typedef struct Outcomes {
    Table tests; /* the latest of each key */
    uint64_t test_count;
    Table deadlocked; /* the threads of the deadlocks that were found at the last look, by number */
} Outcomes;

static WORLD_STATE(Outcomes, outcomes);

static List listeners = {.outside = true};
static Table hooked_classes = {.outside = true}; /* the first hook of each, by the class's name */

static void append_thread_name(Buffer *text, const Thread *thread) {
    append_text_field(text, thread->object, "name");
}

static void report(const Thread *thread, Mark mark, const Object *exception) {
    Buffer thread_name = {0};
    append_thread_name(&thread_name, thread);
    mark.thread = thread->number;
    mark.thread_name = thread_name.data;
    ExceptionTexts texts = exception_describe(exception, &mark);
    for (uint32_t i = 0; i < listeners.count; i++)
        ((OutcomeListener)listeners.items[i])(&mark);
    exception_texts_free(&texts);
    buffer_clear(&thread_name);
}

/* ---- Tests ---- */

static Test *begin_test(uint64_t key) {
    Test *test = world_reallocate(table_get(&outcomes->tests, key), sizeof *test);
    *test = (Test){.number = ++outcomes->test_count};
    table_put(&outcomes->tests, key, test);
    return test;
}

void report_test_start(Thread *thread, uint64_t key, const char *test) {
    const Test *running = table_get(&outcomes->tests, key);
    if (running && !running->has_outcome) return;
    uint64_t number = begin_test(key)->number;
    report(thread, (Mark){.kind = MARK_TEST_STARTED, .test_number = number, .test = test}, NULL);
}

void report_test_outcome(Thread *thread, uint64_t key, const char *test, MarkKind outcome,
                         const Object *exception) {
    Test *running = table_get(&outcomes->tests, key);
    if (!running) running = begin_test(key);
    if (running->has_outcome) return;
    running->has_outcome = true;
    report(thread, (Mark){.kind = outcome, .test_number = running->number, .test = test},
           exception);
}

/* ---- Uncaught exceptions ---- */

/* A thread that Thread.stop has ended is not reported by the class library either. */
static void dispatch_uncaught(Thread *thread, const Slot *arguments) {
    const Object *exception = arguments[0].as_object;
    if (!exception || is_library_subtype(exception->class, SYMBOL("java/lang/ThreadDeath"))) return;
    report(thread, (Mark){.kind = MARK_UNCAUGHT}, exception);
}

static const Hook thread_hooks[] = {
    {"java/lang/Thread", "dispatchUncaughtException", "(L", dispatch_uncaught},
    {0},
};

/* ---- Deadlocks ---- */

static void append_wait(Buffer *text, const Thread *thread) {
    const Object *lock = thread->awaited ? thread->awaited : java_thread_park_blocker(thread);
    buffer_format(text, "%s\"", text->length > 0 ? "\n" : "");
    append_thread_name(text, thread);
    buffer_format(text, "\" waits for a %s, which \"", class_external_name(lock->class));
    append_thread_name(text, java_thread_blocker(thread, true));
    buffer_format(text, "\" holds");
}

/* A cycle in which some thread waits with a time-out will come apart by itself. */
static void note_cycle(Thread *const *cycle, Table *deadlocked) {
    bool is_known = true;
    for (Thread *const *member = cycle; *member; member++) {
        if ((*member)->is_timed) return;
        is_known &= table_get(&outcomes->deadlocked, (*member)->number) != NULL;
    }
    Buffer waits = {0};
    for (Thread *const *member = cycle; *member; member++) {
        table_put(deadlocked, (*member)->number, *member);
        append_wait(&waits, *member);
    }
    if (!is_known) report(cycle[0], (Mark){.kind = MARK_DEADLOCK, .message = waits.data}, NULL);
    buffer_clear(&waits);
}

void outcomes_look_for_deadlocks(void) {
    List cycles = {0};
    Table deadlocked = {0};
    java_threads_find_deadlocks(&cycles, true);
    for (uint32_t i = 0; i < cycles.count; i++) {
        if (i == 0 || !cycles.items[i - 1]) note_cycle((Thread **)&cycles.items[i], &deadlocked);
    }
    table_clear(&outcomes->deadlocked);
    outcomes->deadlocked = deadlocked;
    list_clear(&cycles);
}

/* ---- The observer ---- */

/* The hooks of one class stand together. */
static void add_hooks(const Hook *hooks) {
    for (; hooks->class_name; hooks++) {
        uint64_t key = (uintptr_t)symbol_of(hooks->class_name);
        if (!table_get(&hooked_classes, key)) table_put(&hooked_classes, key, (void *)hooks);
    }
}

static const Hook *hook_of(const Method *method) {
    const Symbol *class_name = method->owner->name;
    const Hook *hook = table_get(&hooked_classes, (uintptr_t)class_name);
    for (; hook && hook->class_name && strcmp(hook->class_name, class_name->text) == 0; hook++) {
        if (strcmp(hook->name, method->name->text) == 0 &&
            strncmp(hook->parameters, method->descriptor->text, strlen(hook->parameters)) == 0) {
            return hook;
        }
    }
    return NULL;
}

static bool wants_method(const Method *method) {
    return hook_of(method) != NULL;
}

/* One framework may run under another, as JUnit 4 does under the Platform, and pass its reports
 * on. Only the first of them counts. */
static bool is_passed_on(const Frame *frame) {
    for (frame = frame_caller(frame); frame; frame = frame_caller(frame)) {
        if (hook_of(frame->method)) return true;
    }
    return false;
}

static void method_entered(Thread *thread, Frame *frame) {
    const Hook *hook = hook_of(frame->method);
    if (!hook || is_passed_on(frame)) return;
    hook->report(thread, frame_locals(frame) + !method_is_static(frame->method));
}

void outcomes_watch(OutcomeListener listener) {
    static const Observer observer = {.wants_method = wants_method,
                                      .method_entered = method_entered};
    list_add(&listeners, (void *)listener);
    if (listeners.count > 1) return;
    add_hooks(thread_hooks);
    add_hooks(junit_hooks);
    add_hooks(testng_hooks);
    observer_add(&observer);
}
