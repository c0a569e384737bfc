/* Backtraces: stacks as a Throwable keeps them, by method number, until they are asked for. A
 * function that takes a Thread may collect. */
#ifndef VITRO_JDK_BACKTRACE_H
#define VITRO_JDK_BACKTRACE_H

#include "vitro/exec/frame.h"
#include "vitro/runtime/redefine.h"
#include "vitro/runtime/throw.h"

typedef struct TracedFrame {
    uint32_t method_number;
    uint16_t position; /* a bytecode index */
    uint16_t class_version : CLASS_VERSION_BITS;
    uint16_t called_hidden_frame : 1;
} TracedFrame;

/* As on HotSpot, a Throwable leaves out the frames of lambdas' classes and of method handles, and a
 * look at a thread does not. */
typedef enum HiddenFrames { SKIP_HIDDEN_FRAMES, KEEP_HIDDEN_FRAMES } HiddenFrames;

/* Records `top` and its callers, up to `limit` of them, and counts them in `depth`. With NULL for
 * `thread`, a failure throws nothing. */
Object *backtrace_capture(Thread *thread, const Frame *top, HiddenFrames hidden, int32_t limit,
                          int32_t *depth);
/* -XX:MaxJavaStackTraceDepth, as such a limit. */
int32_t backtrace_depth_limit(void);
/* They lie in the heap. */
const TracedFrame *backtrace_frames(const Object *backtrace);

/* The Java method and the bytecode that made it. NULL if its stack trace does not show them. */
const Method *throwable_origin(const Object *throwable, int *bytecode_index);
/* Appends the first of its frames whose method is wanted, if there is one. */
void throwable_append_first_frame(Buffer *text, const Object *throwable,
                                  bool (*is_wanted)(const Method *method));
/* Prints it and its causes without running Java code. */
void throwable_print(int fd, const Object *throwable);

/* As StackTraceElement has it: negative if there is none. */
int stack_trace_line(const Method *method, int bytecode_index);
/* Fills in a StackTraceElement. `method` is NULL if it no longer exists. */
bool stack_trace_element_fill(Thread *thread, Object *element, const Method *method, int line);
/* A StackTraceElement[] of the top frames of any thread. */
Array *stack_trace_of(Thread *thread, const Thread *subject, int32_t limit);
/* The same, with the frames that a Throwable would show. */
Array *visible_stack_trace_of(Thread *thread, const Thread *subject);

#endif
