/* Converts between the VM's methods, fields and memory and the Java objects that represent them. A
 * function that takes a Thread may run Java code, collect and throw. */
#ifndef VITRO_JDK_REFLECTION_H
#define VITRO_JDK_REFLECTION_H

#include "vitro/class/class.h"

/* A java.lang.reflect.Method, or a Constructor for <init>. */
Object *reflection_of_method(Thread *thread, Method *method);
Object *reflection_of_field(Thread *thread, Field *field);
/* Takes a Method or a Constructor. NULL if a redefinition has removed it. */
Method *reflected_method(const Object *executable);
Field *reflected_field(const Object *field);

/* Initialises the class and allocates an instance, on which no constructor runs. Throws
 * InstantiationException for a class that can have none. */
Object *reflection_allocate(Thread *thread, Class *class);

Object *direct_buffer_new(Thread *thread, int64_t address, int64_t capacity);
/* For NULL or an object that is not a direct buffer, the address is 0 and the capacity -1. */
int64_t direct_buffer_address(const Object *buffer);
int64_t direct_buffer_capacity(const Object *buffer);

#endif
