/* The only functions of higher parts that vm/exec calls. Each is about a method whose code is C,
 * and not bytecode. That C code uses the whole VM, so it lies above the interpreter. */
#ifndef VITRO_EXEC_UPCALLS_H
#define VITRO_EXEC_UPCALLS_H

#include "vitro/exec/intrinsic.h"

/* These three look a method up in the tables of vm/jdk, once, at its first call. Each gives NULL if
 * the method is not in its table. */
Builtin builtin_find(const Method *method);
const Intrinsic *intrinsic_find(const Method *method);
Substitute substitute_find(const Method *method);

/* Has vm/jni call a native method that is no builtin. It binds the method at its first call, or
 * throws UnsatisfiedLinkError. The method's native frame is on top, and `arguments` are that
 * frame's locals. It may collect, switch threads and throw. */
Slot gate_call(Thread *thread, Method *method, Slot *arguments);

#endif
