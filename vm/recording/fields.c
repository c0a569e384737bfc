#include "fields.h"

#include <argz.h>
#include <envz.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

void fields_put_text(Buffer *record, const char *name, const char *text) {
    if (text) buffer_format(record, "%s=%s%c", name, text, '\0');
}

void fields_put_number(Buffer *record, const char *name, uint64_t number) {
    if (number) buffer_format(record, "%s=%" PRIu64 "%c", name, number, '\0');
}

void fields_end(Buffer *record) {
    buffer_append(record, "", 1);
}

bool fields_take_record(Bytes *rest, Bytes *record) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != '\0') {
        length += strnlen((const char *)rest->data + length, rest->length - length) + 1;
    }
    if (length >= rest->length) return false;
    *record = (Bytes){rest->data, length};
    *rest = (Bytes){rest->data + length + 1, rest->length - length - 1};
    return true;
}

const char *fields_text(Bytes record, const char *name) {
    return envz_get((const char *)record.data, record.length, name);
}

uint64_t fields_number(Bytes record, const char *name) {
    const char *text = fields_text(record, name);
    return text ? strtoull(text, NULL, DECIMAL) : 0;
}

void fields_collect(Bytes record, const char *name, List *texts) {
    size_t length = strlen(name);
    for (char *field = NULL;
         (field = argz_next((const char *)record.data, record.length, field));) {
        if (strncmp(field, name, length) == 0 && field[length] == '=') {
            list_add(texts, field + length + 1);
        }
    }
}
