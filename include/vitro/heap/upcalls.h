/* The only functions of higher parts that vm/heap calls. */
#ifndef VITRO_HEAP_UPCALLS_H
#define VITRO_HEAP_UPCALLS_H

#include "vitro/heap/heap.h"

/* An allocation that fails throws, and only vm/runtime can make an exception. The first runs no
 * Java code, and works with the heap full. */
void throw_out_of_memory(Thread *thread, const char *message);
void throw_negative_array_size(Thread *thread, int32_t length);

/* Only vm/exec knows which slots of a frame hold references. This shows the collector all of those
 * in the thread's frames, and the mirrors of the frames' methods. */
void frames_visit_references(Thread *thread, ReferenceVisitor visit, void *context);

/* A full collection finds the classes that have died, and vm/runtime takes them apart. An unloaded
 * Class and its members stay where they are, so their addresses are never reused. */
void class_unload(Class *class);

/* The management beans of vm/jdk report every collection, and any allocation may start one. This
 * neither allocates nor switches threads. */
void jdk_note_collection(const CollectionRecord *record);

#endif
