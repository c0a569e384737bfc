#ifndef VITRO_EXEC_INTRINSICS_H
#define VITRO_EXEC_INTRINSICS_H
#include "../instruction.h"
static inline IntrinsicFunction intrinsic_find(const Method *method) {
    (void)method;
    return NULL;
}
#endif
