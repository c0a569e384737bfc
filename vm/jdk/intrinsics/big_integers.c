/* The inner loops of BigInteger, where public-key cryptography spends its time. A magnitude is an
 * int[] with its most significant word first. */
#include "tables.h"

static inline uint32_t *words_of(const Array *magnitude) {
    return ARRAY_ELEMENTS(uint32_t, magnitude);
}

/* Adds `count` words times `factor` to as many words of `sum`, and gives the carry. */
static uint32_t add_multiple(uint32_t *sum, const uint32_t *words, int32_t count, uint32_t factor) {
    uint64_t carry = 0;
    for (int32_t i = count - 1; i >= 0; i--) {
        carry += (uint64_t)words[i] * factor + sum[i];
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

/* Its offset counts from the least significant end. */
INTRINSIC(multiply_and_add) {
    const Array *sum = array_argument(arguments, 0);
    const Array *multiplied = array_argument(arguments, 1);
    int32_t offset = arguments[2].as_int;
    int32_t count = arguments[3].as_int;
    if (!has_range(multiplied, 0, count) || !has_range(sum, offset, count)) return false;
    uint32_t carry = add_multiple(words_of(sum) + sum->length - offset - count,
                                  words_of(multiplied), count, (uint32_t)arguments[4].as_int);
    return give(result, int_value((int32_t)carry));
}

static const Intrinsic big_integer_rows[] = {
    {"implMulAdd([I[IIII)I", multiply_and_add, {0}, ALL_JDKS},
};

const IntrinsicTable big_integer_intrinsics[] = {
    TABLE("java/math/BigInteger", big_integer_rows, NULL),
    {0},
};
