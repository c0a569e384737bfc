/* The two kinds of UTF-8. The modified kind, of class files and JNI, writes NUL in two bytes, and a
 * character beyond 16 bits as its two surrogates. Nothing here collects or switches threads. */
#ifndef VITRO_BASE_UTF8_H
#define VITRO_BASE_UTF8_H

#include "vitro/base/table.h"

typedef enum Utf8Kind { UTF8_STANDARD, UTF8_MODIFIED } Utf8Kind;

enum { FIRST_SUPPLEMENTARY = 0x10000 };

static inline Bytes bytes_of_text(const char *text, size_t length) {
    return (Bytes){(const uint8_t *)text, length};
}

bool is_surrogate(uint32_t unit);
/* Returns the character that a surrogate pair encodes, or 0 if the two are not a pair. */
uint32_t surrogates_join(uint32_t high, uint32_t low);
/* Encodes the character in UTF-16, and returns the number of code units: 1 or 2. */
int character_split(uint32_t character, uint16_t units[2]);

/* Removes and returns the first character of non-empty text in either kind of UTF-8. A lone
 * surrogate counts as a character, and malformed bytes give U+FFFD. */
uint32_t utf8_take(Bytes *text);
void utf8_append(Buffer *buffer, uint32_t character, Utf8Kind kind);
/* Appends text that is in either kind of UTF-8, re-encoded in `kind`. */
void utf8_convert(Buffer *buffer, Bytes text, Utf8Kind kind);

#endif
