/* What most builtins need: the headers for fields, calls and exceptions, and argument checks. */
#ifndef VITRO_JDK_SUPPORT_H
#define VITRO_JDK_SUPPORT_H

#include "vitro/jdk/builtins.h"
#include "vitro/runtime/library.h"

#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"
#define INTERNAL_ERROR "java/lang/InternalError"
#define UNSUPPORTED_OPERATION "java/lang/UnsupportedOperationException"

/* Throws NullPointerException for NULL. */
static inline bool require_object(Thread *thread, const void *object) {
    if (UNLIKELY(!object)) throw_null_pointer(thread);
    return object != NULL;
}

#endif
