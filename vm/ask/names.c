#include "names.h"

#include "rows.h"
#include "vitro/base/area.h"
#include "vitro/runtime/describe.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Patterns ---- */

static bool is_separator(char character) {
    return character == '/' || character == '.' || character == '$';
}

/* Only the latest '*' ever needs to take more, so this never backtracks further. */
static bool matches_whole(const char *pattern, const char *name, bool joins_separators) {
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == *name ||
                   (joins_separators && is_separator(*pattern) && is_separator(*name))) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool glob_matches(const char *pattern, const char *name) {
    return matches_whole(pattern, name, false);
}

bool name_matches(const char *pattern, const char *name) {
    for (const char *start = name; *start; start++) {
        bool starts_part = start == name || is_separator(start[-1]);
        if (starts_part && matches_whole(pattern, start, true)) return true;
    }
    return false;
}

const char *simple_name(const Symbol *class_name) {
    const char *last_slash = strrchr(class_name->text, '/');
    return last_slash ? last_slash + 1 : class_name->text;
}

MemberPattern member_pattern_parse(const char *text) {
    char *copy = strndup(text, strcspn(text, "("));
    char *separator = strchr(copy, '#');
    if (!separator) separator = strrchr(copy, '.');
    if (!separator) return (MemberPattern){NULL, copy};
    *separator = '\0';
    return (MemberPattern){copy, separator + 1};
}

/* ---- The nearest names ---- */

/* The Levenshtein distance, without regard to case. A name that is the start or the end of the
 * other counts as near. */
static size_t distance(const char *first, const char *second) {
    enum { LONGEST = 255, OF_A_PART = 2 };
    size_t length = smaller_size(strlen(second), LONGEST);
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; first[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((uint8_t)first[i]) != tolower((uint8_t)second[j - 1]);
            size_t best = smaller_size(diagonal + differs, smaller_size(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return strcasestr(second, first) ? smaller_size(row[length], OF_A_PART) : row[length];
}

static const char *last_parts(const char *name, const char *model) {
    size_t parts = 1;
    for (; *model; model++)
        parts += is_separator(*model);
    const char *start = name + strlen(name);
    while (start > name && !(is_separator(start[-1]) && --parts == 0))
        start--;
    return start;
}

Nearest nearest_begin(const char *wanted) {
    return (Nearest){.wanted = wanted};
}

void nearest_offer(Nearest *nearest, const char *name) {
    size_t measured = distance(nearest->wanted, last_parts(name, nearest->wanted));
    size_t rank = 0;
    for (; rank < nearest->count && nearest->distances[rank] <= measured; rank++) {
        if (strcmp(nearest->names[rank], name) == 0) return;
    }
    if (rank == NEAREST_COUNT) return;
    if (nearest->count == NEAREST_COUNT) free(nearest->names[--nearest->count]);
    for (size_t i = nearest->count++; i > rank; i--) {
        nearest->names[i] = nearest->names[i - 1];
        nearest->distances[i] = nearest->distances[i - 1];
    }
    nearest->names[rank] = strdup(name);
    nearest->distances[rank] = measured;
}

/* A name that is much further away than the best would only distract. */
const char *nearest_advice(Nearest *nearest) {
    static Buffer advice = {.outside = true};
    size_t shown = 0;
    while (shown < nearest->count && nearest->distances[shown] <= 2 * nearest->distances[0])
        shown++;
    advice.length = 0;
    buffer_append(&advice, "", 0);
    if (shown) buffer_format(&advice, "; the nearest %s: ", shown == 1 ? "is" : "are");
    for (size_t i = 0; i < nearest->count; i++) {
        if (i < shown) buffer_format(&advice, "%s%s", i ? ", " : "", nearest->names[i]);
        free(nearest->names[i]);
    }
    nearest->count = 0;
    return advice.data;
}

/* ---- The run's classes and members ---- */

void require_class(const char *pattern) {
    Nearest nearest = nearest_begin(pattern);
    const ClassRecord *record;
    for (uint32_t number = 1; (record = class_record_by_number(number)); number++) {
        if (!record->file || record->is_hidden) continue;
        if (name_matches(pattern, record->name->text)) {
            nearest_advice(&nearest);
            return;
        }
        nearest_offer(&nearest, describe_name(record->name));
    }
    refuse("the run has no class %s%s", pattern, nearest_advice(&nearest));
}

/* Offers the members of the class and its superclasses, until one of them matches. */
static bool has_member(const ClassRecord *record, const char *pattern, MemberKind kind,
                       Nearest *nearest) {
    Buffer name = {.outside = true};
    bool is_found = false;
    for (const ClassRecord *each = record; each && each->file && !is_found; each = each->super) {
        const ClassFile *file = each->file;
        int count = kind == MEMBER_FIELD ? file->field_count : file->method_count;
        for (int i = 0; i < count && !is_found; i++) {
            const Symbol *member =
                kind == MEMBER_FIELD ? file->fields[i].name : file->methods[i].name;
            is_found = glob_matches(pattern, member->text);
            name.length = 0;
            buffer_format(&name, "%s.%s", simple_name(each->name), member->text);
            nearest_offer(nearest, name.data);
        }
    }
    buffer_clear(&name);
    return is_found;
}

void require_member(MemberPattern pattern, MemberKind kind) {
    if (pattern.class) require_class(pattern.class);
    Nearest nearest = nearest_begin(pattern.member);
    const ClassRecord *record;
    for (uint32_t number = 1; (record = class_record_by_number(number)); number++) {
        if (pattern.class && !name_matches(pattern.class, record->name->text)) continue;
        if (has_member(record, pattern.member, kind, &nearest)) {
            nearest_advice(&nearest);
            return;
        }
    }
    refuse("%s has no %s %s%s", pattern.class ? pattern.class : "the run",
           kind == MEMBER_FIELD ? "field" : "method", pattern.member, nearest_advice(&nearest));
}
