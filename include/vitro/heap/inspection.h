/* What a heap dump needs to know of the collector's roots. It changes nothing. */
#ifndef VITRO_HEAP_INSPECTION_H
#define VITRO_HEAP_INSPECTION_H

#include "vitro/base/types.h"

/* Shows the places outside the heap that keep objects alive, but for the classes' mirrors. A place
 * may be shown twice. */
void heap_visit_roots(ReferenceVisitor visit, void *context);

#endif
