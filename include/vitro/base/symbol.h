/* Interned names in modified UTF-8. They live in the store: equal names are one pointer, for good.
 */
#ifndef VITRO_BASE_SYMBOL_H
#define VITRO_BASE_SYMBOL_H

#include "vitro/base/types.h"

struct Symbol {
    uint32_t hash; /* of the text, so the same in every run */
    uint32_t length;
    char text[]; /* ends with a NUL */
};

const Symbol *symbol_intern(const char *text, size_t length);
const Symbol *symbol_of(const char *text);

/* The symbol of a string literal, interned once. */
#define SYMBOL(literal)                                                                            \
    ({                                                                                             \
        static const Symbol *interned;                                                             \
        if (UNLIKELY(!interned)) interned = symbol_of("" literal);                                 \
        interned;                                                                                  \
    })

#endif
