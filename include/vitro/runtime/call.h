/* Calls from C into Java, built on call_method. Each runs on the calling thread, and may collect,
 * switch threads and throw: see whether thread->exception is set. None may start while it is. */
#ifndef VITRO_RUNTIME_CALL_H
#define VITRO_RUNTIME_CALL_H

#include "vitro/runtime/upcalls.h"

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

#endif
