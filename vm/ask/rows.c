#include "rows.h"

#include "request.h"
#include "scope.h"
#include "sites.h"
#include "vitro/base/utf8.h"
#include "vitro/base/world.h"
#include "vitro/outside/outside.h"

#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FLUSH_SIZE = 64 * 1024,
    DELETE = 0x7f,
    LAST_CONTROL = 0x9f,
    REPLACEMENT_CHARACTER = 0xfffd,
};

static Buffer unwritten = {.outside = true};
static uint64_t printed_count;
static bool shows_progress;

/* A program's text must stay text on a terminal, and a row must stay one line. */
static void append_standard(Buffer *to, Bytes text, bool escapes_controls) {
    while (text.length > 0) {
        size_t plain = 0;
        while (plain < text.length && text.data[plain] >= ' ' && text.data[plain] < DELETE)
            plain++;
        buffer_append(to, text.data, plain);
        text = (Bytes){text.data + plain, text.length - plain};
        if (text.length == 0) break;
        uint32_t character = utf8_take(&text);
        bool is_control = (character < ' ' && character != '\t') ||
                          (character >= DELETE && character <= LAST_CONTROL);
        if (escapes_controls && is_control) {
            buffer_format(to, character == '\n' ? "\\n" : "\\u%04x", character);
        } else {
            utf8_append(to, is_surrogate(character) ? REPLACEMENT_CHARACTER : character,
                        UTF8_STANDARD);
        }
    }
}

/* ---- Writing ---- */

static void clear_progress(void) {
    if (shows_progress) dprintf(STDERR_FILENO, "\r\033[K");
    shows_progress = false;
}

void rows_show_progress(const char *text) {
    dprintf(STDERR_FILENO, "\r\033[Kvitro: %s", text);
    shows_progress = true;
}

void rows_flush(void) {
    if (unwritten.length > 0) clear_progress();
    struct pollfd output = {.fd = STDOUT_FILENO};
    bool is_unread = poll(&output, 1, 0) > 0;
    if (!is_unread && write_fully(STDOUT_FILENO, buffer_bytes(&unwritten))) {
        unwritten.length = 0;
        return;
    }
    clear_progress();
    if (is_unread || errno == EPIPE) _exit(EXIT_SUCCESS);
    dprintf(STDERR_FILENO, "vitro: cannot write the answer: %s\n", strerror(errno));
    _exit(EXIT_FAILURE);
}

void end_answer(int status) {
    rows_flush();
    clear_progress();
    _exit(status);
}

static void print_remark(const char *format, va_list arguments) {
    Buffer text = {.outside = true};
    Buffer line = {.outside = true};
    buffer_format_list(&text, format, arguments);
    append_standard(&line, buffer_bytes(&text), true);
    rows_flush();
    clear_progress();
    dprintf(STDERR_FILENO, "vitro: %s\n", line.data);
    buffer_clear(&text);
    buffer_clear(&line);
}

void remark(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_remark(format, arguments);
    va_end(arguments);
}

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_remark(format, arguments);
    va_end(arguments);
    end_answer(REFUSED_STATUS);
}

/* ---- JSON ---- */

static const Buffer *in_standard_utf8(const char *text) {
    static Buffer converted = {.outside = true};
    converted.length = 0;
    buffer_append(&converted, "", 0);
    append_standard(&converted, bytes_of_text(text, strlen(text)), false);
    return &converted;
}

static json_object *json_text(const char *text) {
    const Buffer *converted = in_standard_utf8(text);
    return json_object_new_string_len(converted->data, (int)converted->length);
}

/* Every key but an entry's is a literal. */
static void add_key(const Row *row, const char *key, json_object *value) {
    json_object_object_add_ex(row->json, key, value, JSON_C_OBJECT_KEY_IS_CONSTANT);
}

static json_object *container(const Row *row, const char *key, json_object *(*create)(void)) {
    json_object *found = json_object_object_get(row->json, key);
    if (!found) add_key(row, key, found = create());
    return found;
}

void row_set(Row *row, const char *key, const char *text) {
    if (row->json && text) add_key(row, key, json_text(text));
}

void row_set_since(Row *row, const char *key, size_t start) {
    row_set(row, key, row->text.data + start);
}

void row_add_item(Row *row, const char *list, const char *text) {
    if (!row->json) return;
    json_object *array = container(row, list, json_object_new_array);
    if (text) json_object_array_add(array, json_text(text));
}

void row_add_entry(Row *row, const char *group, const char *key, const char *text) {
    if (!row->json) return;
    json_object *object = container(row, group, json_object_new_object);
    if (!text) return;
    json_object *value = json_text(text);
    json_object_object_add(object, in_standard_utf8(key)->data, value);
}

/* ---- Rows ---- */

static void add_place(Row *row, const Frame *frame) {
    size_t start = row->text.length;
    if (!frame) {
        buffer_format(&row->text, "-");
        return;
    }
    append_place(&row->text, frame);
    if (!row->json) return;
    row_set_since(row, "place", start);
    start = row->text.length;
    append_member(&row->text, frame->method->owner->name, frame->method->name);
    row_set_since(row, "method", start);
}

/* The moment is a string in JSON too, since it may be too big for a double. */
Row *row_create(const Thread *thread, const Frame *frame, uint64_t moment) {
    Row *row = malloc(sizeof *row);
    if (!row) fatal("no memory is left for the answer");
    *row = (Row){.text.outside = true, .is_wanted = scope_has_row(thread, moment)};
    if (query.wants_json) row->json = json_object_new_object();
    buffer_format(&row->text, "%" PRIu64, moment);
    row_set_since(row, "moment", 0);
    buffer_append(&row->text, "  ", 2);
    size_t start = row->text.length;
    append_name_of_thread(&row->text, thread);
    row_set_since(row, "thread", start);
    buffer_append(&row->text, "  ", 2);
    add_place(row, frame);
    buffer_append(&row->text, "  ", 2);
    row->text_start = row->text.length;
    return row;
}

static Bytes after_moment(const Row *row) {
    size_t start = strcspn(row->text.data, " ");
    return bytes_of_text(row->text.data + start, row->text_start - start);
}

bool row_has_same_place(const Row *first, const Row *second) {
    Bytes one = after_moment(first);
    Bytes other = after_moment(second);
    return one.length == other.length && memcmp(one.data, other.data, one.length) == 0;
}

void row_free(Row *row) {
    json_object_put(row->json);
    buffer_clear(&row->text);
    free(row);
}

static void append_row(Row *row) {
    if (row->json) {
        row_set_since(row, "text", row->text_start);
        size_t length;
        const char *line = json_object_to_json_string_length(
            row->json, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE, &length);
        buffer_append(&unwritten, line, length);
    } else {
        append_standard(&unwritten, buffer_bytes(&row->text), true);
    }
    buffer_append(&unwritten, "\n", 1);
}

void row_print(Row *row) {
    if (row->is_wanted && printed_count < query.limit) {
        append_row(row);
        printed_count++;
    }
    row_free(row);
    if (printed_count == query.limit) end_answer(EXIT_SUCCESS);
    if (unwritten.length >= FLUSH_SIZE) rows_flush();
}
