/* Linking turns an unlinked instruction into the operation that its resolved reference calls for.
 * The resolution itself belongs to the class, so an instruction can be linked again at any time. */
#ifndef VITRO_EXEC_LINK_H
#define VITRO_EXEC_LINK_H

#include "executable.h"

/* The top frame's instruction, to fill in its operands. Anything that may switch threads may also
 * move the frame to another form, so this comes after. */
Instruction *instruction_to_link(const Thread *thread);
/* Runs the top frame's instruction as that operation: from now on, or only this once. */
Resumption run_as(const Thread *thread, Operation operation, bool from_now_on);
/* How far an operation of a READS family lies from the first, for that type. */
int read_variant(Type type);

#endif
