/* The gate, through which every foreign (JNI) method is called. */
#ifndef VITRO_JNI_GATE_H
#define VITRO_JNI_GATE_H

#include "vitro/base/types.h"

/* Binds the method at its first call, or throws UnsatisfiedLinkError. Its native frame is on top,
 * and `arguments` are that frame's locals. May collect, switch threads and throw. */
Slot gate_call(Thread *thread, Method *method, Slot *arguments);

/* RegisterNatives' work. An address of 0 has the method looked up again at its next call. */
void gate_bind(Method *method, uint64_t address);
/* A function of the JDK's libjava, or NULL. */
void *gate_find_in_libjava(const char *name);

/* Whether any green thread has foreign frames on its native stack. A replay cannot resume those. */
bool gate_has_foreign_frames(void);

/* Frees what the gate kept for a thread that ends. */
void gate_forget_thread(Thread *thread);

#endif
