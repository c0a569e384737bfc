/* Whose code a frame runs, and how a place in code is written. Nothing here collects or switches
 * threads. */
#ifndef VITRO_ASK_SITES_H
#define VITRO_ASK_SITES_H

#include "vitro/exec/frame.h"

typedef enum Author {
    AUTHOR_JDK = 1, /* with the classes that it generates */
    AUTHOR_LOGGING = 2,
    AUTHOR_TESTING = 4,
    AUTHOR_FRAMEWORK = 8, /* a library that reads and writes the program's fields by reflection */
    AUTHOR_PROGRAM = 16,  /* and every other library */
} Author;

Author author_of(const Method *method);
/* The innermost frame, from `frame` outward, whose author is not in `skipped`. NULL if none. */
Frame *frame_outside(Frame *frame, unsigned skipped);
/* The frame that a row names. It is that one, or else the innermost outside the JDK, or else
 * `frame` itself. */
Frame *frame_to_show(Frame *frame, unsigned skipped);

/* Tells a frame from the others that its thread has at the same time. Deeper ones have more. */
int64_t frame_depth(const Thread *thread, const Frame *frame);
/* Whether the method is one of the JDK's, of that class. */
bool is_in_class(const Method *method, const Symbol *class_name);

/* The name of the field that the bytecode writes, or NULL if it writes none. */
const Symbol *field_written_at(const Method *method, int bytecode_index);
bool has_bytecode(const Method *method,
                  bool (*is_wanted)(const Method *method, int bytecode_index));

/* "Cart.java", or the class's name if its file does not say. */
const char *source_file_of(const Method *method);
/* -1 if it is unknown. */
int line_of(const Frame *frame);
/* "Cart.java:12". */
void append_place(Buffer *text, const Frame *frame);
/* "Cart.total", or "new Cart" for a constructor. */
void append_member(Buffer *text, const Symbol *class_name, const Symbol *name);
void append_name_of_thread(Buffer *text, const Thread *thread);

#endif
