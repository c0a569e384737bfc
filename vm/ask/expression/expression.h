/* Evaluates an expression in a frame, and leaves the replay as it was.
 *
 * Names are looked up in the objects at hand, not in their declared types, and private members may
 * be used. An expression first runs in the sandbox. If that gives up, it runs again in the VM, in a
 * copy of the process. Nothing here collects or switches threads. */
#ifndef VITRO_ASK_EXPRESSION_H
#define VITRO_ASK_EXPRESSION_H

#include "../location.h"
#include "syntax.h"

typedef enum Outcome {
    OUTCOME_VALUE,
    OUTCOME_FAILED,   /* it threw, never ended, or needs the VM where that cannot run */
    OUTCOME_UNKNOWN,  /* it has a name that means nothing in this frame */
    OUTCOME_WRONG,    /* a compiler would refuse it for another reason */
    OUTCOME_NEEDS_VM, /* never given to the caller */
} Outcome;

typedef struct Answer {
    Outcome outcome;
    Type type;
    bool is_zero;    /* 0, false or null */
    Location origin; /* where the value was read from; LOCATION_NONE if it was computed */
} Answer;

/* Refuses a text that is no expression. */
Expression expression_require(const char *text);
/* Appends the value to `text`, or else what went wrong. `callee` is as for frame_kinds. Only the
 * running thread can use the VM. */
Answer expression_evaluate(const Expression *expression, Thread *thread, const Frame *frame,
                           const Frame *callee, Buffer *text);

#endif
