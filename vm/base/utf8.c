#include "vitro/base/utf8.h"

enum {
    LAST_ASCII = 0x7f,
    LAST_OF_TWO_BYTES = 0x7ff,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    REPLACEMENT_CHARACTER = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

/* A continuation byte is 10xxxxxx. */
enum { CONTINUATION = 0x80, CONTINUATION_BITS = 6, CONTINUATION_MASK = 0x3f };

static bool is_among(uint32_t unit, uint32_t surrogates) {
    return (unit & ~(uint32_t)SURROGATE_MASK) == surrogates;
}

bool is_surrogate(uint32_t unit) {
    return is_among(unit, HIGH_SURROGATES) || is_among(unit, LOW_SURROGATES);
}

uint32_t surrogates_join(uint32_t high, uint32_t low) {
    if (!is_among(high, HIGH_SURROGATES) || !is_among(low, LOW_SURROGATES)) return 0;
    return FIRST_SUPPLEMENTARY +
           ((high & SURROGATE_MASK) << SURROGATE_BITS | (low & SURROGATE_MASK));
}

int character_split(uint32_t character, uint16_t units[2]) {
    if (character < FIRST_SUPPLEMENTARY) {
        units[0] = (uint16_t)character;
        return 1;
    }
    units[0] = HIGH_SURROGATES | (character - FIRST_SUPPLEMENTARY) >> SURROGATE_BITS;
    units[1] = LOW_SURROGATES | (character & SURROGATE_MASK);
    return 2;
}

static uint8_t take_byte(Bytes *text) {
    text->length--;
    return *text->data++;
}

/* A lead byte and its continuations. */
static uint32_t take_sequence(Bytes *text) {
    uint8_t lead = take_byte(text);
    if (lead <= LAST_ASCII) return lead;
    int length = __builtin_clz(~((uint32_t)lead << 24)); /* the count of its leading ones */
    if (length < 2 || length > 4) return REPLACEMENT_CHARACTER;
    uint32_t value = lead & (LAST_ASCII >> length);
    for (int i = 1; i < length; i++) {
        if (text->length == 0 || (*text->data & ~CONTINUATION_MASK) != CONTINUATION) {
            return REPLACEMENT_CHARACTER;
        }
        value = value << CONTINUATION_BITS | (take_byte(text) & CONTINUATION_MASK);
    }
    return value <= LAST_CHARACTER ? value : REPLACEMENT_CHARACTER;
}

uint32_t utf8_take(Bytes *text) {
    uint32_t first = take_sequence(text);
    if (!is_surrogate(first) || text->length == 0) return first;
    Bytes rest = *text;
    uint32_t joined = surrogates_join(first, take_sequence(&rest));
    if (!joined) return first;
    *text = rest;
    return joined;
}

static int sequence_length(uint32_t value) {
    if (value <= LAST_ASCII) return 1;
    if (value <= LAST_OF_TWO_BYTES) return 2;
    return value < FIRST_SUPPLEMENTARY ? 3 : 4;
}

static void append_sequence(Buffer *buffer, uint32_t value, int length) {
    static const uint8_t lead_marks[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    uint8_t bytes[4];
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = CONTINUATION | (value & CONTINUATION_MASK);
        value >>= CONTINUATION_BITS;
    }
    bytes[0] = (uint8_t)(lead_marks[length] | value);
    buffer_append(buffer, bytes, (size_t)length);
}

void utf8_append(Buffer *buffer, uint32_t character, Utf8Kind kind) {
    if (kind == UTF8_STANDARD) {
        append_sequence(buffer, character, sequence_length(character));
        return;
    }
    uint16_t units[2];
    int count = character_split(character, units);
    for (int i = 0; i < count; i++) {
        append_sequence(buffer, units[i], units[i] == 0 ? 2 : sequence_length(units[i]));
    }
}

void utf8_convert(Buffer *buffer, Bytes text, Utf8Kind kind) {
    buffer_append(buffer, "", 0);
    while (text.length > 0) {
        utf8_append(buffer, utf8_take(&text), kind);
    }
}
