/* What the rest of the VM asks of the class library. Only vm/jdk/ knows the library's insides.
 * A function that takes a Thread may collect and throw. */
#ifndef VITRO_JDK_JDK_H
#define VITRO_JDK_JDK_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"

/* Brings the library up on the main thread, as far as the launcher needs it, and reports
 * vm_started. False, with the cause printed, if it cannot. */
bool jdk_start(Thread *thread);
/* DestroyJavaVM's work: waits for the last thread that is no daemon, runs the shutdown hooks, and
 * reports vm_dying. */
void jdk_shut_down(Thread *thread);

/* Appends a frame as a stack trace has it: "p.A.run(A.java:12)". */
void jdk_append_frame(Buffer *text, const Method *method, int bytecode_index);

/* Turns -XX:+ShowLocalsInStackTraces on. It precedes the first Java code. */
void jdk_show_locals_in_stack_traces(void);

#endif
