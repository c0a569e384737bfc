/* The verifier (JVMS 4.9 and 4.10). The rules for each instruction are the type flow's; this folder
 * adds the static constraints, the class hierarchy, type checking and the messages.
 *
 * Whatever asks about the hierarchy may load a class, and so collect and switch threads. Memory
 * that is kept across that is in the world. */
#ifndef VITRO_RUNTIME_VERIFY_VERIFIER_H
#define VITRO_RUNTIME_VERIFY_VERIFIER_H

#include "vitro/class/class.h"
#include "vitro/classfile/flow.h"

/* The class to verify, and how to find the others that it names. */
typedef struct Subject {
    Class *class;
    const ClassFile *file; /* its own, or a new version */

    /* NULL if there is no such class, which ends the verification. */
    Class *(*load)(const struct Subject *subject, const Symbol *name);
    Thread *thread;
} Subject;

/* False if the class is refused. `problem->error_class` is then NULL if `load` failed. */
bool verify_subject(const Subject *subject, ClassProblem *problem);
/* Like verify_subject, but throws the problem. */
bool verify_or_throw(const Subject *subject);

/* The verification of one method. */
typedef struct Verifier {
    Flow flow; /* first, so that the Checker's functions can find the rest */
    const Subject *subject;
    ClassProblem *problem;
    bool infers; /* the types, instead of checking them against a StackMapTable */
} Verifier;

static inline Verifier *verifier_of(Flow *flow) {
    return (Verifier *)flow;
}

/* hierarchy.c and receivers.c */

/* NULL, with a fault, if it cannot be loaded. */
Class *verifier_load(Verifier *verifier, const Symbol *name);
bool verifier_is_assignable(Flow *flow, ValueType actual, ValueType wanted);
ValueType verifier_join(Flow *flow, ValueType first, ValueType second);
void verifier_check_receiver(Flow *flow, MemberReference member, ValueType receiver);
/* That an invokespecial names a class that it may. */
void verifier_check_special(Verifier *verifier, MemberReference member);

/* tables.c */

/* The exception table's places and classes, and the local variable table's places. */
void verifier_check_tables(Verifier *verifier);

/* constraints.c */

/* What the running bytecode's operands must be, whatever the types. */
void verifier_check_operands(Verifier *verifier);
/* The same for all the code, reached or not, with its branches and slots. */
void verifier_check_all_operands(Verifier *verifier);

/* type_check.c */

void verifier_check_types(Verifier *verifier);

/* messages.c */

/* A ClassFormatError, with or without the method's name after it. */
void verifier_refuse_format(Verifier *verifier, bool names_method, const char *format, ...)
    PRINTF_LIKE(3);
/* Fills the problem from the flow's fault. */
void verifier_report(Verifier *verifier);

#endif
