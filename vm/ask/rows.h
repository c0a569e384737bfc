/* The rows of an answer. A row is printed as "MOMENT  THREAD  File.java:LINE  TEXT", or as one JSON
 * object. Texts are in either kind of UTF-8. Rows are outside the world, and nothing here collects
 * or switches threads. */
#ifndef VITRO_ASK_ROWS_H
#define VITRO_ASK_ROWS_H

#include "vitro/base/table.h"

enum { REFUSED_STATUS = 2 };

typedef struct Row {
    Buffer text; /* for people; the question appends to it */
    /* The rest is for rows.c and row_order.c. */
    size_t text_start; /* before it are the moment, the thread and the place */
    struct json_object *json;
    bool is_wanted; /* by --from, --to and --thread */
    bool is_open;
    bool is_queued;
    uint64_t tick;
    struct Row *next;
} Row;

/* `frame` gives the place, and may be NULL. */
Row *row_create(const Thread *thread, const Frame *frame, uint64_t moment);
/* These three add to the JSON alone: a key, an item of the array `list`, or a key of the object
 * `group`. A NULL text adds nothing, but makes the array or the object. */
void row_set(Row *row, const char *key, const char *text);
void row_add_item(Row *row, const char *list, const char *text);
void row_add_entry(Row *row, const char *group, const char *key, const char *text);
/* Makes what was appended to the row's text since `start` the value of a key. */
void row_set_since(Row *row, const char *key, size_t start);
/* Whether they name the same thread and the same line. */
bool row_has_same_place(const Row *first, const Row *second);
/* Prints and frees the row. The last row that --limit allows ends the process. */
void row_print(Row *row);
void row_free(Row *row);

/* row_order.c. A row such as a call's is begun before it can be finished. These print such rows in
 * the order of their beginnings. One that stays open for very long is passed over, so that memory
 * stays bounded, and is printed when it is closed. */
void row_open(Row *row);
void row_close(Row *row);
/* Passes over the rows that have been open for very long. */
void rows_release_late(void);

/* Writes out what has been printed. If nobody reads the answer any more, it ends the process. */
void rows_flush(void);
/* Shows how far the replay is, on a terminal, until the next row. */
void rows_show_progress(const char *text);
/* Prints a line that starts with "vitro: " on standard error. */
void remark(const char *format, ...) PRINTF_LIKE(1);
/* Prints the cause in the same way, and ends the process with REFUSED_STATUS. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void end_answer(int status);

#endif
