/* The memory pools' thresholds, which are checked after each collection. A pool keeps its own
 * thresholds, and the sensors that count crossings and tell the listeners. */
#include "beans.h"
#include "vitro/heap/handle.h"

#define POOL "sun/management/MemoryPoolImpl"

static void trigger(Thread *thread, Object *sensor, SpaceUsage usage) {
    HOLD(sensor);
    Object *description = memory_usage_new(thread, usage.used, usage);
    if (!description) return;
    call_virtual(thread, sensor, "trigger", "(ILjava/lang/management/MemoryUsage;)V", 1,
                 description);
}

static bool is_on(const Object *sensor) {
    return NAMED_FIELD(bool, sensor, "sun/management/Sensor", "on");
}

/* A usage threshold fires when it is crossed; a collection's each time that it is exceeded. */
static void check(Thread *thread, Object *sensor, int64_t threshold, SpaceUsage usage,
                  bool fires_each_time) {
    if (thread->exception) return;
    if (threshold <= 0 || usage.used < (size_t)threshold) {
        if (is_on(sensor)) call_virtual(thread, sensor, "clear", "()V");
    } else if (fires_each_time || !is_on(sensor)) {
        trigger(thread, sensor, usage);
    }
}

static void check_usage(Thread *thread, const Object *bean, int64_t threshold, SpaceUsage usage) {
    check(thread, GET_REFERENCE(bean, POOL, "usageSensor"), threshold, usage, false);
}

void thresholds_check(Thread *thread, CollectionKind kind, const SpaceUsage *after) {
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        Object *bean = pool_bean(pool);
        if (!bean) continue;
        HOLD(bean);
        SpaceUsage usage = pool == POOL_CLASSES ? pool_usage(pool) : after[pool];
        check_usage(thread, bean, NAMED_FIELD(int64_t, bean, POOL, "usageThreshold"), usage);
        if (pool == SPACE_OLD && kind == COLLECTION_YOUNG) continue;
        check(thread, GET_REFERENCE(bean, POOL, "gcSensor"),
              NAMED_FIELD(int64_t, bean, POOL, "collectionThreshold"), usage, true);
    }
}

/* this, the old threshold, the new one */
BUILTIN(set_usage_threshold) {
    const Object *bean = arguments[0].as_object;
    check_usage(thread, bean, arguments[3].as_long, pool_usage(pool_of(bean)));
    return NO_VALUE;
}

BUILTIN(start_sensor) {
    collections_watch();
    return NO_VALUE;
}

static const BuiltinRow threshold_builtins[] = {
    {"setUsageThreshold0", "(JJ)V", set_usage_threshold, ALL_JDKS},
    {"setCollectionThreshold0", "(JJ)V", builtin_do_nothing, ALL_JDKS},
    {"setPoolUsageSensor", "(Lsun/management/Sensor;)V", start_sensor, ALL_JDKS},
    {"setPoolCollectionSensor", "(Lsun/management/Sensor;)V", start_sensor, ALL_JDKS},
};
REGISTER_BUILTINS(POOL, threshold_builtins)
