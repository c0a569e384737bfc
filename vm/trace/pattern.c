/* Which methods are traced. A pattern is matched against "p.A.run", and against "p.A". */
#include "tracer.h"
#include "vitro/base/world.h"

#include <string.h>

typedef struct Pattern {
    const char *text;
    bool has_matched;
} Pattern;

static List patterns = {.outside = true};

void patterns_parse(const char *text) {
    for (;; text++) {
        size_t length = strcspn(text, ",");
        Pattern *pattern = store_allocate(sizeof *pattern);
        pattern->text = symbol_intern(text, length)->text;
        list_add(&patterns, pattern);
        text += length;
        if (!*text) return;
    }
}

/* Only * is special. fnmatch would also give [ and ? a meaning, and depends on the locale. */
static bool fits(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool matches_any(const Method *method) {
    const char *class_name = class_external_name(method->owner);
    Buffer name = {.outside = true};
    buffer_format(&name, "%s.%s", class_name, method->name->text);
    bool has_matched = false;
    for (uint32_t i = 0; i < patterns.count; i++) {
        Pattern *pattern = patterns.items[i];
        bool is_match = fits(pattern->text, name.data) || strcmp(pattern->text, class_name) == 0;
        pattern->has_matched |= is_match;
        has_matched |= is_match;
    }
    buffer_clear(&name);
    return has_matched;
}

bool is_traced_method(const Method *method) {
    static bool verdicts[] = {false, true};
    static Table known = {.outside = true};
    if (method->is_hidden) return false;
    const bool *verdict = table_get(&known, (uintptr_t)method->info);
    if (verdict) return *verdict;
    bool is_match = matches_any(method);
    table_put(&known, (uintptr_t)method->info, &verdicts[is_match]);
    return is_match;
}

void patterns_append_unmatched(Buffer *text) {
    const char *separator = "";
    for (uint32_t i = 0; i < patterns.count; i++) {
        const Pattern *pattern = patterns.items[i];
        if (pattern->has_matched) continue;
        buffer_format(text, "%s%s", separator, pattern->text);
        separator = ",";
    }
}
