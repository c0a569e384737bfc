/* What a debugger is shown of the class library's objects, read straight from their fields. Nothing
 * here runs Java code, collects or switches threads. */
#ifndef VITRO_JDK_INSPECTION_H
#define VITRO_JDK_INSPECTION_H

#include "vitro/class/class.h"

/* A String, or NULL. */
Object *jdk_system_property(const char *name);

/* These take a java.lang.Thread. */
Object *jdk_thread_name(const Object *thread);
Object *jdk_thread_group(const Object *thread);
/* A virtual thread counts as started from its first mount on. */
bool jdk_thread_has_started(const Object *thread);
bool jdk_thread_is_virtual(const Object *thread);

/* Whether an unmounted thread waits only for a carrier. */
bool jdk_virtual_thread_is_runnable(const Thread *thread);
/* Whether the method is part of the library's way into or out of a virtual thread. */
bool jdk_method_switches_stacks(const Method *method);

/* These take a java.lang.ThreadGroup. */
Object *jdk_group_name(const Object *group);
Object *jdk_group_parent(const Object *group);
void jdk_group_children(const Object *group, List *subgroups);

/* These take a java.lang.Module. */
Object *jdk_module_name(const Object *module);
Object *jdk_module_loader(const Object *module);

#endif
