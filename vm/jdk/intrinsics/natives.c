/* Native methods that need no frame, since in the cases taken here they neither throw nor collect.
 */
#include <string.h>

#include "tables.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/thread.h"

PURE_INTRINSIC(run_builtin, builtin(thread, arguments))
PURE_INTRINSIC(get_class, object_value(arguments[0].as_object->class->mirror))
PURE_INTRINSIC(hash_code, int_value(object_identity_hash(arguments[0].as_object)))
PURE_INTRINSIC(current_thread, object_value(thread->object))

INTRINSIC(run_builtin_on_heap) {
    enum { BASE = 1 };
    return arguments[BASE].as_object && give(result, builtin(thread, arguments));
}

INTRINSIC(run_builtin_unless_null) {
    return arguments[1].as_object && give(result, builtin(thread, arguments));
}

INTRINSIC(copy_between_alike_arrays) {
    const Array *source = array_argument(arguments, 0);
    Array *target = array_argument(arguments, 2);
    int32_t source_start = arguments[1].as_int;
    int32_t target_start = arguments[3].as_int;
    int32_t count = arguments[4].as_int;
    if (!source || !target) return false;
    const Class *class = source->object.class;
    if (class != target->object.class || !class->component) return false;
    if (!has_range(source, source_start, count) || !has_range(target, target_start, count))
        return false;
    size_t size = class->element_size;
    if ((size_t)count * size > BULK_SIZE) return false;
    uint8_t *first = target->elements + (size_t)target_start * size;
    if (class->element_type == TYPE_OBJECT && count > 0)
        heap_mark_stored((Object **)first, (size_t)count);
    memmove(first, source->elements + (size_t)source_start * size, (size_t)count * size);
    return true;
}

static const Intrinsic object_rows[] = {
    {"getClass()Ljava/lang/Class;", get_class, {0}},
    {"hashCode()I", hash_code, {0}},
};

static const Intrinsic system_rows[] = {
    {"arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V", copy_between_alike_arrays, {0}},
    {"identityHashCode(Ljava/lang/Object;)I", run_builtin, {0}},
};

static const Intrinsic thread_rows[] = {
    {"currentThread()Ljava/lang/Thread;", current_thread, {0}},
};

static const Intrinsic class_rows[] = {
    {"isInstance(Ljava/lang/Object;)Z", run_builtin, {0}},
    {"isAssignableFrom(Ljava/lang/Class;)Z", run_builtin_unless_null, {0}},
    {"isArray()Z", run_builtin, {0}},
    {"isInterface()Z", run_builtin, {0}},
    {"isPrimitive()Z", run_builtin, {0}},
    {"getSuperclass()Ljava/lang/Class;", run_builtin, {0}},
};

static const Intrinsic reference_rows[] = {
    {"refersTo0(Ljava/lang/Object;)Z", run_builtin, {0}},
};

#define PLACE "(Ljava/lang/Object;J"
#define UNSAFE_ROW(name)                                                                           \
    { name, .function = run_builtin_on_heap }
#define ACCESS_ROWS(Name, type)                                                                    \
    UNSAFE_ROW("get" Name PLACE ")" type), UNSAFE_ROW("get" Name "Volatile" PLACE ")" type),       \
        UNSAFE_ROW("put" Name PLACE type ")V"), UNSAFE_ROW("put" Name "Volatile" PLACE type ")V")
#define ATOMIC_ROWS(Name, type)                                                                    \
    ACCESS_ROWS(Name, type), UNSAFE_ROW("compareAndSet" Name PLACE type type ")Z"),                \
        UNSAFE_ROW("compareAndExchange" Name PLACE type type ")" type)

static const Intrinsic unsafe_rows[] = {
    ATOMIC_ROWS("Reference", "Ljava/lang/Object;"),
    ATOMIC_ROWS("Int", "I"),
    ATOMIC_ROWS("Long", "J"),
    ACCESS_ROWS("Boolean", "Z"),
    ACCESS_ROWS("Byte", "B"),
    ACCESS_ROWS("Short", "S"),
    ACCESS_ROWS("Char", "C"),
    ACCESS_ROWS("Float", "F"),
    ACCESS_ROWS("Double", "D"),
    {"loadFence()V", run_builtin, {0}},
    {"storeFence()V", run_builtin, {0}},
    {"fullFence()V", run_builtin, {0}},
};

const IntrinsicTable native_intrinsics[] = {
    TABLE("java/lang/Object", object_rows, NULL),
    TABLE("java/lang/System", system_rows, NULL),
    TABLE("java/lang/Thread", thread_rows, NULL),
    TABLE("java/lang/Class", class_rows, NULL),
    TABLE("java/lang/ref/Reference", reference_rows, NULL),
    TABLE("jdk/internal/misc/Unsafe", unsafe_rows, NULL),
    {0},
};
