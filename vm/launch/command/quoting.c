/* A recording's texts come from the program, so they must stay text wherever they are printed. */
#include "command.h"

#include "vitro/base/utf8.h"

#include <string.h>

enum { DELETE = 0x7f, LAST_CONTROL = 0x9f, REPLACEMENT_CHARACTER = 0xfffd };

static bool is_control(uint32_t character) {
    return (character < ' ' && character != '\t') ||
           (character >= DELETE && character <= LAST_CONTROL);
}

static char *convert(const char *text, bool escapes_controls) {
    Buffer converted = {.outside = true};
    buffer_append(&converted, "", 0);
    for (Bytes rest = bytes_of_text(text, strlen(text)); rest.length > 0;) {
        uint32_t character = utf8_take(&rest);
        if (escapes_controls && is_control(character)) {
            buffer_format(&converted, "\\u%04x", character);
        } else {
            bool is_valid = character != 0 && !is_surrogate(character);
            utf8_append(&converted, is_valid ? character : REPLACEMENT_CHARACTER, UTF8_STANDARD);
        }
    }
    return converted.data;
}

char *standard_utf8(const char *text) {
    return convert(text, false);
}

char *printable(const char *text) {
    return convert(text, true);
}

char *quote_for_shell(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/@%";
    char *text = printable(word);
    if (*text && text[strspn(text, plain)] == '\0') return text;
    Buffer quoted = {.outside = true};
    buffer_format(&quoted, "'");
    for (; *text; text++) {
        if (*text == '\'') buffer_format(&quoted, "'\\'");
        buffer_append(&quoted, text, 1);
    }
    buffer_format(&quoted, "'");
    return quoted.data;
}
