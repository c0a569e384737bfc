#include "vitro/recording/preamble.h"

#include "fields.h"

#include <stdlib.h>
#include <string.h>

enum { RELEASE_OF_VERSION_1 = 17, DECIMAL = 10 };

/* The members of a Preamble that have the same names in recordings. */
#define NUMBERS(X) X(release) X(slice_ticks) X(date)
#define TEXTS(X) X(jdk) X(intrinsics) X(vitro) X(processor) X(directory)

#define PUT_NUMBER(name) fields_put_number(block, #name, preamble->name);
#define PUT_TEXT(name) fields_put_text(block, #name, preamble->name);

void preamble_write(Buffer *block, const Preamble *preamble) {
    NUMBERS(PUT_NUMBER)
    TEXTS(PUT_TEXT)
    for (uint32_t i = 0; i < preamble->command.count; i++)
        fields_put_text(block, "command", preamble->command.items[i]);
    fields_end(block);
    buffer_append(block, preamble->options.data, preamble->options.length);
}

#define GET_NUMBER(name) preamble->name = fields_number(record, #name);
#define GET_TEXT(name) preamble->name = fields_text(record, #name);

static void take_fields(Bytes *rest, Preamble *preamble) {
    Bytes record;
    if (!fields_take_record(rest, &record)) return;
    NUMBERS(GET_NUMBER)
    TEXTS(GET_TEXT)
    fields_collect(record, "command", &preamble->command);
}

/* NULL if no NUL is left. */
static const char *take_text(Bytes *rest) {
    const uint8_t *end = memchr(rest->data, '\0', rest->length);
    if (!end) return NULL;
    const uint8_t *text = rest->data;
    *rest = (Bytes){end + 1, rest->length - (size_t)(end + 1 - text)};
    return (const char *)text;
}

static void take_texts_of_version_1(Bytes *rest, Preamble *preamble) {
    preamble->release = RELEASE_OF_VERSION_1;
    preamble->jdk = take_text(rest);
    const char *slice_ticks = take_text(rest);
    preamble->slice_ticks = slice_ticks ? strtoull(slice_ticks, NULL, DECIMAL) : 0;
    preamble->intrinsics = take_text(rest);
}

bool preamble_parse(const RecordingFile *file, Preamble *preamble) {
    *preamble = (Preamble){.command.outside = true};
    Bytes rest = buffer_bytes(&file->preamble);
    if (file->version == 1) {
        take_texts_of_version_1(&rest, preamble);
    } else {
        take_fields(&rest, preamble);
    }
    preamble->options = rest;
    return preamble->jdk && preamble->intrinsics && preamble->release > 0 &&
           preamble->slice_ticks > 0 && rest.length > 0 && rest.data[rest.length - 1] == '\0';
}

void preamble_free(Preamble *preamble) {
    list_clear(&preamble->command);
}
