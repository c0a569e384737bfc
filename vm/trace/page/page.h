/* The trace as a page. The file is the viewer, then a record a line, which the viewer reads once
 * the page has loaded. A record is a JSON array that starts with its kind; recording.js has their
 * types. Values, sources and methods are written once, and then go by their number. */
#ifndef VITRO_TRACE_PAGE_PAGE_H
#define VITRO_TRACE_PAGE_PAGE_H

#include "../tracer.h"

/* records.c. The functions that give a number may add a record, so one that needs them is put
 * together in a buffer of its own. */

void record_add(const char *format, ...) PRINTF_LIKE(1);
/* Writes the records that were added. */
void records_flush(void);
/* Counts from 1. */
uint32_t record_value(const char *text);

/* methods.c and sources.c */

uint32_t record_method(const Method *method);
/* Counts from 1; 0 if the class's source is not found. */
uint32_t record_source(const ClassFile *file);

/* stacks.c */

/* Records how the thread's stack differs from what the page last saw of it. While an exception is
 * leaving the top frame, that frame has no operands. */
void record_stack(const Thread *thread, bool is_unwinding);
/* The same for the threads that may have run since this one's last step. */
void record_other_stacks(const Thread *thread);
/* Call this when the thread has taken steps that the page has not seen. Its next record then
 * reads every frame anew. */
void stack_expect_changes(const Thread *thread);
void record_thread_end(const Thread *thread);

#endif
