/* The memory and collector MXBeans. Pools and collectors have the names of HotSpot's serial
 * collector, which works in the same way. */
#include "../support.h"
#include "vitro/outside.h"

#define POOL "java/lang/management/MemoryPoolMXBean"
#define MANAGER "java/lang/management/MemoryManagerMXBean"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

/* The heap's spaces come first, under their own numbers. */
enum { POOL_CLASSES = SPACE_COUNT, POOL_COUNT };
enum { MANAGER_CLASSES = COLLECTION_KINDS, MANAGER_COUNT };

static const char *const pool_names[POOL_COUNT] = {
    [SPACE_EDEN] = "Eden Space",
    [SPACE_SURVIVOR] = "Survivor Space",
    [SPACE_OLD] = "Tenured Gen",
    [POOL_CLASSES] = "Metaspace",
};

static const char *const manager_names[MANAGER_COUNT] = {
    [COLLECTION_YOUNG] = "Copy",
    [COLLECTION_FULL] = "MarkSweepCompact",
    [MANAGER_CLASSES] = "Metaspace Manager",
};

static const bool manages[MANAGER_COUNT][POOL_COUNT] = {
    [COLLECTION_YOUNG] = {[SPACE_EDEN] = true, [SPACE_SURVIVOR] = true},
    [COLLECTION_FULL] = {[SPACE_EDEN] = true, [SPACE_SURVIVOR] = true, [SPACE_OLD] = true},
    [MANAGER_CLASSES] = {[POOL_CLASSES] = true},
};

/* Each is made when it is first asked for. */
typedef struct Beans {
    Handle pools[POOL_COUNT];
    Handle managers[MANAGER_COUNT];
} Beans;

static WORLD_STATE(Beans, beans);

static Object *make_pool(Thread *thread, int pool) {
    const int64_t no_threshold = -1;
    Object *name = string_new(thread, pool_names[pool]);
    if (!name) return NULL;
    return call_new(thread, "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V", name,
                    pool != POOL_CLASSES, no_threshold, no_threshold);
}

static Object *make_manager(Thread *thread, int manager) {
    const char *class_name = "sun/management/MemoryManagerImpl";
    if (manager != MANAGER_CLASSES) {
        /* The extended kind is missing if the module jdk.management is. */
        class_name = "com/sun/management/internal/GarbageCollectorExtImpl";
        if (!class_try_load(thread, loader_boot(), symbol_of(class_name)))
            class_name = "sun/management/GarbageCollectorImpl";
    }
    Object *name = thread->exception ? NULL : string_new(thread, manager_names[manager]);
    return name ? call_new(thread, class_name, "(Ljava/lang/String;)V", name) : NULL;
}

typedef struct BeanKind {
    const char *interface;
    Handle *handles;
    int count;
    Object *(*make)(Thread *thread, int index);
} BeanKind;

/* Those whose bits are set in `wanted`. */
static Slot list_beans(Thread *thread, BeanKind kind, unsigned wanted) {
    wanted &= (1U << kind.count) - 1;
    Array *list = library_array_new(thread, symbol_of(kind.interface), __builtin_popcount(wanted));
    HOLD(list);
    int32_t length = 0;
    for (int i = 0; i < kind.count && !thread->exception; i++) {
        if (!(wanted & 1U << i)) continue;
        Object *made = kind.handles[i] ? NULL : kind.make(thread, i);
        /* Another thread may have made one meanwhile. */
        if (made && !kind.handles[i]) kind.handles[i] = handle_create(made);
        if (kind.handles[i]) SET_ELEMENT(list, length++, *kind.handles[i]);
    }
    return object_value(list);
}

static Slot list_pools(Thread *thread, unsigned wanted) {
    return list_beans(thread, (BeanKind){POOL, beans->pools, POOL_COUNT, make_pool}, wanted);
}

static Slot list_managers(Thread *thread, unsigned wanted) {
    return list_beans(thread, (BeanKind){MANAGER, beans->managers, MANAGER_COUNT, make_manager},
                      wanted);
}

static int index_of(const Handle *handles, int count, Slot bean) {
    int index = 0;
    while (index < count - 1 && !(handles[index] && *handles[index] == bean.as_object))
        index++;
    return index;
}

static int pool_of(Slot bean) {
    return index_of(beans->pools, POOL_COUNT, bean);
}

static int manager_of(Slot bean) {
    return index_of(beans->managers, MANAGER_COUNT, bean);
}

/* Classes count as the size of their files, and have no limit. */
static SpaceUsage usage_of(int pool) {
    if (pool != POOL_CLASSES) return heap_usage_for_program((Space)pool);
    size_t size = 0;
    for (const Class *class = class_next(NULL); class; class = class_next(class)) {
        if (class->file) size += class->file->bytes.length;
    }
    return (SpaceUsage){.used = size, .peak = size, .capacity = size};
}

static Slot memory_usage(Thread *thread, size_t used, SpaceUsage usage) {
    const int64_t undefined = -1;
    size_t committed = larger_size(used, usage.capacity);
    int64_t maximum = usage.maximum ? (int64_t)larger_size(committed, usage.maximum) : undefined;
    return object_value(call_new(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", undefined,
                                 (int64_t)used, (int64_t)committed, maximum));
}

BUILTIN(get_all_pools) {
    return list_pools(thread, ~0U);
}

BUILTIN(get_all_managers) {
    return list_managers(thread, ~0U);
}

BUILTIN(get_total_usage) {
    bool is_heap = arguments[1].as_int;
    SpaceUsage total = {0};
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        if (is_heap != (pool != POOL_CLASSES)) continue;
        SpaceUsage usage = usage_of(pool);
        total.used += usage.used;
        total.capacity += usage.capacity;
        total.maximum += usage.maximum;
    }
    return memory_usage(thread, total.used, total);
}

static const BuiltinRow memory_builtins[] = {
    {"getMemoryPools0", NULL, get_all_pools},
    {"getMemoryManagers0", NULL, get_all_managers},
    {"getMemoryUsage0", NULL, get_total_usage},
};
REGISTER_BUILTINS("sun/management/MemoryImpl", memory_builtins)

BUILTIN(get_usage) {
    SpaceUsage usage = usage_of(pool_of(arguments[0]));
    return memory_usage(thread, usage.used, usage);
}

BUILTIN(get_peak_usage) {
    SpaceUsage usage = usage_of(pool_of(arguments[0]));
    return memory_usage(thread, usage.peak, usage);
}

BUILTIN(get_collection_usage) {
    int pool = pool_of(arguments[0]);
    if (pool == POOL_CLASSES) return NO_VALUE;
    SpaceUsage usage = usage_of(pool);
    return memory_usage(thread, usage.used_after_collection, usage);
}

BUILTIN(reset_peak_usage) {
    int pool = pool_of(arguments[0]);
    if (pool != POOL_CLASSES) heap_reset_peak((Space)pool);
    return NO_VALUE;
}

BUILTIN(get_pool_managers) {
    unsigned wanted = 0;
    for (int manager = 0; manager < MANAGER_COUNT; manager++) {
        if (manages[manager][pool_of(arguments[0])]) wanted |= 1U << manager;
    }
    return list_managers(thread, wanted);
}

static const BuiltinRow pool_builtins[] = {
    {"getUsage0", NULL, get_usage},
    {"getPeakUsage0", NULL, get_peak_usage},
    {"getCollectionUsage0", NULL, get_collection_usage},
    {"resetPeakUsage0", NULL, reset_peak_usage},
    {"getMemoryManagers0", NULL, get_pool_managers},
};
REGISTER_BUILTINS("sun/management/MemoryPoolImpl", pool_builtins)

BUILTIN(get_managed_pools) {
    unsigned wanted = 0;
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        if (manages[manager_of(arguments[0])][pool]) wanted |= 1U << pool;
    }
    return list_pools(thread, wanted);
}

static const BuiltinRow manager_builtins[] = {{"getMemoryPools0", NULL, get_managed_pools}};
REGISTER_BUILTINS("sun/management/MemoryManagerImpl", manager_builtins)

BUILTIN(get_collection_count) {
    return long_value((int64_t)heap_collections((CollectionKind)manager_of(arguments[0])).count);
}

static int64_t ask_collection_time(void *kind) {
    return heap_collections(*(const CollectionKind *)kind).nanoseconds;
}

BUILTIN(get_collection_time) {
    CollectionKind kind = (CollectionKind)manager_of(arguments[0]);
    return long_value(outside_number(ask_collection_time, &kind) / NANOSECONDS_PER_MILLISECOND);
}

static const BuiltinRow collector_builtins[] = {
    {"getCollectionCount", NULL, get_collection_count},
    {"getCollectionTime", NULL, get_collection_time},
};
REGISTER_BUILTINS("sun/management/GarbageCollectorImpl", collector_builtins)

/* Single collections are not kept: getLastGcInfo gives null, and listeners hear nothing. */
static const BuiltinRow notification_builtins[] = {
    {"setNotificationEnabled", NULL, builtin_do_nothing}};
REGISTER_BUILTINS("com/sun/management/internal/GarbageCollectorExtImpl", notification_builtins)

static const BuiltinRow information_builtins[] = {
    {"getNumGcExtAttributes", NULL, builtin_do_nothing},
    {"fillGcAttributeInfo", NULL, builtin_do_nothing},
    {"getLastGcInfo0", NULL, builtin_do_nothing},
};
REGISTER_BUILTINS("com/sun/management/internal/GcInfoBuilder", information_builtins)
