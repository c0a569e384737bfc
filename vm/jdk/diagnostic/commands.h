/* What the files of the diagnostic commands share. */
#ifndef VITRO_JDK_DIAGNOSTIC_COMMANDS_H
#define VITRO_JDK_DIAGNOSTIC_COMMANDS_H

#include "vitro/jdk/diagnostic.h"
#include "vitro/jdk/heap_dump.h"

/* Each ends with a command that has no name. */
extern const DiagnosticCommand heap_commands[];
extern const DiagnosticCommand vm_commands[];

/* Of DiagnosticCommand, by name. */
const List *diagnostic_commands(void);
int command_parameter_count(const DiagnosticCommand *command);
/* Appends the cause, and returns false. */
bool command_fail(Buffer *output, const char *format, ...) PRINTF_LIKE(2);

/* Like heap_dump_write, but first collects the garbage if that is not to be kept. */
int64_t collect_and_dump_heap(HeapDump dump);

#endif
