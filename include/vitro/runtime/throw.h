/* Throws Java exceptions from C. Each throw_ function sets thread->exception: to the exception that
 * was asked for, or to the one that kept it from being made. Making an exception may run Java code,
 * collect and switch threads. */
#ifndef VITRO_RUNTIME_THROW_H
#define VITRO_RUNTIME_THROW_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"
#include "vitro/heap/upcalls.h"

#define THROWABLE "java/lang/Throwable"

/* Prepares the errors that must be thrown without Java code. Until it has run, throwing any
 * exception ends the process. */
bool throwing_start(Thread *thread);

/* `class_name` is as "java/lang/ClassCastException". A NULL format gives no message. */
void throw_new(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
/* The same, with the exception that is being thrown as its cause. */
void throw_wrapping(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
void throw_null_pointer(Thread *thread);
/* Like throw_out_of_memory, it runs no Java code, and works with the stack or the heap full. */
void throw_stack_overflow(Thread *thread);
/* With HotSpot's words about the two classes' modules and loaders. */
void throw_class_cast(Thread *thread, Class *actual, Class *wanted);
/* Whether the exception being thrown is an instance of that boot class. */
bool exception_is(const Thread *thread, const char *class_name);

#endif
