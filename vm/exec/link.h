/* Linking turns an unlinked instruction into the operation that its resolved reference calls for.
 * The resolution itself belongs to the class, so an instruction can be linked again at any time. */
#ifndef VITRO_EXEC_LINK_H
#define VITRO_EXEC_LINK_H

#include "executable.h"

/* Returns the top frame's instruction, for its operands to be filled in. Call it after anything
 * that may switch threads, since a debugger may meanwhile move the frame to another form. */
Instruction *instruction_to_link(const Thread *thread);
/* Runs the top frame's instruction as that operation: from now on, or only this once. */
Resumption run_as(const Thread *thread, Operation operation, bool from_now_on);
/* The distance from the first operation of a READS family to the one that reads this type. */
int read_variant(Type type);

#endif
