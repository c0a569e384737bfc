/* The lines of a method in its own language. A class compiled from JSP or Kotlin has a source map
 * (JSR 45) from its line numbers to those of the real source, and steps by line go by those. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "internal.h"

static Buffer default_stratum = {.outside = true};

void debug_set_default_stratum(Bytes name) {
    buffer_clear(&default_stratum);
    if (name.length > 0) buffer_append(&default_stratum, name.data, name.length);
}

/* A row of a "*L" section: INPUT[#FILE][,COUNT]:OUTPUT[,INCREMENT]. */
typedef struct LineRange {
    int64_t input;
    int64_t file;
    int64_t count;
    int64_t output;
    int64_t increment;
} LineRange;

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* Reads a number if `mark` stands before it. */
static bool read_marked(const char **at, const char *mark, int64_t *number) {
    enum { MAXIMUM_DIGITS = 9 };
    *at = after_blanks(*at);
    if (strncmp(*at, mark, strlen(mark)) != 0) return false;
    *at = after_blanks(*at + strlen(mark));
    size_t digits = strspn(*at, "0123456789");
    if (digits == 0 || digits > MAXIMUM_DIGITS) return false;
    *number = strtoimax(*at, NULL, 10);
    *at += digits;
    return true;
}

/* A row that names no file is in that of the row before. */
static bool parse_range(const char *text, LineRange *range) {
    range->count = 1;
    range->increment = 1;
    if (!read_marked(&text, "", &range->input)) return false;
    read_marked(&text, "#", &range->file);
    read_marked(&text, ",", &range->count);
    if (!read_marked(&text, ":", &range->output)) return false;
    read_marked(&text, ",", &range->increment);
    return true;
}

/* Cuts the map into lines as it goes. False if it has no such stratum. */
static bool parse_stratum(char *map, const char *stratum, Buffer *ranges) {
    bool was_found = false;
    bool is_in_stratum = false;
    bool is_in_lines = false;
    LineRange range = {0};
    for (const char *line; (line = strsep(&map, "\r\n"));) {
        if (strncmp(line, "*E", 2) == 0) break;
        if (strncmp(line, "*S", 2) == 0)
            is_in_stratum = strcmp(after_blanks(line + 2), stratum) == 0;
        if (line[0] == '*') is_in_lines = is_in_stratum && line[1] == 'L';
        if (is_in_lines && parse_range(line, &range)) buffer_append(ranges, &range, sizeof range);
        was_found |= is_in_stratum;
    }
    return was_found;
}

/* The map's third line. */
static void append_own_default(const char *map, Buffer *name) {
    for (int skipped = 0; skipped < 2; skipped++) {
        map += strcspn(map, "\r\n");
        map += strspn(map, "\r\n");
    }
    map = after_blanks(map);
    buffer_append(name, map, strcspn(map, "\r\n"));
}

static bool find_ranges(Bytes extension, const char *stratum, Buffer *ranges) {
    Buffer map = {.outside = true};
    Buffer own_default = {.outside = true};
    buffer_append(&map, extension.data, extension.length);
    append_own_default(map.data, &own_default);
    bool was_found = parse_stratum(map.data, stratum ? stratum : own_default.data, ranges);
    buffer_clear(&map);
    buffer_clear(&own_default);
    return was_found;
}

/* False if the class's lines are to be taken as they are. */
static bool find_default_ranges(const ClassFile *file, Buffer *ranges) {
    Bytes extension = attribute_find(file, file->attributes, "SourceDebugExtension");
    const char *chosen = default_stratum.data;
    if (extension.length == 0 || (chosen && strcmp(chosen, "Java") == 0)) return false;
    return (chosen && find_ranges(extension, chosen, ranges)) ||
           find_ranges(extension, NULL, ranges);
}

/* False for generated code that stands for no line of the source. */
static bool map_line(const Buffer *ranges, int64_t *line) {
    const LineRange *rows = (const LineRange *)ranges->data;
    for (size_t i = 0; i < ranges->length / sizeof *rows; i++) {
        int64_t offset = *line - rows[i].output;
        if (offset < 0 || offset >= rows[i].count * rows[i].increment) continue;
        *line = rows[i].file << 32 | (rows[i].input + offset / rows[i].increment);
        return true;
    }
    return false;
}

void stratum_lines(const MethodInfo *method, Buffer *lines) {
    Buffer ranges = {.outside = true};
    bool is_mapped = find_default_ranges(method->file, &ranges);
    const LineNumber *rows;
    int count = method_line_numbers(method, &rows);
    for (int i = 0; i < count; i++) {
        SourceLine row = {rows[i].start, rows[i].line};
        if (!is_mapped || map_line(&ranges, &row.line)) buffer_append(lines, &row, sizeof row);
    }
    buffer_clear(&ranges);
}

static void append_name(Buffer *names, const char *name) {
    buffer_append(names, name, strlen(name) + 1);
}

/* A row of a "*F" section is "NUMBER NAME", or "+ NUMBER NAME" with a path on the next line. */
static void append_mapped_names(Buffer *names, char *map) {
    enum { GENERATED_FILE_LINE = 2 };
    bool is_in_files = false;
    bool is_path = false;
    int lines_read = 0;
    for (const char *line; (line = strsep(&map, "\r\n"));) {
        if (line[0] && ++lines_read == GENERATED_FILE_LINE) append_name(names, after_blanks(line));
        if (line[0] == '*') is_in_files = line[1] == 'F';
        if (line[0] == '*' || line[0] == '\0' || !is_in_files) continue;
        const char *number = line + strspn(line, "+ ");
        const char *rest = number + strspn(number, "0123456789");
        if (!is_path) append_name(names, rest + strspn(rest, " "));
        is_path = !is_path && line[0] == '+';
    }
}

void debug_append_source_names(Buffer *names, const ClassRecord *class) {
    const ClassFile *file = class->file;
    if (!file) return;
    const Symbol *source = classfile_source_file(file);
    if (source) append_name(names, source->text);
    Bytes extension = attribute_find(file, file->attributes, "SourceDebugExtension");
    if (extension.length == 0) return;
    Buffer map = {.outside = true};
    buffer_append(&map, extension.data, extension.length);
    append_mapped_names(names, map.data);
    buffer_clear(&map);
}
