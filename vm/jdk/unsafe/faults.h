/* What Unsafe throws when off-heap memory is gone. */
#ifndef VITRO_JDK_UNSAFE_FAULTS_H
#define VITRO_JDK_UNSAFE_FAULTS_H

#include "../support.h"
#include "vitro/outside/journal.h"

/* Takes the result of an offheap_ function, and may collect if that is false. */
static inline void require_access(Thread *thread, bool succeeded) {
    if (LIKELY(succeeded) || thread->exception) return;
    if (journal_is_scratch()) {
        throw_new(thread, UNSUPPORTED_OPERATION, "off-heap memory is not kept in the past");
    } else {
        throw_new(thread, INTERNAL_ERROR, "a fault occurred in an unsafe memory access operation");
    }
}

#endif
