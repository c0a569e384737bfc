/* Calls from C into Java. Each runs on the calling thread, and may collect, switch threads and
 * throw: see whether thread->exception is set. None may start while it is. */
#ifndef VITRO_RUNTIME_CALL_H
#define VITRO_RUNTIME_CALL_H

#include "vitro/class/class.h"

/* Runs exactly this method; its class is not initialised for it. `arguments` are laid out as in a
 * frame: `this` first, and two slots for a long or a double. They are copied before anything can
 * collect. Throws StackOverflowError when either of the thread's stacks is nearly full. */
Slot call_method(Thread *thread, Method *method, const Slot *arguments);
/* Selects the method by the receiver, arguments[0], as invokevirtual and invokeinterface do. */
Slot call_selected(Thread *thread, Method *resolved, const Slot *arguments);

/* These find a method of the class library by name, and initialise its class. They take one C
 * argument a parameter (int32_t, int64_t, double or a pointer), and hold the references. */
Slot call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                 ...);
Slot call_virtual(Thread *thread, Object *receiver, const char *name, const char *descriptor, ...);
Object *call_new(Thread *thread, const char *class_name, const char *descriptor, ...);
/* Runs a constructor on an object that is already allocated. */
void call_constructor(Thread *thread, Object *object, const char *descriptor, ...);

/* Fills method->callable, once the method's other members are set. */
void method_prepare_calls(Method *method);
/* Precedes giving a method a new body, after which method_prepare_calls is due again. Frames that
 * run the old one get an obsolete copy of the Method, which is returned; NULL if there are none. */
Method *method_retire_body(Method *method);
/* Makes every call site resolve and select again, after methods were added or removed. */
void calls_forget_targets(void);

#endif
