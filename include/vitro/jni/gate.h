/* The gate, through which every foreign (JNI) method is called. */
#ifndef VITRO_JNI_GATE_H
#define VITRO_JNI_GATE_H

#include "vitro/base/types.h"

/* RegisterNatives' work. An address of 0 has the method looked up again at its next call. */
void gate_bind(Method *method, uint64_t address);

/* Whether any green thread has foreign frames on its native stack. A replay cannot resume those. */
bool gate_has_foreign_frames(void);

#endif
