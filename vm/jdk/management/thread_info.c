/* ThreadInfo: a thread's state, stack and locks. Every thread is first noted down without letting
 * any other run, so that the picture is of one moment, and only then do constructors run. */
#include <jvmti.h>
#include <stdlib.h>

#include "../stacks/backtrace.h"
#include "../threads/threads.h"
#include "thread_usage.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/runtime/monitor.h"

#define THREAD_INFO "java/lang/management/ThreadInfo"

/* ManagementFactoryHelper's additions to a thread's status. */
enum { STATUS_SUSPENDED = 0x100000, STATUS_IN_NATIVE = 0x400000 };

/* What is noted of a thread, in an Object[]. */
enum { OBJECT, AWAITED, OWNER, STACK, MONITORS, MONITOR_DEPTHS, SYNCHRONIZERS, PART_COUNT };

typedef struct Counters {
    int32_t status;
    int64_t blocked_count;
    int64_t waited_count;
    ContentionTimes times;
} Counters;

typedef struct Request {
    int32_t depth;
    bool with_monitors;
    bool with_synchronizers;
} Request;

/* A carrier is shown as waiting for the virtual thread that it carries. */
static Object *awaited_by(const Thread *subject) {
    if (subject->mounted) return subject->mounted->object;
    Object *blocker = java_thread_park_blocker(subject);
    return blocker ? blocker : monitor_awaited_by(subject);
}

static Object *owner_of_awaited(const Thread *subject) {
    if (subject->mounted) return subject->mounted->object;
    const Object *monitor = monitor_awaited_by(subject);
    const Thread *owner = monitor ? monitor_owner(monitor) : java_thread_blocker(subject, true);
    return owner ? owner->object : NULL;
}

/* Lists the monitors, newest first, that C code or the top frames entered, and their frames' depths
 * (-1 for C code). With NULL arrays it only counts them. */
static int32_t list_monitors(const Thread *subject, int32_t limit, Array *monitors, Array *depths) {
    int32_t count = 0;
    int32_t depth = 0;
    const Frame *frame = frame_top(subject);
    for (uint32_t i = subject->lock_count; i-- > 0;) {
        const LockRecord *lock = &subject->locks[i];
        for (; lock->frame && frame && frame != lock->frame; frame = frame_caller(frame))
            depth++;
        if (lock->object == monitor_awaited_by(subject) ||
            (lock->frame && (!frame || depth >= limit)))
            continue;
        if (monitors) {
            array_set_reference(monitors, count, lock->object);
            ARRAY_ELEMENTS(int32_t, depths)[count] = lock->frame ? depth : -1;
        }
        count++;
    }
    return count;
}

static void note_monitors(Thread *thread, const Thread *subject, Array *parts, Request request) {
    HOLD(parts);
    int32_t count = request.with_monitors ? list_monitors(subject, request.depth, NULL, NULL) : 0;
    SET_ELEMENT(parts, MONITORS, NEW_ARRAY(thread, "java/lang/Object", count));
    SET_ELEMENT(parts, MONITOR_DEPTHS, primitive_array_new(thread, TYPE_INT, count));
    if (thread->exception || count == 0) return;
    list_monitors(subject, request.depth, (Array *)array_reference(parts, MONITORS),
                  (Array *)array_reference(parts, MONITOR_DEPTHS));
}

static Object *synchronizer_owner(const Object *synchronizer) {
    return GET_REFERENCE(synchronizer, SYNCHRONIZER, "exclusiveOwnerThread");
}

/* Adds a handle of it to the list, if it is a synchronizer that some thread owns. */
static void note_if_owned(Object *object, void *handles) {
    if (is_library_subtype(object->class, SYMBOL(SYNCHRONIZER)) && synchronizer_owner(object)) {
        list_add(handles, (void *)handle_create(object));
    }
}

/* The order of the heap is not one that the program may see. */
static int compare_ages(const void *first, const void *second) {
    uint64_t first_number = object_number(**(const Handle *)first);
    uint64_t second_number = object_number(**(const Handle *)second);
    return (first_number > second_number) - (first_number < second_number);
}

static Array *synchronizers_of(Thread *thread, const Thread *subject, const List *owned) {
    int32_t count = 0;
    for (uint32_t i = 0; i < owned->count; i++)
        count += synchronizer_owner(*(Handle)owned->items[i]) == subject->object;
    Array *synchronizers = NEW_ARRAY(thread, "java/lang/Object", count);
    for (uint32_t i = 0; synchronizers && i < owned->count; i++) {
        Object *synchronizer = *(Handle)owned->items[i];
        if (synchronizer_owner(synchronizer) == subject->object)
            SET_ELEMENT(synchronizers, --count, synchronizer);
    }
    return synchronizers;
}

static Array *note_parts(Thread *thread, const Thread *subject, Request request,
                         const List *owned) {
    Array *parts = NEW_ARRAY(thread, "java/lang/Object", PART_COUNT);
    if (!parts) return NULL;
    HOLD(parts);
    SET_ELEMENT(parts, OBJECT, subject->object);
    SET_ELEMENT(parts, AWAITED, awaited_by(subject));
    SET_ELEMENT(parts, OWNER, owner_of_awaited(subject));
    SET_ELEMENT(parts, STACK, stack_trace_of(thread, subject, request.depth));
    SET_ELEMENT(parts, SYNCHRONIZERS, synchronizers_of(thread, subject, owned));
    note_monitors(thread, subject, parts, request);
    return parts;
}

static Counters counters_of(const Thread *subject) {
    int32_t status = java_thread_status(subject);
    if (subject->is_suspended_by_program || thread_is_suspended(subject))
        status |= STATUS_SUSPENDED;
    if (subject->state == THREAD_IN_NATIVE) status |= STATUS_IN_NATIVE;
    if (subject->mounted) status = JVMTI_JAVA_LANG_THREAD_STATE_WAITING;
    return (Counters){status, (int64_t)subject->blocked_count, (int64_t)subject->waited_count,
                      contention_times(subject)};
}

static Object *construct(Thread *thread, const Array *parts, Counters counters) {
    return call_new(thread, THREAD_INFO,
                    "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/"
                    "StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
                    array_reference(parts, OBJECT), counters.status,
                    array_reference(parts, AWAITED), array_reference(parts, OWNER),
                    counters.blocked_count, counters.times.blocked, counters.waited_count,
                    counters.times.waited, array_reference(parts, STACK),
                    array_reference(parts, MONITORS), array_reference(parts, MONITOR_DEPTHS),
                    array_reference(parts, SYNCHRONIZERS));
}

/* `subjects` has NULL for a thread that is not alive. */
static Array *note_all(Thread *thread, const List *subjects, Request request, Counters *counters) {
    List owned = {0};
    if (request.with_synchronizers) {
        heap_collect_fully("Thread Dump"); /* a dead lock belongs to no one */
        heap_walk(note_if_owned, &owned);
        if (owned.count) qsort((void *)owned.items, owned.count, sizeof(Handle), compare_ages);
    }
    Array *notes = NEW_ARRAY(thread, "java/lang/Object", (int32_t)subjects->count);
    HOLD(notes);
    for (uint32_t i = 0; i < subjects->count && !thread->exception; i++) {
        const Thread *subject = subjects->items[i];
        if (!subject) continue;
        counters[i] = counters_of(subject);
        SET_ELEMENT(notes, (int32_t)i, note_parts(thread, subject, request, &owned));
    }
    for (uint32_t i = 0; i < owned.count; i++)
        handle_release(owned.items[i]);
    list_clear(&owned);
    return notes;
}

/* With NULL for `wanted`, every thread. */
static List find_subjects(const Array *wanted) {
    if (!wanted) return java_threads_list();
    List subjects = {0};
    for (int32_t i = 0; i < wanted->length; i++) {
        list_add(&subjects, java_thread_by_id(ARRAY_ELEMENTS(int64_t, wanted)[i]));
    }
    return subjects;
}

static Array *describe_threads(Thread *thread, const Slot *ids, Request request) {
    /* Initialising it later could let a thread end while it is being noted. */
    if (!library_class(thread, SYMBOL("java/lang/StackTraceElement"))) return NULL;
    if (request.depth < 0) request.depth = INT32_MAX;
    List subjects = find_subjects(slot_array(*ids));
    int32_t count = (int32_t)subjects.count;
    WORLD_SCOPED Counters *counters = world_allocate(subjects.count * sizeof *counters);
    Array *notes = note_all(thread, &subjects, request, counters);
    HOLD(notes);
    list_clear(&subjects);
    Array *infos = NEW_ARRAY(thread, THREAD_INFO, count);
    HOLD(infos);
    for (int32_t i = 0; i < count && !thread->exception; i++) {
        const Array *parts = (Array *)array_reference(notes, i);
        if (parts) SET_ELEMENT(infos, i, construct(thread, parts, counters[i]));
    }
    return thread->exception ? NULL : infos;
}

/* ids, depth, results */
BUILTIN(get_thread_info) {
    const Array *infos =
        describe_threads(thread, &arguments[0], (Request){.depth = arguments[1].as_int});
    for (int32_t i = 0; infos && i < infos->length; i++)
        SET_ELEMENT(slot_array(arguments[2]), i, array_reference(infos, i));
    return NO_VALUE;
}

/* ids, with monitors, with synchronizers, depth */
BUILTIN(dump_threads) {
    Request request = {arguments[3].as_int, arguments[1].as_int, arguments[2].as_int};
    return object_value(describe_threads(thread, &arguments[0], request));
}

static const BuiltinRow info_builtins[] = {
    {"getThreadInfo1", "([JI[Ljava/lang/management/ThreadInfo;)V", get_thread_info, ALL_JDKS},
    {"dumpThreads0", "([JZZI)[Ljava/lang/management/ThreadInfo;", dump_threads, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/ThreadImpl", info_builtins)
