/* What the interpreter keeps for a method that has been called, and the choice of its form.
 * Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_EXECUTABLE_H
#define VITRO_EXEC_EXECUTABLE_H

#include "translation.h"
#include "vitro/exec/upcalls.h"

typedef struct Executable {
    Translation *forms[FORM_COUNT]; /* each made when it is first needed */
    const Intrinsic *intrinsic_row; /* NULL for most methods */
    IntrinsicFunction intrinsic;    /* the row's */
    Builtin builtin;
    bool is_replaceable;     /* calls from the fast form may do without its frame */
    bool awaits_helper;      /* its intrinsic needs a class that is not initialised yet */
    bool is_wanted;          /* by an observer, when it was last planned */
    List replaceable_sites;  /* the calls to link anew when is_wanted changes */
    List helped;             /* of Method: those whose intrinsics stand for this one too */
    struct Profile *profile; /* the compiler's; NULL until the method is warm */
    Table dependents;        /* the entry points whose compiled code includes it */
    uint16_t early_samples;  /* slices that ended in it, early in the run */
    uint16_t cold_calls;     /* the calls that ran it unfused */
    uint16_t helper_waits;   /* the calls after which it still awaited a helper */
} Executable;

Executable *executable_of(Method *method);
/* The translation in which the frame stands; NULL in a native, unplanned or entry frame. */
Translation *translation_of(const Frame *frame);
Translation *translation_in_form(Method *method, Form form);
/* Every method that has an Executable. */
const List *executable_methods(void);
void executable_register(Method *method);

/* Asks the observers about the method, unless their answers still stand. */
void plan_method(Method *method);
/* The same for one question: whether some observer wants the method. */
bool method_is_wanted(Method *method);
/* Plans it, giving the entry. A method is left unplanned for its first few calls, and for longer if
 * its intrinsic awaits a helper, whose class those calls may initialise. */
const Instruction *plan_for_one_call(Method *method);
/* The form that a frame should be in, of a method that is planned. */
Form planned_form(const Thread *thread, const Frame *frame);

#endif
