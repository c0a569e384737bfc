/* Java values as short texts for people, in modified UTF-8. Long strings and arrays are cut.
 * Nothing here runs Java code, collects or switches threads. */
#ifndef VITRO_EXPLAIN_VALUE_TEXT_H
#define VITRO_EXPLAIN_VALUE_TEXT_H

#include "vitro/base/table.h"
#include "vitro/classfile/typeflow.h"

enum { SHOWN_CHARACTERS = 60, SHOWN_ELEMENTS = 10 };

/* As Java prints it, but a char is quoted. */
void value_text_primitive(Buffer *text, Type type, Slot value);
/* One char of a literal that stands between such quotes, escaped if need be. */
void value_text_character(Buffer *text, uint32_t character, char quote);

/* null, "text", int[3]{1, 2, 3}, a box's value, Color.RED, or else Order@1b6d3586. */
void value_text_object(Buffer *text, const Object *object);

/* What a frame's slot holds. `variable` may be NULL; it tells a boolean or a char from an int. */
void value_text_slot(Buffer *text, SlotKind kind, const LocalVariable *variable, Slot value);

/* A class's name without its package: "Map$Entry" or "int[]". */
void value_text_type(Buffer *text, const char *descriptor);

#endif
