/* Math, and the bit operations of Integer and Long. */
#include <math.h>

#include "tables.h"

static inline int32_t int_at(const Slot *arguments, int slot) {
    return arguments[slot].as_int;
}

static inline int64_t long_at(const Slot *arguments, int slot) {
    return arguments[slot].as_long;
}

static inline int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

PURE_INTRINSIC(min_int, int_value((int32_t)lesser(int_at(arguments, 0), int_at(arguments, 1))))
PURE_INTRINSIC(max_int, int_value((int32_t)greater(int_at(arguments, 0), int_at(arguments, 1))))
PURE_INTRINSIC(min_long, long_value(lesser(long_at(arguments, 0), long_at(arguments, 2))))
PURE_INTRINSIC(max_long, long_value(greater(long_at(arguments, 0), long_at(arguments, 2))))
PURE_INTRINSIC(abs_int, int_value((int32_t)greater(int_at(arguments, 0), -int_at(arguments, 0))))
PURE_INTRINSIC(abs_long, long_value(greater(long_at(arguments, 0), -long_at(arguments, 0))))
PURE_INTRINSIC(same_bits, arguments[0])

/* What a NaN's bits become is left to the body. */
INTRINSIC(bits_of_float) {
    return !isnan(arguments[0].as_float) && give(result, arguments[0]);
}

INTRINSIC(bits_of_double) {
    return !isnan(arguments[0].as_double) && give(result, arguments[0]);
}

INTRINSIC(square_root) {
    double value = arguments[0].as_double;
    return value >= 0 && give(result, double_value(sqrt(value)));
}

INTRINSIC(abs_double) {
    double value = arguments[0].as_double;
    return !isnan(value) && give(result, double_value(fabs(value)));
}

INTRINSIC(round_down) {
    double value = arguments[0].as_double;
    return !isnan(value) && give(result, double_value(floor(value)));
}

INTRINSIC(round_up) {
    double value = arguments[0].as_double;
    return !isnan(value) && give(result, double_value(ceil(value)));
}

INTRINSIC(leading_zeros) {
    uint32_t bits = (uint32_t)arguments[0].as_int;
    return give(result, int_value(bits ? __builtin_clz(bits) : 32));
}

INTRINSIC(trailing_zeros) {
    uint32_t bits = (uint32_t)arguments[0].as_int;
    return give(result, int_value(bits ? __builtin_ctz(bits) : 32));
}

PURE_INTRINSIC(leading_zeros_long,
               int_value(arguments[0].bits ? __builtin_clzll(arguments[0].bits) : 64))
PURE_INTRINSIC(trailing_zeros_long,
               int_value(arguments[0].bits ? __builtin_ctzll(arguments[0].bits) : 64))
PURE_INTRINSIC(unsigned_byte, int_value((uint8_t)int_at(arguments, 0)))
PURE_INTRINSIC(bit_count_int, int_value(__builtin_popcount((uint32_t)int_at(arguments, 0))))
PURE_INTRINSIC(bit_count_long, int_value(__builtin_popcountll(arguments[0].bits)))
PURE_INTRINSIC(reverse_bytes_int,
               int_value((int32_t)__builtin_bswap32((uint32_t)int_at(arguments, 0))))
PURE_INTRINSIC(reverse_bytes_long, long_value((int64_t)__builtin_bswap64(arguments[0].bits)))

static int32_t decimal_length(int64_t value) {
    int32_t length = value < 0 ? 2 : 1;
    for (; value >= 10 || value <= -10; value /= 10)
        length++;
    return length;
}

/* Writes the digits so that they end before `end`, and gives the index of the first. */
static bool write_decimal(int64_t value, int32_t end, Array *bytes, Slot *result) {
    int32_t length = decimal_length(value);
    if (end < length || !has_range(bytes, end - length, length)) return false;
    uint8_t *next = bytes->elements + end;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--next = (uint8_t)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (value < 0) *--next = '-';
    return give(result, int_value(end - length));
}

PURE_INTRINSIC(string_size_int, int_value(decimal_length(int_at(arguments, 0))))
PURE_INTRINSIC(string_size_long, int_value(decimal_length(long_at(arguments, 0))))

INTRINSIC(get_chars_int) {
    return write_decimal(int_at(arguments, 0), int_at(arguments, 1), array_argument(arguments, 2),
                         result);
}

INTRINSIC(get_chars_long) {
    return write_decimal(long_at(arguments, 0), int_at(arguments, 2), array_argument(arguments, 3),
                         result);
}

static const Intrinsic math_rows[] = {
    {"min(II)I", min_int, {0}, ALL_JDKS},
    {"max(II)I", max_int, {0}, ALL_JDKS},
    {"min(JJ)J", min_long, {0}, ALL_JDKS},
    {"max(JJ)J", max_long, {0}, ALL_JDKS},
    {"abs(I)I", abs_int, {0}, ALL_JDKS},
    {"abs(J)J", abs_long, {0}, ALL_JDKS},
    {"abs(D)D", abs_double, {0}, JDK_17},
    {"abs(D)D", abs_double, {DOUBLE_TO_BITS, BITS_TO_DOUBLE}, SINCE_21},
    {"sqrt(D)D", square_root, {"java/lang/StrictMath.sqrt(D)D"}, ALL_JDKS},
    {"floor(D)D", round_down, {"java/lang/StrictMath.floor(D)D"}, ALL_JDKS},
    {"ceil(D)D", round_up, {"java/lang/StrictMath.ceil(D)D"}, ALL_JDKS},
    {"getExponent(D)I", NULL, {DOUBLE_TO_BITS}, ALL_JDKS},
};

#define FDLIBM "java/lang/FdLibm"
#define FLOOR_OR_CEIL "java/lang/StrictMath.floorOrCeil(DDDD)D"

static const Intrinsic strict_math_rows[] = {
    {"sqrt(D)D", square_root, {0}, JDK_17},
    {"sqrt(D)D", square_root, {FDLIBM "$Sqrt.compute(D)D"}, SINCE_21},
    {"floor(D)D", round_down, {FLOOR_OR_CEIL}, ALL_JDKS},
    {"ceil(D)D", round_up, {FLOOR_OR_CEIL}, ALL_JDKS},
    {"floorOrCeil(DDDD)D",
     NULL,
     {"java/lang/Math.getExponent(D)I", DOUBLE_TO_BITS, BITS_TO_DOUBLE},
     ALL_JDKS},
};

static const Intrinsic square_root_rows[] = {
    {"compute(D)D",
     NULL,
     {FDLIBM ".__HI(D)I", FDLIBM ".__LO(D)I", FDLIBM ".__HI_LO(II)D",
      "java/lang/Integer.compareUnsigned(II)I"},
     SINCE_21},
};

static const Intrinsic fdlibm_rows[] = {
    {"__HI(D)I", NULL, {DOUBLE_TO_BITS}, SINCE_21},
    {"__LO(D)I", NULL, {DOUBLE_TO_BITS}, SINCE_21},
    {"__HI_LO(II)D", NULL, {BITS_TO_DOUBLE}, SINCE_21},
};

static const Intrinsic byte_rows[] = {
    {"toUnsignedInt(B)I", unsigned_byte, {0}, JDK_25},
};

#define DIGITS "jdk/internal/util/DecimalDigits"
#define PUT_DIGIT DIGITS ".uncheckedPutCharLatin1([BII)V"
#define PUT_PAIR DIGITS ".uncheckedPutPairLatin1([BII)V"

static const Intrinsic digit_rows[] = {
    {"stringSize(I)I", string_size_int, {0}, JDK_25},
    {"stringSize(J)I", string_size_long, {0}, JDK_25},
    {"uncheckedGetCharsLatin1(II[B)I", get_chars_int, {PUT_PAIR, PUT_DIGIT}, JDK_25},
    {"uncheckedGetCharsLatin1(JI[B)I", get_chars_long, {PUT_PAIR, PUT_DIGIT}, JDK_25},
    {"uncheckedPutPairLatin1([BII)V", NULL, {PUT_DIGIT}, JDK_25},
    {"uncheckedPutCharLatin1([BII)V", NULL, {UNSAFE ".putByte(Ljava/lang/Object;JB)V"}, JDK_25},
};

static const Intrinsic integer_rows[] = {
    {"compare(II)I", NULL, {0}, SINCE_21},
    {"compareUnsigned(II)I", NULL, {"java/lang/Integer.compare(II)I"}, SINCE_21},
    {"numberOfLeadingZeros(I)I", leading_zeros, {0}, ALL_JDKS},
    {"numberOfTrailingZeros(I)I", trailing_zeros, {0}, ALL_JDKS},
    {"bitCount(I)I", bit_count_int, {0}, ALL_JDKS},
    {"reverseBytes(I)I", reverse_bytes_int, {0}, ALL_JDKS},
    {"stringSize(I)I", string_size_int, {0}, UNTIL_21},
    {"getChars(II[B)I", get_chars_int, {0}, UNTIL_21},
};

static const Intrinsic long_rows[] = {
    {"bitCount(J)I", bit_count_long, {0}, ALL_JDKS},
    {"reverseBytes(J)J", reverse_bytes_long, {0}, ALL_JDKS},
    {"numberOfLeadingZeros(J)I",
     leading_zeros_long,
     {"java/lang/Integer.numberOfLeadingZeros(I)I"},
     SINCE_21},
    {"numberOfTrailingZeros(J)I",
     trailing_zeros_long,
     {"java/lang/Integer.numberOfTrailingZeros(I)I"},
     SINCE_21},
    {"stringSize(J)I", string_size_long, {0}, UNTIL_21},
    {"getChars(JI[B)I", get_chars_long, {0}, UNTIL_21},
};

static const Intrinsic float_rows[] = {
    {"floatToRawIntBits(F)I", bits_of_float, {0}, ALL_JDKS},
    {"intBitsToFloat(I)F", same_bits, {0}, ALL_JDKS},
};

static const Intrinsic double_rows[] = {
    {"doubleToRawLongBits(D)J", bits_of_double, {0}, ALL_JDKS},
    {"longBitsToDouble(J)D", same_bits, {0}, ALL_JDKS},
};

const IntrinsicTable number_intrinsics[] = {
    TABLE("java/lang/Math", math_rows, NULL),
    TABLE("java/lang/StrictMath", strict_math_rows, NULL),
    TABLE("java/lang/Integer", integer_rows, NULL),
    TABLE("java/lang/Long", long_rows, NULL),
    TABLE(FDLIBM "$Sqrt", square_root_rows, NULL),
    TABLE(FDLIBM, fdlibm_rows, NULL),
    TABLE("java/lang/Byte", byte_rows, NULL),
    TABLE(DIGITS, digit_rows, NULL),
    TABLE("java/lang/Float", float_rows, NULL),
    TABLE("java/lang/Double", double_rows, NULL),
    {0},
};
