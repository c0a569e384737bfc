#include "patterns.h"

#include <string.h>

bool pattern_matches(const char *pattern, const char *text, size_t length) {
    size_t size = strlen(pattern);
    if (size > 0 && pattern[0] == '*') {
        size--;
        return length >= size && memcmp(text + length - size, pattern + 1, size) == 0;
    }
    if (size > 0 && pattern[size - 1] == '*') {
        size--;
        return length >= size && memcmp(text, pattern, size) == 0;
    }
    return length == size && memcmp(text, pattern, size) == 0;
}

bool pattern_matches_class(const char *pattern, const ClassRecord *class) {
    const char *name = debug_class_name(class);
    return pattern_matches(pattern, name, strlen(name));
}

static const char *skip_while(const char *at, const char *end, const char *characters) {
    while (at < end && *at && strchr(characters, *at))
        at++;
    return at;
}

static const char *end_of_line(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

/* A line of a "*F" section is "NUMBER NAME", or "+ NUMBER NAME" with a path on the next. */
bool pattern_matches_source_map(const char *pattern, Bytes map) {
    const char *line = (const char *)map.data;
    const char *end = line + map.length;
    bool is_file_section = false;
    bool is_path = false;
    while (line < end) {
        const char *line_end = end_of_line(line, end);
        if (line[0] == '*') {
            is_file_section = line + 1 < line_end && line[1] == 'F';
        } else if (is_file_section && !is_path) {
            const char *number = skip_while(line, line_end, "+ ");
            const char *name =
                skip_while(skip_while(number, line_end, "0123456789"), line_end, " ");
            if (pattern_matches(pattern, name, (size_t)(line_end - name))) return true;
        }
        is_path = !is_path && line[0] == '+';
        line = skip_while(line_end, end, "\r\n");
    }
    return false;
}

bool pattern_matches_source(const char *pattern, const ClassRecord *class) {
    const ClassFile *file = class->file;
    if (!file) return false;
    Bytes map = attribute_find(file, file->attributes, "SourceDebugExtension");
    if (map.data && pattern_matches_source_map(pattern, map)) return true;
    const Symbol *source = classfile_source_file(file);
    return source && pattern_matches(pattern, source->text, source->length);
}
