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
/* The character that a pair of surrogates stands for; 0 if these two are no pair. */
uint32_t surrogates_join(uint32_t high, uint32_t low);
/* Gives how many code units the character has in UTF-16: 1 or 2. */
int character_split(uint32_t character, uint16_t units[2]);

/* Takes the first character off text of either kind, which must not be empty. A surrogate that
 * stands alone is a character too, and bytes that are none give U+FFFD. */
uint32_t utf8_take(Bytes *text);
void utf8_append(Buffer *buffer, uint32_t character, Utf8Kind kind);
/* Appends text of either kind. */
void utf8_convert(Buffer *buffer, Bytes text, Utf8Kind kind);

#endif
