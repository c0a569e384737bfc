/* Everything outside the heap that points into it, and the references that do not keep their
 * referents alive. */
#ifndef VITRO_ROOTS_H
#define VITRO_ROOTS_H

#include "spaces.h"

/* roots.c. For COLLECTION_YOUNG they may leave out places that hold no young object. */

/* All but held variables, classes' mirrors and, in a full collection, classes' handles and the
 * unmounted virtual threads that no monitor refers to. */
void roots_visit_strong(CollectionKind kind, ReferenceVisitor visit, void *context);
/* The strong roots, less the soft handles. */
void roots_visit_firm(CollectionKind kind, ReferenceVisitor visit, void *context);
void roots_visit_weak(CollectionKind kind, ReferenceVisitor visit, void *context);

/* A full collection reaches those virtual threads through their objects. This is their class, or
 * NULL if no thread is unmounted. */
const Class *roots_virtual_thread_class(void);
void roots_visit_virtual_thread(const Object *object, ReferenceVisitor visit, void *context);
/* After marking: frees the threads that were not reached. The second function shows the others. */
void roots_discard_virtual_threads(bool (*is_reached)(Object **place, void *context),
                                   void *context);
void roots_visit_virtual_threads(ReferenceVisitor visit, void *context);

/* handle.c */

typedef enum CellKind { CELL_FREE, CELL_STRONG, CELL_SOFT, CELL_WEAK, CELL_FOR_CLASS } CellKind;

/* A variable may be held twice, and is then shown twice. */
void held_visit(ReferenceVisitor visit, void *context);
void handles_visit(CollectionKind collection, CellKind kind, ReferenceVisitor visit, void *context);
/* Call this after a collection, to take handles whose objects are now old off the young list. */
void handles_age(void);
/* Builds an index of the handles that belong to each class, for use while a full collection
 * marks. */
Table handles_index_by_class(void);
void handles_visit_class(const Table *index, const Class *class, ReferenceVisitor visit,
                         void *context);
void handles_release_class(const Table *index, const Class *class);

/* references.c */

/* A collection's state for processing java.lang.ref.Reference objects. */
typedef struct ReferenceWork {
    bool is_discovering;
    bool clears_soft_references;
    List discovered;
    /* Whether the object has been reached; if so, the place is brought up to date. */
    bool (*is_reached)(Object **place, void *context);
    /* Reaches the object, and all that it leads to. */
    ReferenceVisitor reach_all;
    void *context;
} ReferenceWork;

/* The offset of the referent, if the collector is not to follow it; else 0. */
uint32_t references_discover(ReferenceWork *work, Object *reference);
/* Once all that is strongly reachable has been reached: clears referents, revives the objects that
 * await finalization, and adds to the pending list. */
void references_process(ReferenceWork *work);
void references_visit_pending(ReferenceVisitor visit, void *context);

#endif
