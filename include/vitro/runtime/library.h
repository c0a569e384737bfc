/* Loads the classes of the class library by name, and makes their objects. Each function may run
 * Java code, and fails by returning NULL with the thread's exception set. If the thread is already
 * throwing, it makes nothing and returns NULL. So a caller may fill several fields, and check for
 * an exception once. */
#ifndef VITRO_RUNTIME_LIBRARY_H
#define VITRO_RUNTIME_LIBRARY_H

#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

/* Loads and initialises a boot class. */
Class *library_class(Thread *thread, const Symbol *name);
/* A zeroed instance of a boot class; no constructor runs. */
#define NEW_OBJECT(thread, class_name) library_object_new(thread, SYMBOL(class_name))
Object *library_object_new(Thread *thread, const Symbol *class_name);
#define NEW_ARRAY(thread, class_name, length) library_array_new(thread, SYMBOL(class_name), length)
Array *library_array_new(Thread *thread, const Symbol *component_name, int32_t length);
/* From a list of char *. */
Array *string_array_of(Thread *thread, const List *texts);
/* The mirror of the class that a field descriptor names. */
Object *mirror_of_descriptor(Thread *thread, Loader *loader, const char *descriptor);
/* The Class[] of a method descriptor's parameters. */
Array *parameter_mirrors(Thread *thread, Loader *loader, const Symbol *descriptor);

/* Follows the allocation of an object whose class has_finalizer, when Object.<init> returns. */
void jdk_register_finalizer(Thread *thread, Object *object);

#endif
