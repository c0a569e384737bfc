/* Unsafe's reads and writes of single values. The arguments are this, base, offset and then any
 * values; with a null base, the offset is an address outside the heap.
 *
 * No other Java thread runs during a builtin, so in the heap each is atomic and volatile as it
 * stands. Memory outside it may be shared with native threads and other processes. */
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "../threads/threads.h"
#include "addresses.h"
#include "faults.h"
#include "vitro/outside/outside.h"

enum { BASE = 1, OFFSET = 2, VALUE = 4 };

/* The counter of thread ids is the one place without a base that is in the world. */
static inline bool is_off_heap(const Slot *arguments) {
    return !arguments[BASE].as_object && arguments[OFFSET].as_long != NEXT_THREAD_ID_ADDRESS;
}

static inline void read_place(Thread *thread, const Slot *arguments, void *into, size_t size) {
    if (LIKELY(arguments[BASE].as_object)) {
        read_from_object(arguments[BASE].as_object, arguments[OFFSET].as_long, into, size);
    } else if (is_off_heap(arguments)) {
        require_access(thread, offheap_read(arguments[OFFSET].as_long, into, size));
    } else {
        memcpy(into, java_threads_next_id(), size);
    }
}

static inline void write_place(Thread *thread, const Slot *arguments, const void *from,
                               size_t size) {
    if (LIKELY(arguments[BASE].as_object)) {
        write_to_object(arguments[BASE].as_object, arguments[OFFSET].as_long, from, size);
    } else if (is_off_heap(arguments)) {
        require_access(thread, offheap_write(arguments[OFFSET].as_long, from, size));
    } else {
        memcpy(java_threads_next_id(), from, size);
    }
}

/* The name in Unsafe's methods, the descriptor, the C type, and the member of a Slot. */
#define PRIMITIVES(X)                                                                              \
    X(Byte, "B", int8_t, as_int)                                                                   \
    X(Short, "S", int16_t, as_int)                                                                 \
    X(Char, "C", uint16_t, as_int)                                                                 \
    X(Int, "I", int32_t, as_int)                                                                   \
    X(Long, "J", int64_t, as_long)                                                                 \
    X(Float, "F", float, as_float)                                                                 \
    X(Double, "D", double, as_double)

#define DEFINE_ACCESSORS(Name, type, CType, member)                                                \
    BUILTIN(get_##Name) {                                                                          \
        CType value;                                                                               \
        read_place(thread, arguments, &value, sizeof value);                                       \
        Slot result = NO_VALUE;                                                                    \
        result.member = (__typeof__(result.member))value;                                          \
        return result;                                                                             \
    }                                                                                              \
    BUILTIN(put_##Name) {                                                                          \
        CType value = (CType)arguments[VALUE].member;                                              \
        if (isnan((double)value)) outside_nan(&value, sizeof value);                               \
        write_place(thread, arguments, &value, sizeof value);                                      \
        return NO_VALUE;                                                                           \
    }

PRIMITIVES(DEFINE_ACCESSORS)

BUILTIN(get_Boolean) {
    return int_value(get_Byte(thread, arguments).as_int != 0);
}

BUILTIN(put_Boolean) {
    return put_Byte(thread, arguments);
}

/* NULL, with an exception thrown, for a null base: the collector knows no place outside the heap.
 */
static Object *const *reference_place(Thread *thread, const Slot *arguments) {
    Object *base = arguments[BASE].as_object;
    return require_object(thread, base) ? object_bytes_at(base, arguments[OFFSET].as_long) : NULL;
}

static inline void store_reference(const Slot *arguments, Slot value) {
    Object *base = arguments[BASE].as_object;
    size_t offset = (size_t)arguments[OFFSET].as_long;
    if (is_added_offset(base, arguments[OFFSET].as_long)) {
        object_write(base, offset, TYPE_OBJECT, value);
    } else {
        object_set_reference(base, offset, value.as_object);
    }
}

BUILTIN(get_Reference) {
    Object *const *place = reference_place(thread, arguments);
    return object_value(place ? *place : NULL);
}

BUILTIN(put_Reference) {
    if (reference_place(thread, arguments)) store_reference(arguments, arguments[VALUE]);
    return NO_VALUE;
}

BUILTIN(exchange_reference) {
    Object *const *place = reference_place(thread, arguments);
    if (!place) return NO_VALUE;
    Object *found = *place;
    if (found == arguments[VALUE].as_object) store_reference(arguments, arguments[VALUE + 1]);
    return object_value(found);
}

/* Leaves in `expected` what it found. */
static inline void exchange_place(Thread *thread, const Slot *arguments, void *expected,
                                  const void *wanted, size_t size) {
    if (UNLIKELY(is_off_heap(arguments))) {
        require_access(thread, offheap_exchange(arguments[OFFSET].as_long, expected, wanted, size));
        return;
    }
    uint64_t found;
    read_place(thread, arguments, &found, size);
    if (memcmp(&found, expected, size) == 0) write_place(thread, arguments, wanted, size);
    memcpy(expected, &found, size);
}

BUILTIN(exchange_int) {
    int32_t found = arguments[VALUE].as_int;
    exchange_place(thread, arguments, &found, &arguments[VALUE + 1].as_int, sizeof found);
    return int_value(found);
}

BUILTIN(exchange_long) {
    int64_t found = arguments[VALUE].as_long;
    exchange_place(thread, arguments, &found, &arguments[VALUE + 2].as_long, sizeof found);
    return long_value(found);
}

BUILTIN(one_way_fence) {
    atomic_thread_fence(memory_order_acq_rel);
    return NO_VALUE;
}

BUILTIN(full_fence) {
    atomic_thread_fence(memory_order_seq_cst);
    return NO_VALUE;
}

/* For a volatile access, on both of its sides. */
static inline void fence_off_heap(const Slot *arguments) {
    if (!arguments[BASE].as_object) atomic_thread_fence(memory_order_seq_cst);
}

#define DEFINE_VOLATILE(accessor)                                                                  \
    BUILTIN(accessor##_volatile) {                                                                 \
        fence_off_heap(arguments);                                                                 \
        Slot result = accessor(thread, arguments);                                                 \
        fence_off_heap(arguments);                                                                 \
        return result;                                                                             \
    }
#define DEFINE_VOLATILES(Name, ...) DEFINE_VOLATILE(get_##Name) DEFINE_VOLATILE(put_##Name)
#define ALL_TYPES(X) X(Reference, "Ljava/lang/Object;", ) X(Boolean, "Z", ) PRIMITIVES(X)

ALL_TYPES(DEFINE_VOLATILES)

BUILTIN(compare_and_set_reference) {
    return int_value(exchange_reference(thread, arguments).as_object == arguments[VALUE].as_object);
}

BUILTIN(compare_and_set_int) {
    return int_value(exchange_int(thread, arguments).as_int == arguments[VALUE].as_int);
}

BUILTIN(compare_and_set_long) {
    return int_value(exchange_long(thread, arguments).as_long == arguments[VALUE].as_long);
}

#define PLACE "(Ljava/lang/Object;J"
#define ROW(name, descriptor, function) {name, descriptor, function, ALL_JDKS},
#define ACCESSOR_ROWS(Name, type, ...)                                                             \
    ROW("get" #Name, PLACE ")" type, get_##Name)                                                   \
    ROW("get" #Name "Volatile", PLACE ")" type, get_##Name##_volatile)                             \
    ROW("put" #Name, PLACE type ")V", put_##Name)                                                  \
    ROW("put" #Name "Volatile", PLACE type ")V", put_##Name##_volatile)

static const BuiltinRow access_builtins[] = {
    {"compareAndSetReference", "(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Z",
     compare_and_set_reference, ALL_JDKS},
    {"compareAndSetInt", "(Ljava/lang/Object;JII)Z", compare_and_set_int, ALL_JDKS},
    {"compareAndSetLong", "(Ljava/lang/Object;JJJ)Z", compare_and_set_long, ALL_JDKS},
    {"compareAndExchangeReference",
     "(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
     exchange_reference, ALL_JDKS},
    {"compareAndExchangeInt", "(Ljava/lang/Object;JII)I", exchange_int, ALL_JDKS},
    {"compareAndExchangeLong", "(Ljava/lang/Object;JJJ)J", exchange_long, ALL_JDKS},
    {"loadFence", "()V", one_way_fence, JDK_17},
    {"storeFence", "()V", one_way_fence, JDK_17},
    {"fullFence", "()V", full_fence, ALL_JDKS},
    ALL_TYPES(ACCESSOR_ROWS)};
REGISTER_BUILTINS("jdk/internal/misc/Unsafe", access_builtins)
