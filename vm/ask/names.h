/* Names as users write them: patterns, and the names that are nearest to a wrong one. Nothing here
 * collects or switches threads. */
#ifndef VITRO_ASK_NAMES_H
#define VITRO_ASK_NAMES_H

#include "vitro/class/class.h"

/* Whether the pattern matches the name, or its end from a '/', '.' or '$' on. Those three match
 * each other, and a '*' matches any text. So Map.Entry matches java/util/Map$Entry. */
bool name_matches(const char *pattern, const char *name);
/* The same for the whole of a name, in which no character is special. */
bool glob_matches(const char *pattern, const char *name);
/* "Map$Entry" for "java/util/Map$Entry". */
const char *simple_name(const Symbol *class_name);

/* Class.member. Without a dot, `class` is NULL. */
typedef struct MemberPattern {
    const char *class;
    const char *member;
} MemberPattern;

MemberPattern member_pattern_parse(const char *text);

typedef enum MemberKind { MEMBER_FIELD, MEMBER_METHOD } MemberKind;

/* For the end of a replay. Refuses a pattern that no class or no member of the run matches. */
void require_class(const char *pattern);
void require_member(MemberPattern pattern, MemberKind kind);

enum { NEAREST_COUNT = 3 };

typedef struct Nearest {
    const char *wanted;
    size_t count;
    char *names[NEAREST_COUNT];
    size_t distances[NEAREST_COUNT];
} Nearest;

Nearest nearest_begin(const char *wanted);
/* The name is copied. It is compared by as many of its last parts as the wanted one has. */
void nearest_offer(Nearest *nearest, const char *name);
/* "; the nearest are: a, b", or "" if none was offered. It frees the names, and the text lasts
 * until the next call. */
const char *nearest_advice(Nearest *nearest);

#endif
