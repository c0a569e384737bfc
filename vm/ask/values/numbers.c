#include "library.h"

#include "vitro/corelib/fields.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_MAGNITUDE = 256, /* in words; about 2,400 digits */
    GROUP = 1000 * 1000 * 1000,
    MOST_LEADING_ZEROS = 20,
};

/* The words are big-endian, and are used up. */
static void append_digits(Buffer *digits, uint32_t *words, int32_t count) {
    uint64_t remainder = 0;
    for (int32_t i = 0; i < count; i++) {
        uint64_t dividend = remainder << 32 | words[i];
        words[i] = (uint32_t)(dividend / GROUP);
        remainder = dividend % GROUP;
    }
    for (; count > 0 && words[0] == 0; count--)
        words++;
    if (count > 0) append_digits(digits, words, count);
    buffer_format(digits, count > 0 ? "%09" PRIu64 : "%" PRIu64, remainder);
}

static bool append_big_integer(Buffer *text, const Object *integer) {
    const Array *magnitude = (const Array *)REFERENCE_OF(integer, "mag");
    if (!magnitude || magnitude->length > LONGEST_MAGNITUDE) return false;
    uint32_t words[LONGEST_MAGNITUDE];
    memcpy(words, magnitude->elements, magnitude->length * sizeof *words);
    if (FIELD_OF(integer, "signum").as_int < 0) buffer_format(text, "-");
    append_digits(text, words, magnitude->length);
    return true;
}

static void append_scaled(Buffer *text, const char *digits, int64_t scale) {
    if (*digits == '-') buffer_append(text, digits++, 1);
    int64_t point = (int64_t)strlen(digits) - scale;
    if (scale == 0) {
        buffer_format(text, "%s", digits);
    } else if (scale < 0 || point < -MOST_LEADING_ZEROS) {
        buffer_format(text, "%c%s%sE%+" PRId64, *digits, digits[1] ? "." : "", digits + 1,
                      point - 1);
    } else if (point > 0) {
        buffer_format(text, "%.*s.%s", (int)point, digits, digits + point);
    } else {
        buffer_format(text, "0.%.*d%s", (int)-point, 0, digits);
    }
}

/* The unscaled value is in `intCompact`, unless that has the value that stands for a big one. */
static bool append_big_decimal(Buffer *text, const Object *decimal) {
    Buffer digits = {.outside = true};
    int64_t compact = FIELD_OF(decimal, "intCompact").as_long;
    if (compact != INT64_MIN) {
        buffer_format(&digits, "%" PRId64, compact);
    } else if (!append_big_integer(&digits, REFERENCE_OF(decimal, "intVal"))) {
        return false;
    }
    append_scaled(text, digits.data, FIELD_OF(decimal, "scale").as_int);
    buffer_clear(&digits);
    return true;
}

bool append_big_number(Buffer *text, const Object *object) {
    if (object->class->name == SYMBOL("java/math/BigDecimal")) {
        return append_big_decimal(text, object);
    }
    return object->class->name == SYMBOL("java/math/BigInteger") &&
           append_big_integer(text, object);
}
