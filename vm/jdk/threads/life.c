/* Ties green threads to their java.lang.Thread objects, from start to end. */
#include "vitro/jdk/java_thread.h"

#include "../management/thread_usage.h"
#include "virtual_threads.h"
#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/heap.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/monitor.h"
#include "vitro/runtime/observer.h"

#include <jvmti.h>
#include <unistd.h>

enum { NORMAL_PRIORITY = 5, SERVICE_PRIORITY = 9 };

typedef struct JavaThreads {
    Handle main_group;
    Table by_id;                /* the live ones */
    uint32_t user_thread_count; /* those that are no daemons */
    Thread *awaiting_last;
    int64_t next_id;
} JavaThreads;

static WORLD_STATE(JavaThreads, java_threads);

Thread *java_thread_of(const Object *object) {
    return thread_by_number((uint32_t)THREAD_FIELD(int64_t, object, "eetop"));
}

int64_t *java_threads_next_id(void) {
    return &java_threads->next_id;
}

Thread *java_thread_by_id(int64_t id) {
    return table_get(&java_threads->by_id, (uint64_t)id);
}

int32_t java_threads_count(bool daemons_only) {
    return (int32_t)(java_threads->by_id.count -
                     (daemons_only ? java_threads->user_thread_count : 0));
}

bool java_thread_is_daemon(const Thread *thread) {
    return thread->is_virtual || (thread->object && thread_holder(thread->object) &&
                                  HOLDER_FIELD(bool, thread->object, "daemon"));
}

/* The class library takes its thread states from the JVM Tool Interface. */
int32_t java_thread_status(const Thread *thread) {
    if (thread_is_unmounted(thread)) return virtual_thread_status(thread);
    int32_t waiting = thread->is_timed ? JVMTI_JAVA_LANG_THREAD_STATE_TIMED_WAITING
                                       : JVMTI_JAVA_LANG_THREAD_STATE_WAITING;
    switch (thread->state) {
    case THREAD_BLOCKED: return JVMTI_JAVA_LANG_THREAD_STATE_BLOCKED;
    case THREAD_WAITING: return waiting | JVMTI_THREAD_STATE_IN_OBJECT_WAIT;
    case THREAD_PARKED: return waiting | JVMTI_THREAD_STATE_PARKED;
    case THREAD_SLEEPING: return waiting | JVMTI_THREAD_STATE_SLEEPING;
    case THREAD_TERMINATED: return JVMTI_JAVA_LANG_THREAD_STATE_TERMINATED;
    default: return JVMTI_JAVA_LANG_THREAD_STATE_RUNNABLE;
    }
}

/* The library looks at the carrier for the state of a mounted thread, and interrupts both. */

void java_thread_publish_state(Thread *thread) {
    Object *object = thread_or_carrier(thread)->object;
    if (thread_holder(object)) {
        HOLDER_FIELD(int32_t, object, "threadStatus") = java_thread_status(thread);
        if (!thread->is_virtual) contention_note_state(thread);
    } else if (thread->is_virtual) {
        virtual_thread_publish_state(thread);
    }
}

bool java_thread_take_interrupt(Thread *thread) {
    Object *object = thread_or_carrier(thread)->object;
    if (!object || !THREAD_FIELD(bool, object, "interrupted")) return false;
    THREAD_FIELD(bool, object, "interrupted") = false;
    return true;
}

void java_thread_rouse(Thread *thread) {
    thread = thread_or_mounted(thread);
    thread->has_permit = true;
    ThreadState state = thread->state;
    if (state == THREAD_WAITING || state == THREAD_PARKED || state == THREAD_SLEEPING) {
        thread_wake(thread);
    }
}

void java_thread_interrupt(Thread *thread) {
    THREAD_FIELD(bool, thread->object, "interrupted") = true;
    THREAD_FIELD(bool, thread_or_carrier(thread)->object, "interrupted") = true;
    java_thread_rouse(thread);
}

void java_thread_stop(Thread *thread, Object *exception) {
    thread->async_exception = exception;
    thread_set_may_be_young(thread, true);
    java_thread_interrupt(thread);
}

/* Thread.eetop is not 0 while the thread is alive. It holds a number, as no address may be seen. */
void java_thread_bind(Thread *thread) {
    THREAD_FIELD(int64_t, thread->object, "eetop") = thread->number;
    table_put(&java_threads->by_id, THREAD_FIELD(uint64_t, thread->object, "tid"), thread);
    java_thread_publish_state(thread);
    if (!java_thread_is_daemon(thread)) java_threads->user_thread_count++;
}

/* The constructor takes the current thread for the parent, which is here the object itself. */
static bool construct_thread(Thread *thread, Object *group, const char *name) {
    HOLD(group);
    Class *class = BOOT_CLASS(thread, "java/lang/Thread");
    if (!class || !class_initialize(thread, class)) return false;
    thread->object = heap_new_object(thread, class);
    if (!thread->object) return false;
    if (jdk_is(JDK_17)) HOLDER_FIELD(int32_t, thread->object, "priority") = NORMAL_PRIORITY;
    if (name) {
        Object *string = string_new(thread, name);
        if (string) {
            call_constructor(thread, thread->object, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                             group, string);
        }
    } else {
        call_constructor(thread, thread->object, "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V",
                         group, NULL);
    }
    if (thread->exception) thread->object = NULL;
    return !thread->exception;
}

static Object *new_main_group(Thread *thread, Object *system, Object *name) {
    if (jdk_is(JDK_25)) {
        return call_new(thread, "java/lang/ThreadGroup",
                        "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", system, name);
    }
    return call_new(thread, "java/lang/ThreadGroup",
                    "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V", NULL, system,
                    name);
}

bool java_thread_make_main(Thread *thread) {
    Object *system = call_new(thread, "java/lang/ThreadGroup", "()V");
    if (!system) return false;
    HOLD(system);
    Object *name = string_new(thread, "main");
    if (!name) return false;
    Object *group = new_main_group(thread, system, name);
    if (!group) return false;
    java_threads->main_group = handle_create(group);
    if (!construct_thread(thread, group, "main")) return false;
    java_threads->next_id = THREAD_FIELD(int64_t, thread->object, "tid") + 1;
    java_thread_bind(thread);
    return true;
}

bool java_thread_attach(Thread *thread, Object *group, const char *name, bool is_daemon) {
    if (!group) group = *java_threads->main_group;
    HOLD(group);
    if (!construct_thread(thread, group, name)) return false;
    HOLDER_FIELD(bool, thread->object, "daemon") = is_daemon;
    if (jdk_is(JDK_17)) call_virtual(thread, group, "add", "(Ljava/lang/Thread;)V", thread->object);
    if (thread->exception) {
        thread->object = NULL;
        return false;
    }
    java_thread_bind(thread);
    NOTIFY(thread_started, thread);
    return true;
}

bool java_thread_attach_unlisted(Thread *thread, Object *group, const char *name) {
    HOLD(group);
    Object *object = NEW_OBJECT(thread, "java/lang/Thread");
    if (!object) return false;
    HOLD(object);
    SET_REFERENCE(object, "java/lang/Thread", "name", string_new(thread, name));
    if (jdk_is(JDK_17)) {
        SET_REFERENCE(object, "java/lang/Thread", "blockerLock",
                      NEW_OBJECT(thread, "java/lang/Object"));
    } else {
        SET_REFERENCE(object, "java/lang/Thread", "interruptLock",
                      NEW_OBJECT(thread, "java/lang/Object"));
        SET_REFERENCE(object, "java/lang/Thread", "holder", NEW_OBJECT(thread, THREAD_HOLDER));
    }
    if (thread->exception) return false;
    object_set_reference(thread_holder(object), HOLDER_OFFSET("group"), group);
    HOLDER_FIELD(int32_t, object, "priority") = NORMAL_PRIORITY;
    HOLDER_FIELD(bool, object, "daemon") = true;
    THREAD_FIELD(int64_t, object, "eetop") = thread->number;
    thread->object = object;
    java_thread_publish_state(thread);
    return true;
}

void java_thread_detach_unlisted(Thread *thread) {
    contention_forget(thread);
    processor_time_forget(thread);
    HOLDER_FIELD(int32_t, thread->object, "threadStatus") = JVMTI_JAVA_LANG_THREAD_STATE_TERMINATED;
    THREAD_FIELD(int64_t, thread->object, "eetop") = 0;
    thread->object = NULL;
}

/* Lies on the starter's native stack. */
typedef struct Service {
    const char *name;
    void (*serve)(Thread *thread);
    Thread *starter;
    bool is_answered;
} Service;

static void run_service(Thread *thread, void *argument) {
    Service *service = argument;
    void (*serve)(Thread * thread) = service->serve;
    Object *system = GET_REFERENCE(*java_threads->main_group, "java/lang/ThreadGroup", "parent");
    bool is_attached = java_thread_attach(thread, system, service->name, true);
    service->is_answered = true;
    thread_wake(service->starter);
    if (!is_attached) return;
    HOLDER_FIELD(int32_t, thread->object, "priority") = SERVICE_PRIORITY;
    serve(thread);
    java_thread_end(thread);
}

void java_thread_start_service(Thread *thread, const char *name, void (*serve)(Thread *thread)) {
    Service service = {name, serve, thread, false};
    if (!thread_create(0, run_service, &service)) return;
    while (!service.is_answered)
        thread_block(thread, THREAD_IN_NATIVE, -1);
}

/* A subclass may have a method of its own with the name of one of Thread's private ones. */
static void call_private(Thread *thread, const Symbol *name, const Symbol *descriptor,
                         Object *argument) {
    Class *class = class_find_loaded(loader_boot(), SYMBOL("java/lang/Thread"));
    Slot arguments[] = {object_value(thread->object), object_value(argument)};
    call_method(thread, class_declared_method(class, name, descriptor), arguments);
}

static void dispatch_uncaught_exception(Thread *thread) {
    Object *exception = thread->exception;
    thread->exception = NULL;
    call_private(thread, SYMBOL("dispatchUncaughtException"), SYMBOL("(Ljava/lang/Throwable;)V"),
                 exception);
    if (!thread->exception) return;
    Buffer name = {0};
    string_append_utf8(&name, THREAD_FIELD(Object *, thread->object, "name"));
    outside_print(STDERR_FILENO,
                  "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                  class_external_name(thread->exception->class), name.data ? name.data : "");
    buffer_clear(&name);
    thread->exception = NULL;
}

static void wake_joiners(Thread *thread) {
    monitor_enter(thread, thread->object, NULL);
    Object *object = thread->object;
    if (!java_thread_is_daemon(thread)) java_threads->user_thread_count--;
    table_remove(&java_threads->by_id, THREAD_FIELD(uint64_t, object, "tid"));
    java_thread_detach_unlisted(thread);
    monitor_notify(thread, object, true);
    monitor_exit(thread, object);
}

void java_thread_end(Thread *thread) {
    if (!thread->object) return;
    if (thread->exception) dispatch_uncaught_exception(thread);
    call_private(thread, SYMBOL("exit"), SYMBOL("()V"), NULL);
    thread->exception = NULL;
    NOTIFY(thread_ending, thread);
    while (thread->lock_count > 0) {
        monitor_exit(thread, thread->locks[thread->lock_count - 1].object);
    }
    wake_joiners(thread);
    thread->exception = NULL;
    thread->async_exception = NULL;
    thread->scoped_value_cache = NULL;
    thread->current_object = NULL;
    if (java_threads->awaiting_last) thread_wake(java_threads->awaiting_last);
}

bool java_thread_has_id(const Thread *thread) {
    return thread->object && THREAD_FIELD(int64_t, thread->object, "tid") != 0;
}

List java_threads_list(void) {
    List threads = {0};
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (java_thread_has_id(thread) && !thread->is_virtual) list_add(&threads, thread);
    }
    return threads;
}

Array *java_threads_array(Thread *thread, List *threads) {
    int32_t count = 0;
    for (uint32_t i = 0; i < threads->count; i++)
        count += threads->items[i] != NULL;
    Array *objects = NEW_ARRAY(thread, "java/lang/Thread", count);
    count = 0;
    for (uint32_t i = 0; objects && i < threads->count; i++) {
        const Thread *member = threads->items[i];
        if (member) SET_ELEMENT(objects, count++, member->object);
    }
    list_clear(threads);
    return objects;
}

bool java_thread_awaits_last(const Thread *thread) {
    return java_threads->awaiting_last == thread;
}

void java_threads_await_last(Thread *thread) {
    uint32_t own_count = thread->object && !java_thread_is_daemon(thread);
    java_threads->awaiting_last = thread;
    while (java_threads->user_thread_count > own_count) {
        thread_block(thread, THREAD_IN_NATIVE, -1);
    }
    java_threads->awaiting_last = NULL;
}
