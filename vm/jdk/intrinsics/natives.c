/* Native methods that need no frame, since in the cases taken here they neither throw nor collect,
 * and the methods of the same classes that are little more than a call of one. */
#include <stdatomic.h>
#include <string.h>

#include "../unsafe/addresses.h"
#include "tables.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/thread.h"

PURE_INTRINSIC(run_builtin, builtin(thread, arguments))
PURE_INTRINSIC(get_class, object_value(arguments[0].as_object->class->mirror))
PURE_INTRINSIC(hash_code, int_value(object_identity_hash(arguments[0].as_object)))
PURE_INTRINSIC(current_thread, object_value(java_thread_current_object(thread)))

PURE_INTRINSIC(is_array, int_value(mirror_class(arguments[0].as_object)->component != NULL))

/* A member class's modifiers come from another attribute than its flags, and may disagree. */
INTRINSIC(is_interface) {
    uint16_t modifiers =
        NAMED_FIELD(uint16_t, arguments[0].as_object, "java/lang/Class", "modifiers");
    return give(result, int_value((modifiers & ACCESS_INTERFACE) != 0));
}

INTRINSIC(one_way_fence) {
    atomic_thread_fence(memory_order_acq_rel);
    return true;
}

#define GET_UNALIGNED(name, CType, value_of)                                                       \
    INTRINSIC(name) {                                                                              \
        const Object *base = arguments[1].as_object;                                               \
        int64_t offset = arguments[2].as_long;                                                     \
        CType value;                                                                               \
        if (!base || is_read_journaled(base, offset, sizeof value)) return false;                  \
        memcpy(&value, object_bytes_at(base, offset), sizeof value);                               \
        return give(result, value_of(value));                                                      \
    }

GET_UNALIGNED(get_unaligned_int, int32_t, int_value)
GET_UNALIGNED(get_unaligned_long, int64_t, long_value)

INTRINSIC(run_builtin_on_heap) {
    enum { BASE = 1 };
    return arguments[BASE].as_object && give(result, builtin(thread, arguments));
}

INTRINSIC(run_builtin_unless_null) {
    return arguments[1].as_object && give(result, builtin(thread, arguments));
}

static bool has_room_for(size_t size) {
    return size <= (size_t)(allocator->limit - allocator->top) || heap_extend_limit(size);
}

INTRINSIC(allocate_instance) {
    const Class *class = arguments[1].as_object ? mirror_class(arguments[1].as_object) : NULL;
    return class && class->state == CLASS_INITIALIZED && class->file && !class->is_mirror_class &&
           !(class->access & (ACCESS_ABSTRACT | ACCESS_INTERFACE)) &&
           has_room_for(class->instance_size) && give(result, builtin(thread, arguments));
}

INTRINSIC(new_array) {
    const Class *component = arguments[0].as_object ? mirror_class(arguments[0].as_object) : NULL;
    const Class *class = component ? component->array_class : NULL;
    size_t length = (uint32_t)arguments[1].as_int;
    return class &&
           has_room_for(align_up(sizeof(Array) + length * class->element_size, sizeof(Slot))) &&
           give(result, builtin(thread, arguments));
}

INTRINSIC(clone_array) {
    const Object *original = arguments[0].as_object;
    return original->class->component && has_room_for(heap_object_size(original)) &&
           give(result, builtin(thread, arguments));
}

INTRINSIC(copy_between_alike_arrays) {
    const Array *source = array_argument(arguments, 0);
    Array *target = array_argument(arguments, 2);
    int32_t source_start = arguments[1].as_int;
    int32_t target_start = arguments[3].as_int;
    int32_t count = arguments[4].as_int;
    if (!source || !target) return false;
    const Class *class = source->object.class;
    if (!class->component || !target->object.class->component) return false;
    if (class != target->object.class && !class_is_subtype(class, target->object.class))
        return false;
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
    {"getClass()Ljava/lang/Class;", get_class, {0}, ALL_JDKS},
    {"hashCode()I", hash_code, {0}, ALL_JDKS},
    {"clone()Ljava/lang/Object;", clone_array, {0}, ALL_JDKS},
};

static const Intrinsic array_rows[] = {
    {"newArray(Ljava/lang/Class;I)Ljava/lang/Object;", new_array, {0}, ALL_JDKS},
};

/* Only compiled code can do without its frame, where it has inlined the caller. */
static const Intrinsic reflection_rows[] = {
    {"getCallerClass()Ljava/lang/Class;", NULL, {0}, ALL_JDKS},
};

static const Intrinsic system_rows[] = {
    {"arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V",
     copy_between_alike_arrays,
     {0},
     ALL_JDKS},
    {"identityHashCode(Ljava/lang/Object;)I", run_builtin, {0}, ALL_JDKS},
};

static const Intrinsic thread_rows[] = {
    {"currentThread()Ljava/lang/Thread;", current_thread, {0}, ALL_JDKS},
    {"currentCarrierThread()Ljava/lang/Thread;", run_builtin, {0}, SINCE_21},
    {"setCurrentThread(Ljava/lang/Thread;)V", run_builtin, {0}, SINCE_21},
    {"scopedValueCache()[Ljava/lang/Object;", run_builtin, {0}, SINCE_21},
    {"setScopedValueCache([Ljava/lang/Object;)V", run_builtin, {0}, SINCE_21},
    {"ensureMaterializedForStackWalk(Ljava/lang/Object;)V", run_builtin, {0}, SINCE_21},
};

static const Intrinsic virtual_thread_rows[] = {
    {"notifyJvmtiMount(Z)V", run_builtin, {0}, SINCE_21},
    {"notifyJvmtiUnmount(Z)V", run_builtin, {0}, SINCE_21},
    {"notifyJvmtiHideFrames(Z)V", run_builtin, {0}, JDK_21},
    {"notifyJvmtiDisableSuspend(Z)V", run_builtin, {0}, JDK_25},
};

static const Intrinsic class_rows[] = {
    {"isInstance(Ljava/lang/Object;)Z", run_builtin, {0}, ALL_JDKS},
    {"isAssignableFrom(Ljava/lang/Class;)Z", run_builtin_unless_null, {0}, ALL_JDKS},
    {"isArray()Z", run_builtin, {0}, UNTIL_21},
    {"isArray()Z", is_array, {0}, JDK_25},
    {"isInterface()Z", run_builtin, {0}, UNTIL_21},
    {"isInterface()Z",
     is_interface,
     {"java/lang/reflect/Modifier.isInterface(I)Z", "java/lang/Class.getModifiers()I"},
     JDK_25},
    {"getModifiers()I", NULL, {0}, JDK_25},
    {"isPrimitive()Z", run_builtin, {0}, UNTIL_21},
    {"getSuperclass()Ljava/lang/Class;", run_builtin, {0}, ALL_JDKS},
};

static const Intrinsic modifier_rows[] = {
    {"isInterface(I)Z", NULL, {0}, JDK_25},
};

static const Intrinsic reference_rows[] = {
    {"refersTo0(Ljava/lang/Object;)Z", run_builtin, {0}, ALL_JDKS},
};

#define PLACE "(Ljava/lang/Object;J"
#define UNSAFE_ROW(name)                                                                           \
    { name, run_builtin_on_heap, {0}, ALL_JDKS }
#define ACCESS_ROWS(Name, type)                                                                    \
    UNSAFE_ROW("get" Name PLACE ")" type), UNSAFE_ROW("get" Name "Volatile" PLACE ")" type),       \
        UNSAFE_ROW("put" Name PLACE type ")V"), UNSAFE_ROW("put" Name "Volatile" PLACE type ")V")
#define ATOMIC_ROWS(Name, type)                                                                    \
    ACCESS_ROWS(Name, type), UNSAFE_ROW("compareAndSet" Name PLACE type type ")Z"),                \
        UNSAFE_ROW("compareAndExchange" Name PLACE type type ")" type)

#define GETTER(Name, type) UNSAFE ".get" #Name PLACE ")" type
/* A method that joins narrow values into a wide one, and the method that widens each. */
#define JOINING_ROW(joiner, widener)                                                               \
    {joiner, NULL, {UNSAFE "." widener, UNSAFE ".pickPos(II)I"}, SINCE_21}, {                      \
        widener, NULL, {0}, SINCE_21                                                               \
    }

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
    {"allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;", allocate_instance, {0}, ALL_JDKS},
    {"loadFence()V", run_builtin, {0}, JDK_17},
    {"storeFence()V", run_builtin, {0}, JDK_17},
    {"fullFence()V", run_builtin, {0}, ALL_JDKS},
    {"loadFence()V", one_way_fence, {UNSAFE ".fullFence()V"}, SINCE_21},
    {"storeFence()V", one_way_fence, {UNSAFE ".fullFence()V"}, SINCE_21},
    {"storeStoreFence()V", one_way_fence, {UNSAFE ".storeFence()V"}, SINCE_21},
    {"getLongUnaligned" PLACE ")J",
     get_unaligned_long,
     {GETTER(Long, "J"), GETTER(Int, "I"), GETTER(Short, "S"), GETTER(Byte, "B"),
      UNSAFE ".makeLong(II)J", UNSAFE ".makeLong(SSSS)J", UNSAFE ".makeLong(BBBBBBBB)J"},
     SINCE_21},
    {"getIntUnaligned" PLACE ")I",
     get_unaligned_int,
     {GETTER(Int, "I"), GETTER(Short, "S"), GETTER(Byte, "B"), UNSAFE ".makeInt(SS)I",
      UNSAFE ".makeInt(BBBB)I"},
     SINCE_21},
    JOINING_ROW("makeLong(II)J", "toUnsignedLong(I)J"),
    JOINING_ROW("makeLong(SSSS)J", "toUnsignedLong(S)J"),
    JOINING_ROW("makeLong(BBBBBBBB)J", "toUnsignedLong(B)J"),
    JOINING_ROW("makeInt(SS)I", "toUnsignedInt(S)I"),
    JOINING_ROW("makeInt(BBBB)I", "toUnsignedInt(B)I"),
    {"pickPos(II)I", NULL, {0}, SINCE_21},
};

const IntrinsicTable native_intrinsics[] = {
    TABLE("java/lang/Object", object_rows, NULL),
    TABLE("java/lang/reflect/Array", array_rows, NULL),
    TABLE("jdk/internal/reflect/Reflection", reflection_rows, NULL),
    TABLE("java/lang/System", system_rows, NULL),
    TABLE("java/lang/Thread", thread_rows, NULL),
    TABLE("java/lang/VirtualThread", virtual_thread_rows, NULL),
    TABLE("java/lang/Class", class_rows, NULL),
    TABLE("java/lang/reflect/Modifier", modifier_rows, NULL),
    TABLE("java/lang/ref/Reference", reference_rows, NULL),
    TABLE(UNSAFE, unsafe_rows, NULL),
    {0},
};
