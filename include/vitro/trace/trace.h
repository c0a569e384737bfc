/* The options that show a run's frames without a debugger: -XX:Trace, with its file, and
 * -XX:+ShowLocalsInStackTraces. */
#ifndef VITRO_TRACE_TRACE_H
#define VITRO_TRACE_TRACE_H

#include "vitro/base/types.h"

/* Precedes the first Java code. False, with the cause printed, if the file cannot be written. */
bool trace_create(void);

#endif
