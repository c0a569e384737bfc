/* What the interpreter keeps for a method that has been called, and the choice of its form.
 * Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_EXECUTABLE_H
#define VITRO_EXEC_EXECUTABLE_H

#include "translation.h"
#include "vitro/builtin.h"

typedef struct Executable {
    Translation *forms[FORM_COUNT]; /* each made when it is first needed */
    IntrinsicFunction intrinsic;
    Builtin builtin;
    bool is_replaceable;    /* calls from the fast form may do without its frame */
    bool is_wanted;         /* by an observer, when it was last planned */
    List replaceable_sites; /* of Site: to link anew when is_wanted changes */
} Executable;

typedef struct Site {
    Translation *translation;
    const Instruction *instruction;
} Site;

Executable *executable_of(Method *method);
/* The translation in which the frame stands; NULL in a native, unplanned or entry frame. */
Translation *translation_of(const Frame *frame);
Translation *translation_in_form(Method *method, Form form);
/* Every method that has an Executable. */
const List *executable_methods(void);
void executable_register(Method *method);

/* Asks the observers about the method, unless their answers still stand. */
void plan_method(Method *method);
/* The form that a frame should be in, of a method that is planned. */
Form planned_form(const Thread *thread, const Frame *frame);

/* A method whose whole body returns one field of `this`, or does nothing. */
bool method_is_getter(const Method *method);
bool method_is_empty(const Method *method);

#endif
