/* Throws Java exceptions from C. Each throw_ function sets thread->exception: to the exception that
 * was asked for, or to the one that kept it from being made. Making an exception may run Java code,
 * collect and switch threads. */
#ifndef VITRO_RUNTIME_THROW_H
#define VITRO_RUNTIME_THROW_H

#include "vitro/class/class.h"
#include "vitro/heap/object.h"

/* `class_name` is as "java/lang/ClassCastException". A NULL format gives no message. */
void throw_new(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
/* The same, with the exception that is being thrown as its cause. */
void throw_wrapping(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
void throw_null_pointer(Thread *thread);
/* These two run no Java code, and work with the stack or the heap full. */
void throw_stack_overflow(Thread *thread);
void throw_out_of_memory(Thread *thread, const char *message);
/* With HotSpot's words about the two classes' modules and loaders. */
void throw_class_cast(Thread *thread, Class *actual, Class *wanted);
/* Whether the exception being thrown is an instance of that boot class. */
bool exception_is(const Thread *thread, const char *class_name);

#endif
