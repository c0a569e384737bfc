/* The interpreter's side of the compiler. docs/compiler.md describes the whole. Nothing here
 * collects or switches threads. */
#ifndef VITRO_EXEC_COMPILER_COMPILER_H
#define VITRO_EXEC_COMPILER_COMPILER_H

#include "../instruction.h"

/* At the end of a slice: notes what the thread was running, and keeps the back end busy. */
void compiler_sample(const Thread *thread);
/* Whether methods are compiled after a fixed count, while the program waits. */
bool compiler_is_eager(void);
/* A method has been given the fast form. */
void compiler_note_plan(Method *method);

/* The observers' answers about the method may have changed. Code that includes it is checked before
 * it runs again. */
void units_suspend(const Method *method);
/* Throws away the code that includes the method, or all code. */
void units_discard(const Method *method);
void units_discard_all(void);

/* The code of every method that has no other. */
void *code_of_interpreter(void);

/* These take the place of a marked instruction's handler. */
HandlerFunction handle_entry_point;
HandlerFunction handle_method_start; /* a shortcut for the first instruction's entry point */
HandlerFunction handle_profiled;

#endif
