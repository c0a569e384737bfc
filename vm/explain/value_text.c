#include "vitro/explain/value_text.h"

#include "vitro/base/utf8.h"
#include "vitro/runtime/describe.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first digit stands before the point. */
typedef struct Decimal {
    char digits[DBL_DECIMAL_DIG + 1];
    int exponent;
} Decimal;

/* The fewest digits, but at least two, that give the number back. */
static Decimal shortest_decimal(double magnitude, bool is_float) {
    char printed[2 * DBL_DECIMAL_DIG];
    for (int precision = 1; precision < DBL_DECIMAL_DIG; precision++) {
        snprintf(printed, sizeof printed, "%.*e", precision, magnitude);
        if ((is_float ? strtof(printed, NULL) : strtod(printed, NULL)) == magnitude) break;
    }
    /* The point is the locale's, so only the digits are taken. */
    Decimal decimal = {0};
    const char *at = printed;
    for (size_t count = 0; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') decimal.digits[count++] = *at;
    }
    decimal.exponent = (int)strtol(at + 1, NULL, 10);
    return decimal;
}

static void append_plain_decimal(Buffer *text, Decimal decimal) {
    int count = (int)strlen(decimal.digits);
    if (decimal.digits[count - 1] == '0') count--;
    int point = decimal.exponent + 1;
    for (int i = point > 0 ? 0 : point - 1; i < count || i <= point; i++) {
        if (i == point) buffer_format(text, ".");
        buffer_format(text, "%c", i >= 0 && i < count ? decimal.digits[i] : '0');
    }
}

static void append_real(Buffer *text, double number, bool is_float) {
    enum { LOWEST_PLAIN_EXPONENT = -3, HIGHEST_PLAIN_EXPONENT = 6 };
    if (signbit(number) && !isnan(number)) buffer_format(text, "-");
    if (!isfinite(number)) {
        buffer_format(text, isnan(number) ? "NaN" : "Infinity");
        return;
    }
    Decimal decimal = shortest_decimal(fabs(number), is_float);
    if (decimal.exponent >= LOWEST_PLAIN_EXPONENT && decimal.exponent <= HIGHEST_PLAIN_EXPONENT) {
        append_plain_decimal(text, decimal);
    } else {
        buffer_format(text, "%c.%sE%d", decimal.digits[0], decimal.digits + 1, decimal.exponent);
    }
}

void value_text_character(Buffer *text, uint32_t character, char quote) {
    static const char escaped[] = "\b\t\n\f\r\\";
    static const char letters[] = "btnfr\\";
    const char *found = character > 0 && character <= '\\' ? strchr(escaped, (int)character) : NULL;
    if (found || (quote && character == (uint8_t)quote)) {
        buffer_format(text, "\\%c", found ? letters[found - escaped] : quote);
    } else if (character < ' ' || (character > '~' && character < 0xa0) ||
               is_surrogate(character)) {
        buffer_format(text, "\\u%04x", character);
    } else {
        utf8_append(text, character, UTF8_MODIFIED);
    }
}

void value_text_primitive(Buffer *text, Type type, Slot value) {
    switch (type) {
    case TYPE_BOOLEAN: buffer_format(text, value.as_int ? "true" : "false"); break;
    case TYPE_CHAR:
        buffer_format(text, "'");
        value_text_character(text, (uint16_t)value.as_int, '\'');
        buffer_format(text, "'");
        break;
    case TYPE_LONG: buffer_format(text, "%" PRId64, value.as_long); break;
    case TYPE_FLOAT: append_real(text, value.as_float, true); break;
    case TYPE_DOUBLE: append_real(text, value.as_double, false); break;
    default: buffer_format(text, "%" PRId32, value.as_int);
    }
}

void value_text_slot(Buffer *text, SlotKind kind, const LocalVariable *variable, Slot value) {
    /* Nothing checks a variable table against the code, so the kind has the last word. */
    Type declared = variable ? type_of_descriptor(variable->descriptor->text) : TYPE_INT;
    bool is_no_number = declared == TYPE_BOOLEAN || declared == TYPE_CHAR;
    switch (kind) {
    case KIND_INT: value_text_primitive(text, is_no_number ? declared : TYPE_INT, value); break;
    case KIND_FLOAT: value_text_primitive(text, TYPE_FLOAT, value); break;
    case KIND_LONG: value_text_primitive(text, TYPE_LONG, value); break;
    case KIND_DOUBLE: value_text_primitive(text, TYPE_DOUBLE, value); break;
    case KIND_REFERENCE: value_text_object(text, value.as_object); break;
    case KIND_RETURN_ADDRESS: buffer_format(text, "pc:%d", value.as_int); break;
    case KIND_NONE: break;
    }
}

void value_text_type(Buffer *text, const char *descriptor) {
    const char *name = describe_type(descriptor);
    const char *last_dot = strrchr(name, '.');
    buffer_format(text, "%s", last_dot ? last_dot + 1 : name);
}
