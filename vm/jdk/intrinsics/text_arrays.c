/* The loops over arrays of bytes and chars behind strings and their encodings. */
#include "tables.h"
#include "text.h"

#define LATIN1 "java/lang/StringLatin1"

enum { LAST_ASCII = 0x7f };

INTRINSIC(equals) {
    const Array *first = array_argument(arguments, 0);
    const Array *second = array_argument(arguments, 1);
    return first && second && give(result, int_value(latin1_equals(first, second)));
}

INTRINSIC(hash_code) {
    const Array *bytes = array_argument(arguments, 0);
    return bytes && give(result, int_value(latin1_hash(bytes)));
}

INTRINSIC(char_at) {
    const Array *bytes = array_argument(arguments, 0);
    int32_t index = arguments[1].as_int;
    return has_index(bytes, index) && give(result, int_value(bytes->elements[index]));
}

static inline Slot index_in(const Array *bytes, const uint8_t *found) {
    return int_value(found ? (int32_t)(found - bytes->elements) : -1);
}

INTRINSIC(index_of_char) {
    const Array *bytes = array_argument(arguments, 0);
    uint32_t character = (uint32_t)arguments[1].as_int;
    int32_t start = arguments[2].as_int;
    if (character > UINT8_MAX || !has_index(bytes, start)) return false;
    size_t count = (size_t)(bytes->length - start);
    return give(result, index_in(bytes, memchr(bytes->elements + start, (int)character, count)));
}

INTRINSIC(index_of_char_between) {
    const Array *bytes = array_argument(arguments, 0);
    uint32_t character = (uint32_t)arguments[1].as_int;
    int32_t start = arguments[2].as_int;
    int32_t end = arguments[3].as_int;
    if (character > UINT8_MAX || end < 0 || !has_range(bytes, start, end - start)) return false;
    const uint8_t *found = memchr(bytes->elements + start, (int)character, (size_t)(end - start));
    return give(result, index_in(bytes, found));
}

INTRINSIC(last_index_of_char) {
    const Array *bytes = array_argument(arguments, 0);
    uint32_t character = (uint32_t)arguments[1].as_int;
    int32_t last = arguments[2].as_int;
    if (character > UINT8_MAX || !has_index(bytes, last)) return false;
    return give(result,
                index_in(bytes, memrchr(bytes->elements, (int)character, (size_t)last + 1)));
}

INTRINSIC(index_of_bytes) {
    const Array *bytes = array_argument(arguments, 0);
    const Array *wanted = array_argument(arguments, 2);
    int32_t wanted_count = arguments[3].as_int;
    int32_t start = arguments[4].as_int;
    int32_t count = arguments[1].as_int - start;
    if (!has_range(bytes, start, count) || !has_index(wanted, wanted_count - 1)) return false;
    const uint8_t *found =
        memmem(bytes->elements + start, (size_t)count, wanted->elements, (size_t)wanted_count);
    return give(result, index_in(bytes, found));
}

/* The five arguments that the conversions share: source, start, target, start and count. */
typedef struct Conversion {
    void *source;
    void *target;
    int32_t count;
} Conversion;

static inline bool read_conversion(const Slot *arguments, Conversion *conversion) {
    Array *source = array_argument(arguments, 0);
    Array *target = array_argument(arguments, 2);
    int32_t source_start = arguments[1].as_int;
    int32_t target_start = arguments[3].as_int;
    int32_t count = arguments[4].as_int;
    if (!has_range(source, source_start, count) || !has_range(target, target_start, count))
        return false;
    conversion->source =
        source->elements + (size_t)source_start * source->object.class->element_size;
    conversion->target =
        target->elements + (size_t)target_start * target->object.class->element_size;
    conversion->count = count;
    return true;
}

INTRINSIC(inflate) {
    Conversion conversion;
    if (!read_conversion(arguments, &conversion)) return false;
    const uint8_t *bytes = conversion.source;
    uint16_t *chars = conversion.target;
    for (int32_t i = 0; i < conversion.count; i++)
        chars[i] = bytes[i];
    return true;
}

/* What it means to stop part of the way differs between releases, so that is left to the body. */
static bool narrow_all(const Slot *arguments, uint16_t greatest, Slot *result) {
    Conversion conversion;
    if (!read_conversion(arguments, &conversion)) return false;
    const uint16_t *chars = conversion.source;
    uint8_t *bytes = conversion.target;
    for (int32_t i = 0; i < conversion.count; i++) {
        if (chars[i] > greatest) return false;
    }
    for (int32_t i = 0; i < conversion.count; i++)
        bytes[i] = (uint8_t)chars[i];
    return give(result, int_value(conversion.count));
}

INTRINSIC(compress) {
    return narrow_all(arguments, UINT8_MAX, result);
}

INTRINSIC(encode_ascii) {
    return narrow_all(arguments, LAST_ASCII, result);
}

INTRINSIC(has_negatives) {
    const Array *bytes = array_argument(arguments, 0);
    int32_t start = arguments[1].as_int;
    int32_t count = arguments[2].as_int;
    if (!has_range(bytes, start, count)) return false;
    uint8_t all_bits = 0;
    for (int32_t i = start; i < start + count; i++)
        all_bits |= bytes->elements[i];
    return give(result, int_value(all_bits > LAST_ASCII));
}

/* Counts the bytes before the first that is less than `least`, as a signed one. */
static inline bool count_at_least(const Slot *arguments, int8_t least, Slot *result) {
    const Array *bytes = array_argument(arguments, 0);
    int32_t start = arguments[1].as_int;
    int32_t count = arguments[2].as_int;
    if (!has_range(bytes, start, count)) return false;
    const int8_t *first = ARRAY_ELEMENTS(int8_t, bytes) + start;
    int32_t counted = 0;
    while (counted < count && first[counted] >= least)
        counted++;
    return give(result, int_value(counted));
}

INTRINSIC(count_positives) {
    return count_at_least(arguments, 0, result);
}

INTRINSIC(count_nonzero_ascii) {
    return count_at_least(arguments, 1, result);
}

static const Intrinsic latin1_rows[] = {
    {"equals([B[B)Z", equals, {0}, ALL_JDKS},
    {"hashCode([B)I", hash_code, {0}, JDK_17},
    {"hashCode([B)I",
     hash_code,
     {ARRAYS_SUPPORT ".vectorizedHashCode(Ljava/lang/Object;IIII)I"},
     JDK_21},
    {"hashCode([B)I", hash_code, {ARRAYS_SUPPORT ".hashCodeOfUnsigned([BIII)I"}, JDK_25},
    {"charAt([BI)C", char_at, {0}, JDK_17},
    {"charAt([BI)C", char_at, {"java/lang/String.checkIndex(II)V"}, SINCE_21},
    {"canEncode(I)Z", NULL, {0}, ALL_JDKS},
    {"canEncode(C)Z", NULL, {0}, JDK_21},
    {"coderFromChar(C)B", NULL, {0}, JDK_25},
    {"getChar([BI)C", char_at, {0}, ALL_JDKS},
    {"compareTo([B[B)I", NULL, {LATIN1 ".compareTo([B[BII)I"}, ALL_JDKS},
    {"compareTo([B[BII)I", NULL, {MATH_MIN, LATIN1 ".getChar([BI)C"}, JDK_17},
    {"compareTo([B[BII)I",
     NULL,
     {MATH_MIN, ARRAYS_SUPPORT ".mismatch([B[BI)I", LATIN1 ".getChar([BI)C"},
     SINCE_21},
    {"indexOf([BII)I",
     index_of_char,
     {LATIN1 ".canEncode(I)Z", LATIN1 ".indexOfChar([BIII)I"},
     JDK_17},
    {"indexOf([BIII)I",
     index_of_char_between,
     {LATIN1 ".canEncode(I)Z", "java/lang/Math.max(II)I", MATH_MIN, LATIN1 ".indexOfChar([BIII)I"},
     JDK_21},
    {"indexOf([BIII)I",
     index_of_char_between,
     {LATIN1 ".canEncode(I)Z", LATIN1 ".indexOfChar([BIII)I"},
     JDK_25},
    {"indexOfChar([BIII)I", NULL, {0}, ALL_JDKS},
    {"lastIndexOf([BII)I", last_index_of_char, {LATIN1 ".canEncode(I)Z", MATH_MIN}, ALL_JDKS},
    {"indexOf([BI[BII)I", index_of_bytes, {0}, ALL_JDKS},
    {"inflate([BI[CII)V", inflate, {0}, ALL_JDKS},
};

static const Intrinsic utf16_rows[] = {
    {"compress([CI[BII)I", compress, {0}, ALL_JDKS},
};

static const Intrinsic coding_rows[] = {
    {"hasNegatives([BII)Z", has_negatives, {0}, JDK_17},
    {"hasNegatives([BII)Z",
     has_negatives,
     {"java/lang/StringCoding.countPositives([BII)I"},
     SINCE_21},
    {"countPositives([BII)I", count_positives, {0}, SINCE_21},
    {"countNonZeroAsciiLatin1([BII)I", count_nonzero_ascii, {0}, JDK_25},
    {"implEncodeAsciiArray([CI[BII)I", encode_ascii, {0}, ALL_JDKS},
};

const IntrinsicTable text_array_intrinsics[] = {
    TABLE(LATIN1, latin1_rows, NULL),
    TABLE("java/lang/StringUTF16", utf16_rows, NULL),
    TABLE("java/lang/StringCoding", coding_rows, NULL),
    {0},
};
