/* -XX:+ShowLocalsInStackTraces. A Throwable keeps the variables of its application frames as texts,
 * so it keeps no object alive, and printStackTrace shows them. */
#ifndef VITRO_JDK_FRAME_LOCALS_H
#define VITRO_JDK_FRAME_LOCALS_H

#include "vitro/exec/frame.h"

/* Wraps a backtrace of `depth` frames from `top` down, and adds their variables. May collect. If
 * the heap is full, it gives the backtrace as it was. */
Object *frame_locals_capture(Object *backtrace, const Frame *top, int32_t depth);
/* Says which StackTraceElements were made from the Throwable's backtrace. */
void frame_locals_note_elements(const Object *backtrace, const Array *elements);

#endif
