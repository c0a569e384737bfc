/* java.lang.String, to and from C text. A string's bytes are Latin-1 whenever its characters allow
 * it, and else UTF-16: String.equals relies on that. */
#include <string.h>

#include "../support.h"

#define STRING "java/lang/String"

enum { CODER_LATIN1, CODER_UTF16 };

enum {
    LAST_ASCII = 0x7f,
    LAST_LATIN1 = 0xff,
    LAST_OF_TWO_BYTES = 0x7ff,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    REPLACEMENT_CHARACTER = 0xfffd,
    FIRST_SUPPLEMENTARY = 0x10000,
    LAST_CODE_POINT = 0x10ffff,
};

/* A UTF-8 continuation byte is 10xxxxxx. */
enum { CONTINUATION = 0x80, CONTINUATION_BITS = 6, CONTINUATION_MASK = 0x3f };

static Array *string_bytes(const Object *string) {
    return (Array *)GET_REFERENCE(string, STRING, "value");
}

static int string_coder(const Object *string) {
    return NAMED_FIELD(uint8_t, string, STRING, "coder");
}

static Object *allocate_string(Thread *thread, int32_t length, int coder) {
    Array *bytes = heap_new_array(thread, class_of_primitive_array(TYPE_BYTE), length << coder);
    if (!bytes) return NULL;
    HOLD(bytes);
    Object *string = heap_new_object(thread, class_find_loaded(loader_boot(), SYMBOL(STRING)));
    if (!string) return NULL;
    SET_REFERENCE(string, STRING, "value", bytes);
    NAMED_FIELD(uint8_t, string, STRING, "coder") = (uint8_t)coder;
    return string;
}

Object *string_from_utf16(Thread *thread, const uint16_t *units, int32_t length) {
    uint16_t all_bits = 0;
    for (int32_t i = 0; i < length; i++)
        all_bits |= units[i];
    int coder = all_bits > LAST_LATIN1 ? CODER_UTF16 : CODER_LATIN1;
    Object *string = allocate_string(thread, length, coder);
    if (!string) return NULL;
    uint8_t *bytes = string_bytes(string)->elements;
    if (coder == CODER_UTF16) {
        memcpy(bytes, units, (size_t)length * sizeof *units);
    } else {
        for (int32_t i = 0; i < length; i++)
            bytes[i] = (uint8_t)units[i];
    }
    return string;
}

/* Surrogates and the two-byte NUL pass, since modified UTF-8 has them. */
static uint32_t decode_utf8(const uint8_t **next, const uint8_t *end) {
    uint8_t lead = *(*next)++;
    if (lead <= LAST_ASCII) return lead;
    int length = __builtin_clz(~((uint32_t)lead << 24)); /* the count of its leading ones */
    if (length < 2 || length > 4) return REPLACEMENT_CHARACTER;
    uint32_t point = lead & (LAST_ASCII >> length);
    for (int i = 1; i < length; i++) {
        if (*next == end || (**next & ~CONTINUATION_MASK) != CONTINUATION) {
            return REPLACEMENT_CHARACTER;
        }
        point = point << CONTINUATION_BITS | (*(*next)++ & CONTINUATION_MASK);
    }
    return point <= LAST_CODE_POINT ? point : REPLACEMENT_CHARACTER;
}

static Object *string_from_general_utf8(Thread *thread, const uint8_t *text, size_t length) {
    WORLD_SCOPED uint16_t *units = world_allocate(length * sizeof *units);
    int32_t count = 0;
    for (const uint8_t *next = text; next < text + length;) {
        uint32_t point = decode_utf8(&next, text + length);
        if (point >= FIRST_SUPPLEMENTARY) {
            units[count++] = HIGH_SURROGATES | (point - FIRST_SUPPLEMENTARY) >> SURROGATE_BITS;
            point = LOW_SURROGATES | (point & SURROGATE_MASK);
        }
        units[count++] = (uint16_t)point;
    }
    return string_from_utf16(thread, units, count);
}

Object *string_from_utf8(Thread *thread, const char *text, size_t length) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= (uint8_t)text[i];
    if (all_bits > LAST_ASCII)
        return string_from_general_utf8(thread, (const uint8_t *)text, length);
    Object *string = allocate_string(thread, (int32_t)length, CODER_LATIN1);
    if (string && length) memcpy(string_bytes(string)->elements, text, length);
    return string;
}

Object *string_new(Thread *thread, const char *text) {
    return string_from_utf8(thread, text, strlen(text));
}

int32_t string_length(const Object *string) {
    const Array *bytes = string_bytes(string);
    return bytes ? bytes->length >> string_coder(string) : 0;
}

uint16_t string_char_at(const Object *string, int32_t index) {
    const Array *bytes = string_bytes(string);
    if (string_coder(string) == CODER_LATIN1) return bytes->elements[index];
    return ARRAY_ELEMENTS(uint16_t, bytes)[index];
}

Bytes string_contents(const Object *string) {
    const Array *bytes = string_bytes(string);
    return bytes ? (Bytes){bytes->elements, (size_t)bytes->length} : (Bytes){NULL, 0};
}

static void append_encoded(Buffer *buffer, uint32_t point, int length) {
    static const uint8_t lead_marks[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    uint8_t bytes[4];
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = CONTINUATION | (point & CONTINUATION_MASK);
        point >>= CONTINUATION_BITS;
    }
    bytes[0] = (uint8_t)(lead_marks[length] | point);
    buffer_append(buffer, bytes, (size_t)length);
}

static int encoded_length(uint32_t point) {
    if (point <= LAST_ASCII) return 1;
    if (point <= LAST_OF_TWO_BYTES) return 2;
    return point < FIRST_SUPPLEMENTARY ? 3 : 4;
}

/* Whether the string's bytes are its encoding in both kinds of UTF-8. */
static bool is_plain_ascii(const Object *string) {
    if (string_coder(string) != CODER_LATIN1) return false;
    Bytes contents = string_contents(string);
    for (size_t i = 0; i < contents.length; i++) {
        if (contents.data[i] == 0 || contents.data[i] > LAST_ASCII) return false;
    }
    return true;
}

static bool append_if_plain(Buffer *buffer, const Object *string) {
    if (!is_plain_ascii(string)) return false;
    Bytes contents = string_contents(string);
    buffer_append(buffer, contents.data ? (const char *)contents.data : "", contents.length);
    return true;
}

static bool is_surrogate(uint32_t unit, uint32_t first_of_kind) {
    return (unit & ~(uint32_t)SURROGATE_MASK) == first_of_kind;
}

void string_append_utf8(Buffer *buffer, const Object *string) {
    if (append_if_plain(buffer, string)) return;
    int32_t length = string_length(string);
    for (int32_t i = 0; i < length; i++) {
        uint32_t point = string_char_at(string, i);
        if (is_surrogate(point, HIGH_SURROGATES) && i + 1 < length &&
            is_surrogate(string_char_at(string, i + 1), LOW_SURROGATES)) {
            uint32_t low_bits = string_char_at(string, ++i) & SURROGATE_MASK;
            point = FIRST_SUPPLEMENTARY + ((point & SURROGATE_MASK) << SURROGATE_BITS | low_bits);
        }
        append_encoded(buffer, point, encoded_length(point));
    }
}

void string_append_modified_utf8(Buffer *buffer, const Object *string) {
    if (append_if_plain(buffer, string)) return;
    int32_t length = string_length(string);
    for (int32_t i = 0; i < length; i++) {
        uint16_t unit = string_char_at(string, i);
        append_encoded(buffer, unit, unit == 0 ? 2 : encoded_length(unit));
    }
}

const Symbol *string_to_symbol(const Object *string) {
    Bytes contents = string_contents(string);
    if (contents.data && is_plain_ascii(string)) {
        return symbol_intern((const char *)contents.data, contents.length);
    }
    Buffer text = {.outside = true};
    string_append_modified_utf8(&text, string);
    const Symbol *symbol = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    return symbol;
}

BUILTIN(is_big_endian) {
    return int_value(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static const BuiltinRow utf16_builtins[] = {{"isBigEndian", NULL, is_big_endian}};
REGISTER_BUILTINS("java/lang/StringUTF16", utf16_builtins)
