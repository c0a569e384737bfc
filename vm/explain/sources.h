/* Which bytecode pushed each operand. The messages built on this must be HotSpot's, so it looks
 * only as far as HotSpot does: it stops when a pass over the code reaches the place in question. */
#ifndef VITRO_EXPLAIN_SOURCES_H
#define VITRO_EXPLAIN_SOURCES_H

#include "vitro/classfile/flow.h"

enum { NO_SOURCE = -1 };

typedef struct Sources {
    Flow flow;
    struct SourceStack **stacks; /* before each bytecode; NULL if it was not reached */
    bool has_grown;
} Sources;

void sources_find(Sources *sources, const MethodInfo *method, int bytecode_index);
void sources_release(Sources *sources);
/* Of the slot that lies `depth` below the top, before that bytecode. NO_SOURCE if paths differ. */
int sources_of_operand(const Sources *sources, int bytecode_index, int depth);
/* Whether the local may no longer hold the method's argument there. */
bool sources_is_written(const Sources *sources, int bytecode_index, int slot);

#endif
