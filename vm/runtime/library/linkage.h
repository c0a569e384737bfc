/* The constants and call sites that java.lang.invoke makes for the resolver. Nothing is cached
 * here. All of it runs Java code, and fails by leaving the thread's exception set. */
#ifndef VITRO_RUNTIME_LIBRARY_LINKAGE_H
#define VITRO_RUNTIME_LIBRARY_LINKAGE_H

#include "vitro/class/class.h"

/* Loads the descriptor's classes with the loader of `from`, and checks that it may access them. */
Object *jdk_method_type(Thread *thread, Class *from, const Symbol *descriptor);
Object *jdk_method_handle_constant(Thread *thread, ConstantPool *pool, int index);
/* A primitive comes boxed. NULL is a valid result. */
Object *jdk_dynamic_constant(Thread *thread, ConstantPool *pool, int index);

/* Both return the static method to call in place of the site, and set `appendix` to its extra last
 * argument or to NULL. The method's class may be hidden, so the caller must keep its mirror
 * alive. */
Method *jdk_link_call_site(Thread *thread, ConstantPool *pool, int index, Object **appendix);
Method *jdk_link_polymorphic(Thread *thread, Class *from, Class *holder, const Symbol *name,
                             const Symbol *descriptor, Object **appendix);

#endif
