/* String and StringBuilder. Where their paths part, only the Latin-1 one is taken here. */
#include <string.h>

#include "tables.h"
#include "text.h"
#include "vitro/corelib/fields.h"
#include "vitro/outside/outside.h"

#define STRING "java/lang/String"
#define LATIN1 "java/lang/StringLatin1"
#define BUILDER "java/lang/AbstractStringBuilder"

static struct { uint32_t value, coder, hash, hash_is_zero; } string_fields;

static struct { uint32_t value, coder, count; } builder_fields;

static void find_string_fields(void) {
    string_fields.value = FIELD_OFFSET(STRING, "value");
    string_fields.coder = FIELD_OFFSET(STRING, "coder");
    string_fields.hash = FIELD_OFFSET(STRING, "hash");
    string_fields.hash_is_zero = FIELD_OFFSET(STRING, "hashIsZero");
}

static void find_builder_fields(void) {
    find_string_fields();
    builder_fields.value = FIELD_OFFSET(BUILDER, "value");
    builder_fields.coder = FIELD_OFFSET(BUILDER, "coder");
    builder_fields.count = FIELD_OFFSET(BUILDER, "count");
}

static inline Array *bytes_of(const Object *string) {
    return OBJECT_FIELD(Array *, string, string_fields.value);
}

static inline int coder_of(const Object *string) {
    return OBJECT_FIELD(uint8_t, string, string_fields.coder);
}

/* NULL for null, for UTF-16, and for a string that a debugger has caught unconstructed. */
static inline const Array *latin1_of(const Object *string) {
    return string && coder_of(string) == 0 ? bytes_of(string) : NULL;
}

PURE_INTRINSIC(coder, int_value(coder_of(arguments[0].as_object)))
PURE_INTRINSIC(is_latin1, int_value(coder_of(arguments[0].as_object) == 0))

INTRINSIC(length) {
    const Object *string = arguments[0].as_object;
    const Array *bytes = bytes_of(string);
    return bytes && give(result, int_value(bytes->length >> coder_of(string)));
}

INTRINSIC(char_at) {
    const Array *bytes = latin1_of(arguments[0].as_object);
    int32_t index = arguments[1].as_int;
    return has_index(bytes, index) && give(result, int_value(bytes->elements[index]));
}

INTRINSIC(equals) {
    const Object *string = arguments[0].as_object;
    const Object *other = arguments[1].as_object;
    if (string == other) return give(result, int_value(true));
    if (!other || other->class != string->class || coder_of(other) != coder_of(string)) {
        return give(result, int_value(false));
    }
    if (!bytes_of(string) || !bytes_of(other)) return false;
    return give(result, int_value(latin1_equals(bytes_of(string), bytes_of(other))));
}

INTRINSIC(hash_code) {
    Object *string = arguments[0].as_object;
    int32_t *hash = &OBJECT_FIELD(int32_t, string, string_fields.hash);
    uint8_t *hash_is_zero = &OBJECT_FIELD(uint8_t, string, string_fields.hash_is_zero);
    if (*hash == 0 && !*hash_is_zero) {
        if (!latin1_of(string)) return false;
        *hash = latin1_hash(bytes_of(string));
        *hash_is_zero = *hash == 0;
    }
    return give(result, int_value(*hash));
}

INTRINSIC(starts_with) {
    const Array *bytes = latin1_of(arguments[0].as_object);
    const Array *prefix = latin1_of(arguments[1].as_object);
    int32_t start = arguments[2].as_int;
    if (!bytes || !prefix) return false;
    bool matches = has_range(bytes, start, prefix->length) &&
                   memcmp(bytes->elements + start, prefix->elements, (size_t)prefix->length) == 0;
    return give(result, int_value(matches));
}

INTRINSIC(compare_to) {
    const Array *first = latin1_of(arguments[0].as_object);
    const Array *second = latin1_of(arguments[1].as_object);
    if (!first || !second) return false;
    int32_t shorter = first->length < second->length ? first->length : second->length;
    for (int32_t i = 0; i < shorter; i++) {
        int difference = first->elements[i] - second->elements[i];
        if (difference) return give(result, int_value(difference));
    }
    return give(result, int_value(first->length - second->length));
}

INTRINSIC(copy_bytes) {
    const Object *string = arguments[0].as_object;
    const Array *bytes = bytes_of(string);
    Array *target = array_argument(arguments, 1);
    int32_t start = arguments[2].as_int << coder_of(string);
    if (!bytes || arguments[3].as_int != coder_of(string) ||
        !has_range(target, start, bytes->length))
        return false;
    if (bytes->length > BULK_SIZE) return false;
    memmove(target->elements + start, bytes->elements, (size_t)bytes->length);
    return true;
}

static inline Array *latin1_of_builder(const Object *builder) {
    if (OBJECT_FIELD(uint8_t, builder, builder_fields.coder) != 0) return NULL;
    return OBJECT_FIELD(Array *, builder, builder_fields.value);
}

static inline int32_t *count_of(const Object *builder) {
    return &OBJECT_FIELD(int32_t, builder, builder_fields.count);
}

INTRINSIC(append_char) {
    const Object *builder = arguments[0].as_object;
    Array *bytes = latin1_of_builder(builder);
    uint32_t character = (uint32_t)arguments[1].as_int;
    if (character > UINT8_MAX || !has_index(bytes, *count_of(builder))) return false;
    bytes->elements[(*count_of(builder))++] = (uint8_t)character;
    return give(result, arguments[0]);
}

INTRINSIC(builder_char_at) {
    const Object *builder = arguments[0].as_object;
    const Array *bytes = latin1_of_builder(builder);
    int32_t index = arguments[1].as_int;
    return index < *count_of(builder) && has_index(bytes, index) &&
           give(result, int_value(bytes->elements[index]));
}

INTRINSIC(check_index) {
    return arguments[0].as_int >= 0 && arguments[0].as_int < arguments[1].as_int;
}

#define CODER STRING ".coder()B"
#define CHECK_INDEX STRING ".checkIndex(II)V"
#define IS_LATIN1 STRING ".isLatin1()Z"

static const Intrinsic string_rows[] = {
    {"coder()B", coder, {0}, ALL_JDKS},
    {"isLatin1()Z", is_latin1, {0}, ALL_JDKS},
    {"length()I", length, {CODER}, ALL_JDKS},
    {"charAt(I)C", char_at, {IS_LATIN1, LATIN1 ".charAt([BI)C"}, ALL_JDKS},
    {"equals(Ljava/lang/Object;)Z", equals, {LATIN1 ".equals([B[B)Z"}, ALL_JDKS},
    {"hashCode()I", hash_code, {IS_LATIN1, LATIN1 ".hashCode([B)I"}, ALL_JDKS},
    {"startsWith(Ljava/lang/String;I)Z", starts_with, {CODER, STRING ".length()I"}, JDK_17},
    {"startsWith(Ljava/lang/String;I)Z",
     starts_with,
     {CODER, STRING ".length()I", ARRAYS_SUPPORT ".mismatch([BI[BII)I"},
     SINCE_21},
    {"compareTo(Ljava/lang/String;)I", compare_to, {CODER, LATIN1 ".compareTo([B[B)I"}, ALL_JDKS},
    {"getBytes([BIB)V",
     copy_bytes,
     {CODER, "java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V"},
     ALL_JDKS},
    {"checkIndex(II)V", NULL, {0}, JDK_17},
    {"checkIndex(II)V", check_index, {PRECONDITIONS_CHECK_INDEX}, SINCE_21},
};

static const Intrinsic abstract_builder_rows[] = {
    {"isLatin1()Z", NULL, {0}, UNTIL_21},
    {"isLatin1(B)Z", NULL, {0}, JDK_25},
    {"needsNewBuffer([BBIB)Z", NULL, {0}, JDK_25},
    {"ensureCapacityInternal(I)V", NULL, {0}, UNTIL_21},
    {"append(C)Ljava/lang/AbstractStringBuilder;",
     append_char,
     {BUILDER ".ensureCapacityInternal(I)V", BUILDER ".isLatin1()Z", LATIN1 ".canEncode(I)Z"},
     JDK_17},
    {"append(C)Ljava/lang/AbstractStringBuilder;",
     append_char,
     {BUILDER ".ensureCapacityInternal(I)V", BUILDER ".isLatin1()Z", LATIN1 ".canEncode(C)Z"},
     JDK_21},
    {"append(C)Ljava/lang/AbstractStringBuilder;",
     append_char,
     {LATIN1 ".coderFromChar(C)B", BUILDER ".needsNewBuffer([BBIB)Z", BUILDER ".isLatin1(B)Z"},
     JDK_25},
    {"charAt(I)C", builder_char_at, {CHECK_INDEX, BUILDER ".isLatin1()Z"}, UNTIL_21},
    {"charAt(I)C", builder_char_at, {MATH_MIN, CHECK_INDEX, BUILDER ".isLatin1(B)Z"}, JDK_25},
};

static const Intrinsic builder_rows[] = {
    {"append(C)Ljava/lang/StringBuilder;",
     append_char,
     {BUILDER ".append(C)Ljava/lang/AbstractStringBuilder;"},
     ALL_JDKS},
    {"charAt(I)C", builder_char_at, {BUILDER ".charAt(I)C"}, ALL_JDKS},
};

const IntrinsicTable string_intrinsics[] = {
    TABLE(STRING, string_rows, find_string_fields),
    TABLE(BUILDER, abstract_builder_rows, find_builder_fields),
    TABLE("java/lang/StringBuilder", builder_rows, find_builder_fields),
    {0},
};
