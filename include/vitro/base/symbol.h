/* Interned names in modified UTF-8. They live in the store and are never freed, so two names are
 * equal exactly when their pointers are. */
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

/* The symbol for a string literal. Each use of the macro interns it only once. */
#define SYMBOL(literal)                                                                            \
    ({                                                                                             \
        static const Symbol *interned;                                                             \
        if (UNLIKELY(!interned)) interned = symbol_of("" literal);                                 \
        interned;                                                                                  \
    })

#endif
