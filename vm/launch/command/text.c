#include "command.h"

#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void words_add(Words *words, char *word) {
    words->items = reallocarray(words->items, words->count + 2, sizeof *words->items);
    if (!words->items) err(EXIT_FAILURE, "cannot allocate memory");
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) err(EXIT_FAILURE, "cannot allocate memory");
    va_end(arguments);
    return text;
}
