/* The form of a preamble and of a mark: a record of named fields. Each field is the text
 * "name=value" with its NUL, and an empty text ends the record. A reader passes over the fields
 * that it does not know, so a later release can add some. */
#ifndef VITRO_RECORDING_FIELDS_H
#define VITRO_RECORDING_FIELDS_H

#include "vitro/base/table.h"

/* A field whose text is NULL, or whose number is 0, is left out. */
void fields_put_text(Buffer *record, const char *name, const char *text);
void fields_put_number(Buffer *record, const char *name, uint64_t number);
void fields_end(Buffer *record);

/* Takes the first record off `rest`. False if `rest` ends before the record does. */
bool fields_take_record(Bytes *rest, Bytes *record);
/* NULL if the record has no such field. The text points into the record. */
const char *fields_text(Bytes record, const char *name);
/* 0 if the record has no such field. */
uint64_t fields_number(Bytes record, const char *name);
/* Adds the text of every field of that name. */
void fields_collect(Bytes record, const char *name, List *texts);

#endif
