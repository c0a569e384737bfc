/* Where the trace goes. Nothing is held back, so it is in step with the program's own output, and
 * whole if the process is killed. */
#include "tracer.h"

#include "vitro/base/utf8.h"
#include "vitro/outside/outside.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int fd = STDERR_FILENO;
static const char *destination = "standard error";
static bool has_failed;

static void fail(void) {
    fprintf(stderr, "Cannot write the trace to %s: %s\n", destination, strerror(errno));
    has_failed = true;
}

bool output_open(const char *path) {
    if (!path) return true;
    destination = path;
    fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (fd < 0) fail();
    return !has_failed;
}

void output_write(const void *data, size_t length) {
    if (!has_failed && !write_fully(fd, (Bytes){data, length})) fail();
}

bool output_has_failed(void) {
    return has_failed;
}

static bool needs_escape(uint32_t character, const char *special) {
    bool is_special = isascii((int)character) && strchr(special, (int)character);
    return character < ' ' || is_surrogate(character) || is_special;
}

/* Gives standard UTF-8, with \u escapes for control characters and for those in `special`. */
static void append_escaped(Buffer *to, const char *text, const char *special) {
    buffer_append(to, "", 0);
    for (Bytes rest = bytes_of_text(text, strlen(text)); rest.length > 0;) {
        uint32_t character = utf8_take(&rest);
        if (needs_escape(character, special)) {
            buffer_format(to, "\\u%04x", character);
        } else {
            utf8_append(to, character, UTF8_STANDARD);
        }
    }
}

void append_printable(Buffer *to, const char *text) {
    append_escaped(to, text, "");
}

void append_json_string(Buffer *to, const char *text) {
    buffer_append(to, "\"", 1);
    append_escaped(to, text, "\"\\<");
    buffer_append(to, "\"", 1);
}
