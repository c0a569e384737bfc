/* Finds the C function of a foreign method. */
#ifndef VITRO_JNI_BINDING_H
#define VITRO_JNI_BINDING_H

#include "vitro/jdk/foreign_rule.h"

#include <ffi.h>

typedef struct ForeignBinding {
    uint64_t address; /* 0 until bound; in a replay it is the recorded run's, and never called */
    const ForeignRule *rule;
    ffi_cif *signature; /* in the store */
    bool is_plain;      /* see ForeignCall */
} ForeignBinding;

/* NULL, with UnsatisfiedLinkError thrown, if no library has it. May collect and switch threads. */
const ForeignBinding *binding_of(Thread *thread, Method *method);

#endif
