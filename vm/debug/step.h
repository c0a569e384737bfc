/* A running step, as step.c follows it forward and step_back.c backward. */
#ifndef VM_DEBUG_STEP_H
#define VM_DEBUG_STEP_H

#include "internal.h"
#include "vitro/history/history.h"

/* The state of a step that goes backward. A frame has the same address in every replay of a moment,
 * but a Method does not, so methods go by number. */
typedef struct BackwardStep {
    bool has_set_out;
    Frame *target; /* of a step over or out; NULL if there is none */
    uint32_t target_method;
    /* The innermost call by the VM itself that the step set out from. It may end within that one.
     */
    const Frame *hidden_call;
    bool has_run;       /* its watched frame ran in some window of this search */
    bool has_run_later; /* and that was not this window */
    bool has_stop;
    Moment stop;
    Moment origin; /* of the latest search */
    bool can_stay; /* it could end at the origin */
} BackwardStep;

struct Step {
    uint32_t thread_number;
    StepSize size;
    StepDepth depth;
    StepFilter filter;
    void *context;

    const Slot *stack_base;   /* where the thread's stack lay when these frames were noted */
    Frame *frame;             /* the watched one; NULL if the thread has none left */
    bool has_left;            /* the step began in another frame, so any bytecode ends it */
    bool is_in_c;             /* it returned to C code, which may call any method next */
    bool is_unwinding_unseen; /* an exception is leaving code where the step cannot end */
    bool passes_next;         /* the watched frame's next bytecode does not count */
    int64_t line;             /* where the step began */
    Buffer lines;             /* the SourceLines of `lines_of` */
    const MethodInfo *lines_of;
    BackwardStep back;
};

extern List steps;

/* step.c */

/* Brings the step's frames up to date, if its thread is a virtual one whose stack has moved. */
void step_follow_stack(Step *step);
int64_t step_line_of(Step *step, const Frame *frame);
bool step_is_hidden_call(const Frame *frame);
/* Has the step begin in that frame, or in none. The caller replans every probe. */
void step_watch(Step *step, Frame *frame);
/* Has it begin where the thread stands. */
void step_begin_again(Step *step, Thread *thread);
/* Whether this EVENT_BYTECODE ends the step, going forward. If so, another begins there. */
bool step_goes_on_to(Step *step, const Event *event);

/* step_back.c */

/* For a new step: notes where it begins, so that going backward can end there. */
void step_note_start(const Step *step);
/* Whether this is the moment that the step went back to. */
bool step_has_come_back(Step *step);

#endif
