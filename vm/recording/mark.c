#include "vitro/recording/mark.h"

#include "fields.h"

#include <string.h>

/* The members of a Mark, which have the same names in recordings. */
#define NUMBERS(X) X(tick) X(time) X(thread) X(test_number) X(exception_number) X(status)
#define TEXTS(X) X(thread_name) X(test) X(exception) X(message) X(place) X(cause)

#define KIND_NAME(kind, name) name,
static const char *const kind_names[] = {"unknown", MARK_KINDS(KIND_NAME)};

const char *mark_kind_name(MarkKind kind) {
    return kind_names[kind];
}

static MarkKind kind_named(const char *name) {
    for (MarkKind kind = 0; name && kind < COUNT_OF(kind_names); kind++) {
        if (strcmp(name, kind_names[kind]) == 0) return kind;
    }
    return MARK_UNKNOWN;
}

#define PUT_NUMBER(name) fields_put_number(marks, #name, mark->name);
#define PUT_TEXT(name) fields_put_text(marks, #name, mark->name);

void mark_write(Buffer *marks, const Mark *mark) {
    fields_put_text(marks, "kind", mark_kind_name(mark->kind));
    NUMBERS(PUT_NUMBER)
    TEXTS(PUT_TEXT)
    fields_end(marks);
}

#define GET_NUMBER(name) mark->name = fields_number(record, #name);
#define GET_TEXT(name) mark->name = fields_text(record, #name);

bool mark_take(Bytes *marks, Mark *mark) {
    Bytes record;
    if (!fields_take_record(marks, &record)) return false;
    mark->kind = kind_named(fields_text(record, "kind"));
    NUMBERS(GET_NUMBER)
    TEXTS(GET_TEXT)
    return true;
}
