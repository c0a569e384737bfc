/* Tells the collector MXBeans of single collections: the latest, and each one for listeners. */
#include "../startup.h"
#include "beans.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#define GC_INFO "com/sun/management/GcInfo"
#define BUILDER "com/sun/management/internal/GcInfoBuilder"
#define MEMORY_USAGE "java/lang/management/MemoryUsage"
#define STRING "Ljava/lang/String;"

/* A listener that falls this far behind misses collections. */
enum { BACKLOG_LIMIT = 1000 };

typedef struct Report {
    int64_t number; /* counts those of its kind from 1 */
    CollectionRecord record;
    SpaceUsage after[SPACE_COUNT];
} Report;

typedef struct Reports {
    Report latest[COLLECTION_KINDS];
    bool has_listeners[COLLECTION_KINDS];
    bool is_watched;
    Thread *idle_watcher;
    List backlog; /* of Report, oldest first */
} Reports;

static WORLD_STATE(Reports, reports);

void jdk_note_collection(const CollectionRecord *record) {
    Report *report = &reports->latest[record->kind];
    report->number++;
    report->record = *record;
    for (Space space = 0; space < SPACE_COUNT; space++)
        report->after[space] = heap_usage(space);
    if (!reports->is_watched || reports->backlog.count == BACKLOG_LIMIT) return;
    Report *copy = world_allocate(sizeof *copy);
    *copy = *report;
    list_add(&reports->backlog, copy);
    if (reports->idle_watcher) thread_wake(reports->idle_watcher);
}

static void journal(size_t *size) {
    *size = (size_t)outside_known_number((int64_t)*size);
}

/* Sizes depend on the release, so they reach the program by way of the journal. */
static Report for_program(Report report) {
    for (Space space = 0; space < SPACE_COUNT; space++) {
        journal(&report.record.used_before[space]);
        journal(&report.after[space].used);
        journal(&report.after[space].capacity);
        journal(&report.after[space].maximum);
        if (recording_version() > 1) {
            journal(&report.after[space].initial);
        } else {
            report.after[space].initial = 0;
        }
    }
    return report;
}

/* Of every pool. The classes' is as it is now. */
static Array *usages_of(Thread *thread, const Report *report, bool is_before) {
    Array *usages = NEW_ARRAY(thread, MEMORY_USAGE, POOL_COUNT);
    HOLD(usages);
    for (int pool = 0; pool < POOL_COUNT && !thread->exception; pool++) {
        bool is_space = pool != POOL_CLASSES;
        SpaceUsage usage = is_space ? report->after[pool] : pool_usage(pool);
        size_t used = is_space && is_before ? report->record.used_before[pool] : usage.used;
        SET_ELEMENT(usages, pool, memory_usage_new(thread, used, usage));
    }
    return usages;
}

static Object *information_of(Thread *thread, Object *builder, const Report *report) {
    HOLD(builder);
    Array *before = usages_of(thread, report, true);
    HOLD(before);
    Array *after = usages_of(thread, report, false);
    HOLD(after);
    Array *extras = NEW_ARRAY(thread, "java/lang/Object", 0);
    if (!extras) return NULL;
    return call_new(thread, GC_INFO,
                    "(L" BUILDER ";JJJ[L" MEMORY_USAGE ";[L" MEMORY_USAGE ";[Ljava/lang/Object;)V",
                    builder, report->number, uptime_at(report->record.start_time),
                    uptime_at(report->record.end_time), before, after, extras);
}

static bool ask_cause(void *record, Buffer *answer) {
    buffer_format(answer, "%s", ((const CollectionRecord *)record)->cause);
    return true;
}

/* A replay collects where the file says, and does not know why. */
static const Symbol *cause_of(CollectionRecord record) {
    Buffer text = {0};
    bool is_journaled = recording_version() > 1 && outside_bytes(ask_cause, &record, &text);
    const Symbol *cause = symbol_of(is_journaled && text.data ? text.data : record.cause);
    buffer_clear(&text);
    return cause;
}

static void notify_listeners(Thread *thread, const Report *report) {
    CollectionKind kind = report->record.kind;
    enum { INFORMATION, NAME, ACTION, CAUSE, PART_COUNT };
    Object *parts[PART_COUNT] = {0};
    HOLD_ALL(parts, PART_COUNT);
    Slot builder = call_virtual(thread, manager_bean(kind), "getGcInfoBuilder", "()L" BUILDER ";");
    parts[INFORMATION] = information_of(thread, builder.as_object, report);
    parts[NAME] = GET_REFERENCE(manager_bean(kind), "sun/management/MemoryManagerImpl", "name");
    parts[ACTION] = optional_string(thread, kind == COLLECTION_YOUNG ? SYMBOL("end of minor GC")
                                                                     : SYMBOL("end of major GC"));
    parts[CAUSE] = optional_string(thread, cause_of(report->record));
    if (thread->exception) return;
    call_virtual(thread, manager_bean(kind), "createGCNotification",
                 "(J" STRING STRING STRING "L" GC_INFO ";)V",
                 outside_wall_time() / NANOSECONDS_PER_MILLISECOND, parts[NAME], parts[ACTION],
                 parts[CAUSE], parts[INFORMATION]);
}

static Report await_report(Thread *thread) {
    reports->idle_watcher = thread;
    while (reports->backlog.count == 0)
        thread_block(thread, THREAD_IN_NATIVE, -1);
    reports->idle_watcher = NULL;
    WORLD_SCOPED Report *oldest = reports->backlog.items[0];
    list_remove(&reports->backlog, oldest);
    return for_program(*oldest);
}

/* What a listener throws, or a full heap, loses that one notification. */
static void watch(Thread *thread) {
    for (;;) {
        Report report = await_report(thread);
        thresholds_check(thread, report.record.kind, report.after);
        thread->exception = NULL;
        if (reports->has_listeners[report.record.kind]) notify_listeners(thread, &report);
        thread->exception = NULL;
    }
}

void management_start_notifier(Thread *thread) {
    java_thread_start_service(thread, "Notification Thread", watch);
}

void collections_watch(void) {
    reports->is_watched = true;
}

BUILTIN(set_notification_enabled) {
    reports->has_listeners[manager_of(arguments[0].as_object)] = arguments[2].as_int;
    collections_watch();
    return NO_VALUE;
}

static const BuiltinRow notification_builtins[] = {
    {"setNotificationEnabled", "(Lcom/sun/management/GarbageCollectorMXBean;Z)V",
     set_notification_enabled, ALL_JDKS},
};
REGISTER_BUILTINS("com/sun/management/internal/GarbageCollectorExtImpl", notification_builtins)

BUILTIN(get_latest_information) {
    Report report = for_program(reports->latest[manager_of(arguments[1].as_object)]);
    if (report.number == 0) return NO_VALUE;
    return object_value(information_of(thread, arguments[0].as_object, &report));
}

/* A GcInfo has no attributes beyond the standard ones. */
static const BuiltinRow information_builtins[] = {
    {"getNumGcExtAttributes", "(Ljava/lang/management/GarbageCollectorMXBean;)I",
     builtin_do_nothing, ALL_JDKS},
    {"fillGcAttributeInfo",
     "(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/String;[C[Ljava/lang/String;)V",
     builtin_do_nothing, ALL_JDKS},
    {"getLastGcInfo0",
     "(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/Object;[C[Ljava/lang/management/"
     "MemoryUsage;[Ljava/lang/management/MemoryUsage;)Lcom/sun/management/GcInfo;",
     get_latest_information, ALL_JDKS},
};
REGISTER_BUILTINS(BUILDER, information_builtins)
