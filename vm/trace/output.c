/* Where the trace goes. Nothing is held back, so it is in step with the program's own output, and
 * whole if the process is killed. */
#include "tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int descriptor = STDERR_FILENO;
static const char *destination = "standard error";
static bool has_failed;

static void fail(void) {
    fprintf(stderr, "Cannot write the trace to %s: %s\n", destination, strerror(errno));
    has_failed = true;
}

bool output_open(const char *path) {
    if (!path) return true;
    destination = path;
    descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0) fail();
    return !has_failed;
}

void output_write(const void *data, size_t length) {
    for (size_t done = 0; done < length && !has_failed;) {
        ssize_t written = write(descriptor, (const char *)data + done, length - done);
        if (written >= 0) done += (size_t)written;
        if (written < 0 && errno != EINTR) fail();
    }
}

bool output_has_failed(void) {
    return has_failed;
}

enum { SURROGATE_SIZE = 3, HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00 };

/* 0 if none starts there. */
static unsigned surrogate_at(const uint8_t *at) {
    if (at[0] != 0xed || at[1] < 0xa0 || !at[2]) return 0;
    return 0xd000 | (at[1] & 0x3f) << 6 | (at[2] & 0x3f);
}

/* Gives how many bytes it took: those of a pair, or of one surrogate that stands alone. */
static size_t append_surrogates(Buffer *to, const uint8_t *at) {
    unsigned high = surrogate_at(at);
    unsigned low = surrogate_at(at + SURROGATE_SIZE);
    if (high >= LOW_SURROGATES || low < LOW_SURROGATES) {
        buffer_format(to, "\\u%04x", high);
        return SURROGATE_SIZE;
    }
    unsigned point = 0x10000 + ((high - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
    buffer_format(to, "%c%c%c%c", 0xf0 | point >> 18, 0x80 | (point >> 12 & 0x3f),
                  0x80 | (point >> 6 & 0x3f), 0x80 | (point & 0x3f));
    return 2 * (size_t)SURROGATE_SIZE;
}

/* Gives standard UTF-8, with \u escapes for control characters and for those in `special`. */
static void append_escaped(Buffer *to, const char *text, const char *special) {
    buffer_append(to, "", 0);
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        if (*at < ' ' || strchr(special, *at)) {
            buffer_format(to, "\\u%04x", *at++);
        } else if (at[0] == 0xc0 && at[1] == 0x80) {
            buffer_format(to, "\\u0000");
            at += 2;
        } else if (surrogate_at(at)) {
            at += append_surrogates(to, at);
        } else {
            buffer_append(to, at++, 1);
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
