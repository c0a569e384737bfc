/* The tracer is an observer that turns what the matching methods do into events, and two writers
 * turn those into text or a page. All of it is outside the world and the journal, so a replay can
 * be traced. Nothing here runs Java code, collects or switches threads. */
#ifndef VITRO_TRACE_TRACER_H
#define VITRO_TRACE_TRACER_H

#include "vitro/exec/frame.h"
#include "vitro/thread/thread.h"

typedef enum TraceEventKind {
    TRACE_CALL,
    TRACE_STEP,   /* a bytecode is about to run */
    TRACE_RETURN, /* `text` is the result, if there is one */
    TRACE_THROW,  /* `text` is the exception */
    TRACE_LEAVE,  /* the exception leaves the frame that `text` names */
    TRACE_CATCH,  /* `text` says which row caught it */
    TRACE_SKIP,   /* `count` steps were left out, being deeper than the writer's deepest_level */
    TRACE_END,    /* the thread ends; `text` is the exception that ended it, if one did */
    TRACE_HALT,   /* the thread stops the VM, as System.exit does */
} TraceEventKind;

typedef struct TraceEvent {
    TraceEventKind kind;
    const Thread *thread;
    const Frame *frame; /* the top one; NULL if the event has none, or it is gone already */
    uint32_t level;     /* how many traced frames are on the stack, this one included */
    const char *text;
    int row; /* of the exception table */
    /* For TRACE_LEAVE, the number of frames that are dropped. Of a run of frames that are not
     * shown, the first event has the whole count, and the others have 0. */
    uint64_t count;
} TraceEvent;

typedef struct TraceWriter {
    void (*begin)(void); /* may be NULL */
    /* The level beyond which steps are left out. If this is NULL, none are. */
    uint32_t (*deepest_level)(void);
    void (*write)(const TraceEvent *event);
    void (*end_thread)(const Thread *thread); /* may be NULL */
    /* `remark` says why the trace is short or empty, and may be NULL. */
    void (*end)(const char *remark);
} TraceWriter;

extern const TraceWriter text_writer;
extern const TraceWriter page_writer;

/* pattern.c */

void patterns_parse(const char *text);
bool is_traced_method(const Method *method);
/* Appends the patterns that have matched no method so far. */
void patterns_append_unmatched(Buffer *text);

/* output.c */

/* NULL is standard error. False, with the cause printed, if it cannot be opened. */
bool output_open(const char *path);
/* The first failure is printed, and nothing is written after it. */
void output_write(const void *data, size_t length);
bool output_has_failed(void);
/* These two take standard and modified UTF-8. The first escapes what would break a line. The second
 * makes a JSON string that is safe inside a script element. */
void append_printable(Buffer *to, const char *text);
void append_json_string(Buffer *to, const char *text);

/* slots.c */

/* A frame's locals and operands. It lasts until the next one is made. */
typedef struct FrameView {
    const Frame *frame;
    int local_count;
    FrameKinds kinds;
    const LocalVariable **variables; /* by slot; NULL where none is in scope */
} FrameView;

/* `callee` is the frame that it called, or NULL. */
FrameView view_frame(const Frame *frame, const Frame *callee);
void view_append_local(Buffer *text, const FrameView *view, int slot);
void view_append_operand(Buffer *text, const FrameView *view, int position);
/* "calculate(int, String)", without packages. */
void append_method_name(Buffer *text, const Method *method);
void append_thread_name(Buffer *text, const Thread *thread);
/* "any" for a finally block's row. */
const char *handler_type_name(const MethodInfo *method, const ExceptionHandler *handler);

#endif
