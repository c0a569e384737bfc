/* ArraysSupport, through which strings and arrays are compared and hashed since JDK 21. */
#include "tables.h"

#include <string.h>

static bool find_mismatch(const Array *first, int32_t first_start, const Array *second,
                          int32_t second_start, int32_t count, Slot *result) {
    if (!has_range(first, first_start, count) || !has_range(second, second_start, count)) {
        return false;
    }
    const uint8_t *left = first->elements + first_start;
    const uint8_t *right = second->elements + second_start;
    if (memcmp(left, right, (size_t)count) == 0) return give(result, int_value(-1));
    int32_t index = 0;
    while (left[index] == right[index])
        index++;
    return give(result, int_value(index));
}

INTRINSIC(mismatch) {
    return find_mismatch(array_argument(arguments, 0), 0, array_argument(arguments, 1), 0,
                         arguments[2].as_int, result);
}

INTRINSIC(mismatch_of_ranges) {
    return find_mismatch(array_argument(arguments, 0), arguments[1].as_int,
                         array_argument(arguments, 2), arguments[3].as_int, arguments[4].as_int,
                         result);
}

/* Takes the hash so far, the array, the start and the count. */
#define HASH(name, CType)                                                                          \
    INTRINSIC(name) {                                                                              \
        const Array *array = array_argument(arguments, 1);                                         \
        int32_t start = arguments[2].as_int;                                                       \
        int32_t count = arguments[3].as_int;                                                       \
        if (!has_range(array, start, count)) return false;                                         \
        int32_t hash = arguments[0].as_int;                                                        \
        for (int32_t i = start; i < start + count; i++) {                                          \
            hash = 31 * hash + ARRAY_ELEMENTS(CType, array)[i];                                    \
        }                                                                                          \
        return give(result, int_value(hash));                                                      \
    }

HASH(hash_unsigned_bytes, uint8_t)
HASH(hash_bytes, int8_t)
HASH(hash_chars, uint16_t)
HASH(hash_ints, int32_t)

#define VECTORIZED_HASH "vectorizedHashCode(Ljava/lang/Object;IIII)I"
#define VECTORIZED_MISMATCH "vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I"
#define BYTE_TO_UNSIGNED "java/lang/Byte.toUnsignedInt(B)I"

static const Intrinsic support_rows[] = {
    {"mismatch([B[BI)I", mismatch, {ARRAYS_SUPPORT "." VECTORIZED_MISMATCH}, SINCE_21},
    {"mismatch([BI[BII)I", mismatch_of_ranges, {ARRAYS_SUPPORT "." VECTORIZED_MISMATCH}, SINCE_21},
    {VECTORIZED_MISMATCH,
     NULL,
     {UNSAFE ".getLongUnaligned(Ljava/lang/Object;J)J",
      UNSAFE ".getIntUnaligned(Ljava/lang/Object;J)I", "java/lang/Long.numberOfTrailingZeros(J)I",
      "java/lang/Integer.numberOfTrailingZeros(I)I", "java/lang/Long.numberOfLeadingZeros(J)I",
      "java/lang/Integer.numberOfLeadingZeros(I)I"},
     SINCE_21},
    {VECTORIZED_HASH, NULL, {ARRAYS_SUPPORT ".signedHashCode(I[BII)I"}, JDK_21},
    {VECTORIZED_HASH, NULL, {ARRAYS_SUPPORT ".unsignedHashCode(I[BII)I"}, JDK_25},
    {"hashCodeOfUnsigned([BIII)I",
     NULL,
     {ARRAYS_SUPPORT "." VECTORIZED_HASH, BYTE_TO_UNSIGNED},
     JDK_25},
    /* In spite of its name, it takes the bytes as unsigned. */
    {"signedHashCode(I[BII)I", hash_unsigned_bytes, {0}, JDK_21},
    {"unsignedHashCode(I[BII)I", hash_unsigned_bytes, {BYTE_TO_UNSIGNED}, JDK_25},
    {"hashCode(I[BII)I", hash_bytes, {0}, SINCE_21},
    {"hashCode(I[CII)I", hash_chars, {0}, SINCE_21},
    {"hashCode(I[III)I", hash_ints, {0}, SINCE_21},
};

const IntrinsicTable array_support_intrinsics[] = {
    TABLE(ARRAYS_SUPPORT, support_rows, NULL),
    {0},
};
