/* Makes and reads java.lang.String objects. Making one may collect, and throw OutOfMemoryError. It
 * runs no Java code, so `thread` may be NULL, as for an allocation. */
#ifndef VITRO_CORELIB_STRINGS_H
#define VITRO_CORELIB_STRINGS_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"

/* Takes standard and modified UTF-8; other bytes become U+FFFD. */
Object *string_from_utf8(Thread *thread, const char *text, size_t length);
Object *string_new(Thread *thread, const char *text);
/* `units` must not point into the heap. */
Object *string_from_utf16(Thread *thread, const uint16_t *units, int32_t length);
Object *string_intern_symbol(Thread *thread, const Symbol *symbol);
/* A string whose constructor has not run yet is empty. */
int32_t string_length(const Object *string);
uint16_t string_char_at(const Object *string, int32_t index);
/* Its Latin-1 or UTF-16 bytes, which lie in the heap. */
Bytes string_contents(const Object *string);
void string_append_utf8(Buffer *buffer, const Object *string);
void string_append_modified_utf8(Buffer *buffer, const Object *string);
const Symbol *string_to_symbol(const Object *string);

/* Creates the table of interned strings. It precedes the first call of string_intern. */
void string_table_start(void);
/* As String.intern. It does not collect. */
Object *string_intern(Object *string);
/* An interned string. NULL if the symbol is NULL, or if the thread is already throwing. */
Object *optional_string(Thread *thread, const Symbol *symbol);

#endif
