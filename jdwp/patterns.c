#include "patterns.h"

#include <string.h>

#include "packet.h"

static bool pattern_matches(const char *pattern, const char *text) {
    size_t length = strlen(text);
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
    return pattern_matches(pattern, debug_class_name(class));
}

bool pattern_matches_source(const char *pattern, const ClassRecord *class) {
    SCOPED_BUFFER(names);
    debug_append_source_names(&names, class);
    for (size_t start = 0; start < names.length; start += strlen(names.data + start) + 1) {
        if (pattern_matches(pattern, names.data + start)) return true;
    }
    return false;
}
