/* The only functions of higher parts that vm/runtime calls. */
#ifndef VITRO_RUNTIME_UPCALLS_H
#define VITRO_RUNTIME_UPCALLS_H

#include "vitro/class/class.h"

/* Loading, linking and throwing run Java code: class loaders, initialisers and constructors. That
 * takes the interpreter.
 *
 * This runs exactly this method, and does not initialise its class. `arguments` are laid out as in
 * a frame: `this` first, and two slots for a long or a double. They are copied before anything can
 * collect. It throws StackOverflowError when either of the thread's stacks is nearly full. */
Slot call_method(Thread *thread, Method *method, const Slot *arguments);

/* The interpreter keeps state for each method and call site, which must follow the definition and
 * the redefinition of a class. */

/* Fills method->callable, once the method's other members are set. */
void method_prepare_calls(Method *method);
/* Precedes giving a method a new body, after which method_prepare_calls is due again. Frames that
 * run the old body get an obsolete copy of the Method, which is returned; NULL if none runs it. */
Method *method_retire_body(Method *method);
/* Makes every call site resolve and select again, after methods were added or removed. */
void calls_forget_targets(void);

/* An error can depend on the thread's frames, which only vm/exec can read. */

/* When no method can be selected, the error depends on the instruction that made the call. */
bool thread_is_at_invokevirtual(const Thread *thread);
/* Gives the thread's stack to an error that was made without running its constructor. If `reserved`
 * is NULL, this allocates, and leaves the error without frames when the heap is full. Otherwise it
 * stores as many frames as fit in that long[]. vm/jdk has it, beside Throwable.fillInStackTrace. */
void throwable_fill_stack(const Thread *thread, Object *throwable, Array *reserved);

#endif
