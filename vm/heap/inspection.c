#include "vitro/heap/inspection.h"

#include "roots.h"

void heap_visit_roots(ReferenceVisitor visit, void *context) {
    roots_visit_strong(COLLECTION_FULL, visit, context);
    held_visit(visit, context);
    Table class_handles = handles_index_by_class();
    for (const Class *class = NULL; (class = class_next(class));) {
        if (class_is_permanent(class)) handles_visit_class(&class_handles, class, visit, context);
    }
    table_clear(&class_handles);
}
