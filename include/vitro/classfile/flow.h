/* Runs a method's code on types instead of values. One set of rules serves three users:
 *
 * - the collector needs only kinds, so its references have no names;
 * - the debugger's views keep the names, and follow the StackMapTable where paths meet;
 * - the verifier adds a Checker, and with it every operand is checked.
 *
 * Only a Checker loads classes, and so may collect and switch threads. The first fault sticks. */
#ifndef VITRO_CLASSFILE_FLOW_H
#define VITRO_CLASSFILE_FLOW_H

#include "vitro/base/table.h"
#include "vitro/classfile/flow_faults.h"
#include "vitro/classfile/flow_value.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/classfile/typeflow.h"

typedef struct Flow Flow;

enum { MAXIMUM_SUBROUTINE_DEPTH = 64 };

/* The jsr subroutines that every path to a place is inside of, outermost first. */
typedef struct Subroutines {
    int count;
    uint16_t starts[MAXIMUM_SUBROUTINE_DEPTH];
    /* For each local, how many of them may have seen it written. In the others it still holds what
     * it held at their jsr. */
    uint8_t written[];
} Subroutines;

typedef struct State {
    int depth;
    bool this_is_uninitialized;
    Subroutines *subroutines; /* NULL in a method without jsr */
    ValueType slots[];        /* max_locals locals, then the operands */
} State;

/* A place whose state is kept: where paths meet, and around each jsr and ret. */
typedef struct Junction {
    int at;
    bool is_stale;         /* its state has changed since the code after it was run */
    bool calls_itself;     /* a jsr from within the subroutine that it calls */
    State *state;          /* NULL until it is reached */
    struct Junction *exit; /* at a subroutine's start, its ret */
} Junction;

/* What only the verifier knows. */
typedef struct Checker {
    /* These two take named types that differ. */
    bool (*is_assignable)(Flow *flow, ValueType actual, ValueType wanted);
    ValueType (*join)(Flow *flow, ValueType first, ValueType second);
    /* The rules about the object of a field access or a call, beyond its type. */
    void (*check_receiver)(Flow *flow, MemberReference member, ValueType receiver);
} Checker;

struct Flow {
    const MethodInfo *method;
    const Checker *checker;
    const Symbol *own_name; /* of a hidden class, whose file has another; may be NULL */
    bool keeps_names;
    bool has_subroutines;
    List blocks; /* of all its memory, which is in the world unless `blocks.outside` is set */
    size_t memory_used;
    uint64_t work_done;

    int at; /* the bytecode that is being run */
    Bytecode bytecode;
    State *state;
    State *scratch;
    /* Counts changes to the locals, so that a handler is shown each set of them only once. */
    uint64_t locals_version;
    uint64_t *handler_versions;

    bool *starts;   /* by bytecode index: whether an instruction starts there */
    State **frames; /* by bytecode index: the StackMapTable's; NULL if there is none */

    Junction **junction_at; /* by bytecode index */
    List junctions;
    List jsr_junctions;

    Fault fault;
    int fault_at;
    int fault_number;
    ValueType wanted; /* these two are set for a fault about a type */
    ValueType actual;
};

/* state.c */

/* Takes a flow with `method`, `checker`, `keeps_names` and `blocks.outside` set, and gives it the
 * state in which the method starts. */
void flow_begin(Flow *flow);
void flow_end(Flow *flow);
/* Zeroed, and freed by flow_end. */
void *flow_allocate(Flow *flow, size_t size);
/* Counts work, in slots looked at, against the verifier's limit. */
void flow_spend(Flow *flow, int work);
State *flow_new_state(Flow *flow);
void flow_copy_state(Flow *flow, State *to, const State *from);
/* Makes `from` the running state. */
void flow_load_state(Flow *flow, const State *from);
void flow_fail(Flow *flow, Fault fault, int number);
void flow_fail_type(Flow *flow, Fault fault, int number, ValueType actual, ValueType wanted);
/* Lets control go to that bytecode with that state. */
typedef void (*FlowEdge)(Flow *flow, int target, const State *state);
/* Runs flow->bytecode, and follows the edge to each handler that covers it. */
void flow_step(Flow *flow, FlowEdge to_handler);
/* The type that a Class constant names. */
ValueType flow_class_type(const Flow *flow, int index);
ValueType flow_descriptor_type(const Flow *flow, const char *descriptor);

static inline ValueType *flow_operands(const Flow *flow, const State *state) {
    return (ValueType *)state->slots + flow->method->max_locals;
}

static inline int flow_slot_count(const Flow *flow, const State *state) {
    return flow->method->max_locals + state->depth;
}

/* boundaries.c */

/* Fills `starts`. After that, every instruction can be decoded. */
void flow_find_instructions(Flow *flow);

static inline bool flow_starts_at(const Flow *flow, int at) {
    return at >= 0 && at < (int)flow->method->code_length && flow->starts[at];
}

/* stack_map.c */

/* Fills `frames`. It needs `starts`, and the state in which the method starts. */
void flow_read_frames(Flow *flow);
/* flow_infer, and then the StackMapTable's classes and scopes, which are the source's. */
void flow_infer_with_frames(Flow *flow);

/* slots.c. A long or a double is pushed, popped and stored whole. */

bool flow_is_assignable(Flow *flow, ValueType actual, ValueType wanted);
void flow_push(Flow *flow, ValueType type);
/* Gives the type that was there. `fault` is for one that does not fit. */
ValueType flow_pop(Flow *flow, ValueType wanted, Fault fault);
ValueType flow_load(Flow *flow, int slot, ValueType wanted);
void flow_store(Flow *flow, int slot, ValueType type);
/* In the locals and on the stack. */
void flow_replace(Flow *flow, ValueType old, ValueType new);
/* pop, dup, swap and their kin. */
void flow_shuffle(Flow *flow);

/* rules.c and members.c */

/* Applies flow->bytecode to flow->state. Where control goes is the caller's business. */
void flow_execute(Flow *flow);
void flow_access_field(Flow *flow);
void flow_invoke(Flow *flow);

/* infer.c */

/* Finds the state at every junction. */
void flow_infer(Flow *flow);
/* After flow_infer, makes the state before that bytecode the running one. False if it is never
 * reached. */
bool flow_seek(Flow *flow, int bytecode_index);
/* The FlowEdge to a junction. */
void flow_merge(Flow *flow, int target, const State *state);

/* typeflow.c */

/* What is kept of a method's analyses for good. */
typedef struct TypeFlow {
    /* Its keys are bytecode indexes, and, for one caller's view, an answer with a return address.
     */
    Table answers;
    struct Variables *inferred_locals;
    struct Variables *inferred_operands;
} TypeFlow;

TypeFlow *flow_results(const MethodInfo *method);
/* The finished analysis of code that is verified or trusted. It lasts until the next call. */
Flow *flow_analysed(const MethodInfo *method, bool keeps_names);
/* For the fuzzer, whose methods do not last. */
void flow_forget_recent(void);
/* Of a slot of the running state. */
SlotKind flow_slot_kind(const Flow *flow, int slot);

/* subroutines.c. The first two take the junction of the running jsr or ret. */

void subroutine_call(Flow *flow, Junction *jsr);
void subroutine_return(Flow *flow, Junction *ret);
/* True if `into` has changed. */
bool subroutines_merge(const Flow *flow, Subroutines *into, const Subroutines *from);
/* Inside a subroutine the running state is a join over all its callers. These two undo that, a
 * caller at a time. The first finds the slot of the innermost return address, or gives -1. */
int subroutine_address_slot(const Flow *flow);
void subroutine_assume_caller(Flow *flow, int address_slot, int return_address);

#endif
