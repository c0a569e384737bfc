/* The collectors' side of added_fields.h. The references in an annex count as its owner's: they are
 * followed when the owner is reached, and the annex is freed when the owner dies. */
#ifndef VITRO_HEAP_ANNEXES_H
#define VITRO_HEAP_ANNEXES_H

#include "vitro/heap/added_fields.h"
#include "vitro/heap/heap.h"

/* One of the HEADER_COLLECTOR bits. */
enum { HEADER_HAS_ANNEX = 0x40 };

void annex_visit_references(const Object *owner, ReferenceVisitor visit, void *context);

static inline void visit_added_references(const Object *object, ReferenceVisitor visit,
                                          void *context) {
    if (UNLIKELY(object->header & HEADER_HAS_ANNEX)) annex_visit_references(object, visit, context);
}

void annex_copy(const Object *original, Object *clone);

/* No card covers an annex. So this shows a young collection the annexes of old objects that may
 * point to young ones. */
void annexes_visit_from_old(ReferenceVisitor visit, void *context);
/* Treats the owners as weak roots, and frees the annexes of the dead. */
void annexes_visit_owners(CollectionKind kind, ReferenceVisitor visit, void *context);
/* Precedes a full collection, and does what heap_release_field has asked for. */
void released_fields_clear(void);

#endif
