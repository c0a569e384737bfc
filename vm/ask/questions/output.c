/* `output [REGEX]`: the lines that the program wrote to its standard streams and its log files. */
#include "questions.h"

#include "../replay.h"
#include "../rows.h"
#include "../scope.h"
#include "../sites.h"
#include "../values/library.h"
#include "vitro/base/world.h"
#include "vitro/corelib/strings.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/thread.h"

#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    PASSES_TEXT_ON = AUTHOR_JDK | AUTHOR_LOGGING | AUTHOR_TESTING,
    LONGEST_LINE = 1024 * 1024, /* a longer one takes several rows */
    REMEMBERED_CALLS = 1021,
};

typedef struct Stream {
    const char *name;
    Buffer line;  /* the part that is written so far */
    Row *pending; /* for that part, in case the line is never ended */
} Stream;

/* Bytes reach a file deep within the JDK. The moment that a user wants is that of the program's own
 * call, where its variables are, so the calls of methods that print are remembered. */
typedef struct PrintingCall {
    uint32_t thread;
    int64_t depth;
    const Method *callee;
    uint64_t moment;
} PrintingCall;

static regex_t filter;
static bool has_filter;
static bool is_observing;
static Table streams = {.outside = true}; /* by the symbol of the name */
static List stream_order = {.outside = true};
static PrintingCall calls[REMEMBERED_CALLS];

/* ---- The program's call ---- */

static bool has_prefix_among(const char *text, const char *const *prefixes) {
    while (*prefixes && strncmp(text, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes != NULL;
}

static bool may_print(const Method *method) {
    static const char *const classes[] = {"java/io/Print",
                                          "java/io/Writer",
                                          "java/io/BufferedWriter",
                                          "java/io/FileOutput",
                                          "java/io/OutputStreamWriter",
                                          "java/util/logging/Logger",
                                          "java/lang/Throwable",
                                          "java/lang/System$Logger",
                                          "java/lang/IO",
                                          "java/nio/file/Files",
                                          NULL};
    static const char *const names[] = {"print",   "write", "format", "append", "flush",  "close",
                                        "newLine", "log",   "trace",  "debug",  "info",   "warn",
                                        "error",   "fatal", "severe", "fine",   "config", NULL};
    return has_prefix_among(method->name->text, names) &&
           (author_of(method) == AUTHOR_LOGGING ||
            has_prefix_among(method->owner->name->text, classes));
}

static PrintingCall *call_from(const Thread *thread, const Frame *frame) {
    return &calls[((uint64_t)frame_depth(thread, frame) + thread->number) % REMEMBERED_CALLS];
}

/* The callee's entry has just taken a tick, and the call is the last thing of the tick before. */
static void note_call(const Thread *thread, const Frame *callee) {
    Frame *caller = callee->caller;
    if (!caller->method || (author_of(caller->method) & PASSES_TEXT_ON)) return;
    Thread before_call = {.frame = caller};
    *call_from(thread, caller) =
        (PrintingCall){thread->number, frame_depth(thread, caller), callee->method,
                       moment_name(scheduler_ticks() - 1, &before_call, PROGRESS_BEFORE)};
}

static Row *row_for_write(const Thread *thread) {
    Frame *callee = frame_top(thread);
    const Frame *own = frame_to_show(callee, PASSES_TEXT_ON);
    while (callee && frame_caller(callee) != own)
        callee = frame_caller(callee);
    const PrintingCall *call = call_from(thread, own);
    bool is_known = callee && call->callee == callee->method && call->thread == thread->number &&
                    call->depth == frame_depth(thread, own);
    return row_create(thread, own, is_known ? call->moment : name_now(thread, PROGRESS_UNDER_WAY));
}

/* ---- Lines ---- */

static bool is_wanted_line(Stream *stream) {
    Buffer *line = &stream->line;
    if (line->length > 0 && line->data[line->length - 1] == '\r') line->data[--line->length] = '\0';
    regmatch_t whole = {0, (regoff_t)line->length};
    return !has_filter || regexec(&filter, line->data, 1, &whole, REG_STARTEND) == 0;
}

static void print_line(const Stream *stream, Row *row) {
    row_set(row, "stream", stream->name);
    buffer_append(&row->text, stream->line.data, stream->line.length);
    row_print(row);
}

static Stream *stream_named(const Symbol *name) {
    Stream *stream = table_get(&streams, (uintptr_t)name);
    if (stream) return stream;
    stream = store_allocate(sizeof *stream);
    *stream = (Stream){name->text, .line.outside = true};
    table_put(&streams, (uintptr_t)name, stream);
    list_add(&stream_order, stream);
    return stream;
}

static void note_write(const Thread *thread, const Symbol *name, Bytes bytes) {
    Stream *stream = stream_named(name);
    bool is_in_scope = is_observing && scope_has(thread);
    if (bytes.length == 0) return;
    if (stream->pending) row_free(stream->pending);
    stream->pending = NULL;
    while (bytes.length > 0) {
        const uint8_t *newline = memchr(bytes.data, '\n', bytes.length);
        size_t length = newline ? (size_t)(newline - bytes.data) : bytes.length;
        buffer_append(&stream->line, bytes.data, length);
        bytes = (Bytes){bytes.data + length + !!newline, bytes.length - length - !!newline};
        if (!newline && stream->line.length < LONGEST_LINE) break;
        if (is_in_scope && is_wanted_line(stream)) print_line(stream, row_for_write(thread));
        stream->line.length = 0;
    }
    if (is_in_scope && stream->line.length > 0) stream->pending = row_for_write(thread);
}

static void note_standard_output(int fd, Bytes bytes) {
    const Thread *thread = thread_current();
    if (!thread || !frame_top(thread)) return;
    note_write(thread, fd == STDERR_FILENO ? SYMBOL("stderr") : SYMBOL("stdout"), bytes);
}

/* ---- Log files ---- */

static bool is_file_write(const Method *method) {
    if (is_in_class(method, SYMBOL("sun/nio/ch/FileChannelImpl"))) {
        return method->name == SYMBOL("write") &&
               method->descriptor == SYMBOL("(Ljava/nio/ByteBuffer;)I");
    }
    return (method->access & ACCESS_NATIVE) &&
           strncmp(method->name->text, "write", strlen("write")) == 0 &&
           (is_in_class(method, SYMBOL("java/io/FileOutputStream")) ||
            is_in_class(method, SYMBOL("java/io/RandomAccessFile")));
}

static bool is_log_file(const char *path, const Frame *frame) {
    const char *name = basename(path);
    if (fnmatch("*.log", name, 0) == 0 || fnmatch("*.log.*", name, 0) == 0 ||
        fnmatch("*.out", name, 0) == 0 || fnmatch("*log*.txt", name, 0) == 0 ||
        strcmp(name, "log") == 0) {
        return true;
    }
    for (; frame; frame = frame_caller(frame)) {
        if (author_of(frame->method) == AUTHOR_LOGGING ||
            is_in_class(frame->method, SYMBOL("java/util/logging/StreamHandler"))) {
            return true;
        }
    }
    return false;
}

static Bytes part_of(const Object *array, int32_t start, int32_t length) {
    bool fits =
        array && start >= 0 && length >= 0 && length <= ((const Array *)array)->length - start;
    return fits ? (Bytes){ARRAY_ELEMENTS(uint8_t, array) + start, (size_t)length} : (Bytes){0};
}

/* What a direct buffer holds is not in the recording. */
static Bytes bytes_to_write(const Frame *frame) {
    const Slot *arguments = frame_locals(frame);
    if (frame_is_native(frame)) {
        return frame->method->descriptor->text[1] == '['
                   ? part_of(arguments[1].as_object, arguments[2].as_int, arguments[3].as_int)
                   : (Bytes){(const uint8_t *)&arguments[1], 1};
    }
    const Object *buffer = arguments[1].as_object;
    int32_t position = FIELD_OF(buffer, "position").as_int;
    return part_of(REFERENCE_OF(buffer, "hb"), FIELD_OF(buffer, "offset").as_int + position,
                   FIELD_OF(buffer, "limit").as_int - position);
}

static void note_file_write(const Thread *thread, const Frame *frame) {
    const Field *field = class_declared_field(frame->method->owner, SYMBOL("path"), NULL);
    const Object *path =
        field ? OBJECT_FIELD(Object *, frame_locals(frame)[0].as_object, field->offset) : NULL;
    if (!path) return;
    const Symbol *name = string_to_symbol(path);
    if (table_get(&streams, (uintptr_t)name) || is_log_file(name->text, frame)) {
        note_write(thread, name, bytes_to_write(frame));
    }
}

/* ---- The question ---- */

static bool wants_method(const Method *method) {
    return may_print(method) || is_file_write(method);
}

static void method_entered(Thread *thread, Frame *frame) {
    if (may_print(frame->method)) note_call(thread, frame);
    if (is_file_write(frame->method)) note_file_write(thread, frame);
}

static void start(void) {
    is_observing = true;
}

static void finish(__attribute__((unused)) bool is_whole) {
    for (uint32_t i = 0; i < stream_order.count; i++) {
        Stream *stream = stream_order.items[i];
        if (stream->pending && is_wanted_line(stream)) print_line(stream, stream->pending);
    }
}

/* Java programmers write \d and (?i), which POSIX lacks. */
static void compile_filter(const char *text) {
    bool ignores_case = strncmp(text, "(?i)", strlen("(?i)")) == 0;
    Buffer posix = {.outside = true};
    buffer_append(&posix, "", 0);
    bool is_in_brackets = false;
    for (const char *at = text + (ignores_case ? strlen("(?i)") : 0); *at; at++) {
        if (*at == '[' || *at == ']') is_in_brackets = *at == '[';
        size_t length = *at == '\\' && at[1] ? 2 : 1;
        if (length == 2 && at[1] == 'd') {
            buffer_format(&posix, is_in_brackets ? "0-9" : "[0-9]");
        } else {
            buffer_append(&posix, at, length);
        }
        at += length - 1;
    }
    int error =
        regcomp(&filter, posix.data, REG_EXTENDED | REG_NOSUB | (ignores_case ? REG_ICASE : 0));
    char problem[BUFSIZ];
    if (error && regerror(error, &filter, problem, sizeof problem)) {
        refuse("'%s' is no regular expression: %s", text, problem);
    }
    buffer_clear(&posix);
    has_filter = true;
}

void answer_output(char **arguments) {
    static const Survey survey = {{.wants_method = wants_method, .method_entered = method_entered},
                                  .start = start,
                                  .finish = finish};
    if (arguments[0]) compile_filter(arguments[0]);
    outside_divert_output(note_standard_output);
    replay_survey(&survey);
}
