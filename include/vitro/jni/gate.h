/* The gate, through which every foreign (JNI) method is called. */
#ifndef VITRO_JNI_GATE_H
#define VITRO_JNI_GATE_H

#include "vitro/base/types.h"

/* RegisterNatives' work. An address of 0 has the method looked up again at its next call. */
void gate_bind(Method *method, uint64_t address);

/* Whether a JNI call made in a scratch copy is under way. Only those put foreign frames on a green
 * thread's own stack, and a replay cannot resume them. */
bool gate_has_foreign_frames(void);

#endif
