/* java.lang.String, to and from C text. A string's bytes are Latin-1 whenever its characters allow
 * it, and else UTF-16: String.equals relies on that. */
#include <string.h>

#include "vitro/base/utf8.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"

#define STRING "java/lang/String"

enum { CODER_LATIN1, CODER_UTF16 };

enum { LAST_ASCII = 0x7f, LAST_LATIN1 = 0xff };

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

static Object *string_from_general_utf8(Thread *thread, Bytes text) {
    WORLD_SCOPED uint16_t *units = world_allocate(text.length * sizeof *units);
    int32_t count = 0;
    while (text.length > 0) {
        count += character_split(utf8_take(&text), &units[count]);
    }
    return string_from_utf16(thread, units, count);
}

Object *string_from_utf8(Thread *thread, const char *text, size_t length) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < length; i++)
        all_bits |= (uint8_t)text[i];
    if (all_bits > LAST_ASCII) return string_from_general_utf8(thread, bytes_of_text(text, length));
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

static void append_string(Buffer *buffer, const Object *string, Utf8Kind kind) {
    if (append_if_plain(buffer, string)) return;
    int32_t length = string_length(string);
    for (int32_t i = 0; i < length; i++) {
        uint16_t unit = string_char_at(string, i);
        uint32_t joined = i + 1 < length ? surrogates_join(unit, string_char_at(string, i + 1)) : 0;
        if (joined) i++;
        utf8_append(buffer, joined ? joined : unit, kind);
    }
}

void string_append_utf8(Buffer *buffer, const Object *string) {
    append_string(buffer, string, UTF8_STANDARD);
}

void string_append_modified_utf8(Buffer *buffer, const Object *string) {
    append_string(buffer, string, UTF8_MODIFIED);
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
