/* The memory and collector MXBeans. Pools and collectors have the names of HotSpot's serial
 * collector, which works in the same way. */
#include "beans.h"
#include "vitro/corelib/strings.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/loader.h"

#define POOL "java/lang/management/MemoryPoolMXBean"
#define MANAGER "java/lang/management/MemoryManagerMXBean"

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

/* A threshold of -1 is not supported. The young spaces are meant to fill up. */
static Object *make_pool(Thread *thread, int pool) {
    int64_t usage_threshold = pool == SPACE_OLD || pool == POOL_CLASSES ? 0 : -1;
    int64_t collection_threshold = pool == POOL_CLASSES ? -1 : 0;
    Object *name = string_new(thread, pool_names[pool]);
    if (!name) return NULL;
    return call_new(thread, "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V", name,
                    pool != POOL_CLASSES, usage_threshold, collection_threshold);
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

static int index_of(const Handle *handles, int count, const Object *bean) {
    int index = 0;
    while (index < count - 1 && !(handles[index] && *handles[index] == bean))
        index++;
    return index;
}

int pool_of(const Object *bean) {
    return index_of(beans->pools, POOL_COUNT, bean);
}

int manager_of(const Object *bean) {
    return index_of(beans->managers, MANAGER_COUNT, bean);
}

Object *pool_bean(int pool) {
    return beans->pools[pool] ? *beans->pools[pool] : NULL;
}

Object *manager_bean(int manager) {
    return beans->managers[manager] ? *beans->managers[manager] : NULL;
}

/* Classes count as the size of their files, and have no limit. */
SpaceUsage pool_usage(int pool) {
    if (pool != POOL_CLASSES) return heap_usage_for_program((Space)pool);
    size_t size = 0;
    for (const Class *class = class_next(NULL); class; class = class_next(class)) {
        if (class->file) size += class->file->bytes.length;
    }
    return (SpaceUsage){.used = size, .peak = size, .capacity = size};
}

SpaceUsage whole_heap_usage(void) {
    SpaceUsage whole = {.maximum = options.maximum_heap_size};
    for (Space space = 0; space < SPACE_COUNT; space++) {
        SpaceUsage usage = heap_usage_for_program(space);
        whole.used += usage.used;
        whole.capacity += usage.capacity;
        whole.initial += usage.initial;
    }
    if (whole.initial > 0 && options.initial_heap_size) whole.initial = options.initial_heap_size;
    return whole;
}

Object *memory_usage_new(Thread *thread, size_t used, SpaceUsage usage) {
    if (thread->exception) return NULL;
    const int64_t undefined = -1;
    int64_t initial = (int64_t)usage.initial;
    size_t committed = larger_size(used, usage.capacity);
    int64_t maximum = usage.maximum ? (int64_t)larger_size(committed, usage.maximum) : undefined;
    return call_new(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", initial, (int64_t)used,
                    (int64_t)committed, maximum);
}

BUILTIN(get_all_pools) {
    return list_pools(thread, ~0U);
}

BUILTIN(get_all_managers) {
    return list_managers(thread, ~0U);
}

BUILTIN(get_total_usage) {
    bool is_heap = arguments[1].as_int;
    SpaceUsage total = is_heap ? whole_heap_usage() : pool_usage(POOL_CLASSES);
    return object_value(memory_usage_new(thread, total.used, total));
}

static const BuiltinRow memory_builtins[] = {
    {"getMemoryPools0", "()[Ljava/lang/management/MemoryPoolMXBean;", get_all_pools, ALL_JDKS},
    {"getMemoryManagers0", "()[Ljava/lang/management/MemoryManagerMXBean;", get_all_managers,
     ALL_JDKS},
    {"getMemoryUsage0", "(Z)Ljava/lang/management/MemoryUsage;", get_total_usage, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/MemoryImpl", memory_builtins)

BUILTIN(get_usage) {
    SpaceUsage usage = pool_usage(pool_of(arguments[0].as_object));
    return object_value(memory_usage_new(thread, usage.used, usage));
}

BUILTIN(get_peak_usage) {
    SpaceUsage usage = pool_usage(pool_of(arguments[0].as_object));
    return object_value(memory_usage_new(thread, usage.peak, usage));
}

BUILTIN(get_collection_usage) {
    int pool = pool_of(arguments[0].as_object);
    if (pool == POOL_CLASSES) return NO_VALUE;
    SpaceUsage usage = pool_usage(pool);
    return object_value(memory_usage_new(thread, usage.used_after_collection, usage));
}

BUILTIN(reset_peak_usage) {
    int pool = pool_of(arguments[0].as_object);
    if (pool != POOL_CLASSES) heap_reset_peak((Space)pool);
    return NO_VALUE;
}

BUILTIN(get_pool_managers) {
    unsigned wanted = 0;
    for (int manager = 0; manager < MANAGER_COUNT; manager++) {
        if (manages[manager][pool_of(arguments[0].as_object)]) wanted |= 1U << manager;
    }
    return list_managers(thread, wanted);
}

static const BuiltinRow pool_builtins[] = {
    {"getUsage0", "()Ljava/lang/management/MemoryUsage;", get_usage, ALL_JDKS},
    {"getPeakUsage0", "()Ljava/lang/management/MemoryUsage;", get_peak_usage, ALL_JDKS},
    {"getCollectionUsage0", "()Ljava/lang/management/MemoryUsage;", get_collection_usage, ALL_JDKS},
    {"resetPeakUsage0", "()V", reset_peak_usage, ALL_JDKS},
    {"getMemoryManagers0", "()[Ljava/lang/management/MemoryManagerMXBean;", get_pool_managers,
     ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/MemoryPoolImpl", pool_builtins)

BUILTIN(get_managed_pools) {
    unsigned wanted = 0;
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        if (manages[manager_of(arguments[0].as_object)][pool]) wanted |= 1U << pool;
    }
    return list_pools(thread, wanted);
}

static const BuiltinRow manager_builtins[] = {
    {"getMemoryPools0", "()[Ljava/lang/management/MemoryPoolMXBean;", get_managed_pools, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/MemoryManagerImpl", manager_builtins)

BUILTIN(get_collection_count) {
    return long_value(
        (int64_t)heap_collections((CollectionKind)manager_of(arguments[0].as_object)).count);
}

static int64_t ask_collection_time(void *kind) {
    return heap_collections(*(const CollectionKind *)kind).nanoseconds;
}

BUILTIN(get_collection_time) {
    CollectionKind kind = (CollectionKind)manager_of(arguments[0].as_object);
    return long_value(outside_number(ask_collection_time, &kind) / NANOSECONDS_PER_MILLISECOND);
}

static const BuiltinRow collector_builtins[] = {
    {"getCollectionCount", "()J", get_collection_count, ALL_JDKS},
    {"getCollectionTime", "()J", get_collection_time, ALL_JDKS},
};
REGISTER_BUILTINS("sun/management/GarbageCollectorImpl", collector_builtins)
