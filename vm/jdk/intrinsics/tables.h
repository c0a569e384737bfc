/* How intrinsics are written and listed. The rules that they keep are in vitro/exec/intrinsic.h. */
#ifndef VITRO_JDK_INTRINSICS_TABLES_H
#define VITRO_JDK_INTRINSICS_TABLES_H

#include "vitro/corelib/fields.h"
#include "vitro/exec/upcalls.h"
#include "vitro/heap/heap.h"
#include "vitro/outside/upcalls.h"

#define UNUSED __attribute__((unused))
#define INTRINSIC(name)                                                                            \
    static bool name(UNUSED Thread *thread, UNUSED Slot *arguments, UNUSED Slot *result,           \
                     UNUSED Builtin builtin)

/* An intrinsic that never declines. */
#define PURE_INTRINSIC(name, value)                                                                \
    INTRINSIC(name) {                                                                              \
        return give(result, value);                                                                \
    }

static inline bool give(Slot *result, Slot value) {
    *result = value;
    return true;
}

/* Whether the array has `count` elements from `start` on. */
static inline bool has_range(const Array *array, int32_t start, int32_t count) {
    return array && (start | count) >= 0 && count <= array->length - start;
}

static inline bool has_index(const Array *array, int32_t index) {
    return array && (uint32_t)index < (uint32_t)array->length;
}

static inline Array *array_argument(const Slot *arguments, int slot) {
    return (Array *)arguments[slot].as_object;
}

/* Helpers that several tables name. */
#define ARRAYS_SUPPORT "jdk/internal/util/ArraysSupport"
#define UNSAFE "jdk/internal/misc/Unsafe"
#define MATH_MIN "java/lang/Math.min(II)I"
#define DOUBLE_TO_BITS "java/lang/Double.doubleToRawLongBits(D)J"
#define BITS_TO_DOUBLE "java/lang/Double.longBitsToDouble(J)D"
#define PRECONDITIONS_CHECK_INDEX                                                                  \
    "jdk/internal/util/Preconditions.checkIndex(IILjava/util/function/BiFunction;)I"

typedef struct IntrinsicTable {
    const char *class_name;
    const Intrinsic *rows;
    size_t count;
    void (*prepare)(void); /* runs before any row is used; may be NULL */
} IntrinsicTable;

#define TABLE(class_name, rows, prepare)                                                           \
    { class_name, rows, COUNT_OF(rows), prepare }

/* Each ends with a zeroed table. */
extern const IntrinsicTable array_support_intrinsics[];
extern const IntrinsicTable big_integer_intrinsics[];
extern const IntrinsicTable checksum_intrinsics[];
extern const IntrinsicTable native_intrinsics[];
extern const IntrinsicTable number_intrinsics[];
extern const IntrinsicTable string_intrinsics[];
extern const IntrinsicTable text_array_intrinsics[];
extern const IntrinsicTable collection_intrinsics[];

/* Whether these tables are set aside, for a replayed file's rows or for none at all. */
bool intrinsics_are_set_aside(void);
const Intrinsic *recorded_intrinsic_find(const Method *method);
bool recorded_rows_are_current(void);
bool recorded_has_substitute(const Method *method);

/* Ends a substitute's line in intrinsics_describe. */
#define SUBSTITUTE_MARK "="
void substitutes_describe(Buffer *text);

#endif
