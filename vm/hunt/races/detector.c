/* Decides what each action means: an access to check, an edge of happens-before, or neither.
 *
 * java.util.concurrent needs no model of its classes. Its locks, queues and futures are built on
 * volatile fields and on Unsafe, and the edges come from those. */
#include "races.h"

#include "vitro/base/symbol.h"
#include "vitro/corelib/fields.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/policy.h"

#include <unistd.h>

#define THREAD "java/lang/Thread"
#define UNSAFE "jdk/internal/misc/Unsafe"

/* A longer copy is checked at its ends only. */
enum { CHECKED_AT_EACH_END = 16 };

typedef enum Stage { STAGE_BOOTING, STAGE_SINGLE_THREAD, STAGE_DETECTING, STAGE_GIVEN_UP } Stage;

static Stage stage;
static Table actors = {.outside = true}; /* by thread number */
static Actor *latest_actor;

/* Time that a debugger goes through again has been checked already. */
static bool is_detecting(void) {
    return stage == STAGE_DETECTING && journal_is_first_pass();
}

static Actor *welcome(const Thread *thread) {
    Actor *actor = actor_create(thread);
    if (!actor) {
        outside_print(STDERR_FILENO, "vitro: -XX:+DetectRaces ends here, after %d threads\n",
                      MOST_ACTORS);
        stage = STAGE_GIVEN_UP;
        return NULL;
    }
    table_put(&actors, thread->number, actor);
    append_quoted_thread(&actor->name, thread);
    if (!thread->object) return actor;
    actor->is_carrier = thread->object->class->name == SYMBOL("jdk/internal/misc/CarrierThread");
    actor_acquire(actor, thread->object, AT_START);
    return actor;
}

static Actor *actor_of(const Thread *thread) {
    if (LIKELY(latest_actor && latest_actor->thread_number == thread->number)) return latest_actor;
    latest_actor = table_get(&actors, thread->number);
    return latest_actor ? latest_actor : (latest_actor = welcome(thread));
}

/* Gives the actor for whom the thread synchronises now, or NULL. A carrier would order all the
 * virtual threads that it carries. So it counts only where it announces the end of one. */
static Actor *synchronizing_actor(const Thread *thread) {
    Actor *actor = actor_of(thread);
    const Context *context = context_of(thread);
    if (!actor || context->is_for_vm) return NULL;
    if (!actor->is_carrier) return actor;
    return context->ends_virtual_thread ? actor->passenger : NULL;
}

/* ---- Fields and elements ---- */

/* Reads between tryOptimisticRead and validate race by design. */
static void note_lock_state(const Thread *thread, Actor *actor, const Action *action) {
    const Field *field = action->field;
    if (field->name == SYMBOL("exclusiveOwnerThread") && action->kind == ACTION_WRITE) {
        actor_note_owned_lock(actor, action->object, action->value.as_object != NULL);
    } else if (field->owner->name == SYMBOL("java/util/concurrent/locks/StampedLock")) {
        actor->reads_optimistically = thread->frame->method->name == SYMBOL("tryOptimisticRead");
    }
}

static void synchronize(const Thread *thread, const Action *action) {
    Actor *actor = synchronizing_actor(thread);
    if (!actor) return;
    if (action->field) note_lock_state(thread, actor, action);
    if (action->kind != ACTION_WRITE) actor_acquire(actor, action->object, action->offset);
    if (action->kind != ACTION_READ) actor_release(actor, action->object, action->offset);
}

/* All that a thread did before it initialised a class happens before any use of that class. */
static void use_class(const Thread *thread, const Action *action) {
    Actor *actor = actor_of(thread);
    if (!actor) return;
    if (action->field->owner->state == CLASS_INITIALIZED) {
        actor_acquire(actor, action->object, AT_INITIALIZATION);
    } else if (action->kind == ACTION_WRITE) {
        actor_release(actor, action->object, AT_INITIALIZATION);
    }
}

/* The JDK's maps make their views on first use, and do not mind making one twice. */
static bool is_cached_view(const Field *field) {
    const Symbol *name = field->name;
    return field->type == TYPE_OBJECT &&
           (name == SYMBOL("keySet") || name == SYMBOL("values") || name == SYMBOL("entrySet") ||
            name == SYMBOL("navigableKeySet") || name == SYMBOL("descendingMap") ||
            name == SYMBOL("entrySetView") || name == SYMBOL("navigableKeySetView") ||
            name == SYMBOL("descendingMapView") || field->access & ACCESS_STATIC);
}

static void check(Thread *thread, const Action *action) {
    Actor *actor = actor_of(thread);
    if (actor && !(actor->reads_optimistically && action->kind == ACTION_READ)) {
        variable_access(thread, actor, action);
    }
}

static void performing(Thread *thread, const Action *action) {
    const Field *field = action->field;
    int access = field ? field->access : 0;
    if ((access & (ACCESS_FINAL | ACCESS_STATIC)) == ACCESS_FINAL) return;
    CodeKind kind = code_kind(thread->frame->method->owner);
    if ((kind == CODE_LIBRARY && !action->is_volatile) || !is_detecting()) return;
    if (kind == CODE_PROGRAM && access & ACCESS_STATIC) use_class(thread, action);
    if (access & ACCESS_FINAL) return;
    /* Some of java.util.concurrent orders plain references by fences, which name no variable. */
    if (action->is_volatile || (kind == CODE_CONCURRENT && action->type == TYPE_OBJECT)) {
        synchronize(thread, action);
    } else if (kind == CODE_PROGRAM) {
        check(thread, action);
    } else if (kind == CODE_UNSYNCHRONIZED && context_of(thread)->is_checked) {
        if (!field || !is_cached_view(field)) check(thread, action);
    }
}

/* ---- Monitors and native methods ---- */

static void monitor_changed(Thread *thread, Object *object, bool is_entry) {
    if (!is_detecting() || thread != thread_current() || !actor_of(thread)) return;
    actor_of(thread)->are_locks_stale = true;
    Actor *actor = synchronizing_actor(thread);
    if (actor) (is_entry ? actor_acquire : actor_release)(actor, object, AT_MONITOR);
}

static void check_elements(Thread *thread, ActionKind kind, const Slot *array_and_start,
                           int32_t count) {
    Object *array = array_and_start[0].as_object;
    int32_t start = array_and_start[1].as_int;
    for (int32_t i = 0; i < count; i++) {
        if (i == CHECKED_AT_EACH_END && count > 2 * i) i = count - CHECKED_AT_EACH_END;
        size_t offset =
            offsetof(Array, elements) + (size_t)(start + i) * array->class->element_size;
        check(thread, &(Action){.kind = kind, .object = array, .offset = offset});
    }
}

static void start_thread(const Thread *thread, const Object *started) {
    if (stage == STAGE_SINGLE_THREAD) {
        stage = STAGE_DETECTING;
        actions_start();
    }
    Actor *actor = is_detecting() ? actor_of(thread) : NULL;
    if (actor) actor_release(actor, started, AT_START);
}

/* A VarHandle's plain access is as unordered as a field instruction's, but for
 * java.util.concurrent, where a fence goes with it. */
static void use_unsafe(Thread *thread, const Frame *frame) {
    Action action = native_action(frame);
    if (action.kind == ACTION_CALL) return;
    if (!action.is_volatile && action.type != TYPE_OBJECT) return;
    const Frame *user = frame_caller(frame);
    while (!action.is_volatile && user && code_kind(user->method->owner) == CODE_LIBRARY)
        user = frame_caller(user);
    if (action.is_volatile || (user && code_kind(user->method->owner) == CODE_CONCURRENT)) {
        synchronize(thread, &action);
    }
}

static void before_native(Thread *thread, Frame *frame) {
    const Method *method = frame->method;
    const Slot *arguments = frame_locals(frame);
    if (starts_thread(method)) start_thread(thread, arguments[0].as_object);
    if (method->owner->name != SYMBOL(UNSAFE) || !is_detecting()) return;
    if (method->name != SYMBOL("unpark")) {
        use_unsafe(thread, frame);
    } else if (arguments[1].as_object && synchronizing_actor(thread)) {
        actor_release(synchronizing_actor(thread), arguments[1].as_object, AT_PERMIT);
    }
}

/* The VM itself reads a thread's interrupt flag, in a sleep or a wait. */
static void after_native(Thread *thread, Frame *frame) {
    if (!is_detecting() || !thread->object) return;
    const Method *method = frame->method;
    const Slot *arguments = frame_locals(frame);
    if (thread->exception) {
        bool is_interrupted =
            thread->exception->class->name == SYMBOL("java/lang/InterruptedException");
        Actor *actor = is_interrupted ? synchronizing_actor(thread) : NULL;
        if (actor) actor_acquire(actor, thread->object, FIELD_OFFSET(THREAD, "interrupted"));
    } else if (is_library_method(method, SYMBOL("java/lang/System"), SYMBOL("arraycopy"))) {
        if (!context_of(thread)->is_checked) return;
        check_elements(thread, ACTION_READ, &arguments[0], arguments[4].as_int);
        check_elements(thread, ACTION_WRITE, &arguments[2], arguments[4].as_int);
    } else if (is_library_method(method, SYMBOL(UNSAFE), SYMBOL("park"))) {
        Actor *actor = synchronizing_actor(thread);
        if (actor) actor_acquire(actor, thread->object, AT_PERMIT);
    } else if (is_library_method(method, SYMBOL(THREAD), SYMBOL("isAlive"))) {
        Actor *actor = synchronizing_actor(thread);
        if (actor) actor_acquire(actor, arguments[0].as_object, FIELD_OFFSET(THREAD, "eetop"));
    }
}

static bool wants_body(const Method *method) {
    return method->owner->name == SYMBOL(UNSAFE) || code_kind(method->owner) == CODE_UNSYNCHRONIZED;
}

/* ---- Threads ---- */

static void vm_started(__attribute__((unused)) Thread *thread) {
    if (stage == STAGE_BOOTING) stage = STAGE_SINGLE_THREAD;
}

/* The starter of a virtual thread has set its state. */
static void thread_started(Thread *thread) {
    Actor *actor = is_detecting() && thread->is_virtual ? actor_of(thread) : NULL;
    if (!actor) return;
    actor->name.length = 0;
    append_quoted_thread(&actor->name, thread);
    actor_acquire(actor, thread->object, FIELD_OFFSET("java/lang/VirtualThread", "state"));
}

static void thread_mounted(Thread *thread) {
    contexts_forget();
    Actor *carrier = is_detecting() ? actor_of(thread->carrier) : NULL;
    if (carrier) carrier->passenger = actor_of(thread);
}

/* Thread.isAlive reads eetop, which the VM clears. Thread.join goes through the monitor. */
static void thread_ending(Thread *thread) {
    Actor *actor = is_detecting() && !thread->is_virtual ? actor_of(thread) : NULL;
    if (actor) actor_release(actor, thread->object, FIELD_OFFSET(THREAD, "eetop"));
}

void races_create(void) {
    static const ActionObserver of_actions = {performing, before_native, after_native, wants_body};
    static const Observer of_threads = {.vm_started = vm_started,
                                        .thread_started = thread_started,
                                        .thread_mounted = thread_mounted,
                                        .thread_ending = thread_ending};
    actions_observe(&of_actions);
    monitors_observe(monitor_changed);
    observer_add(&of_threads);
}
