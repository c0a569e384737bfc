/* Runs simple Java methods beside the VM, so that a replay cannot tell.
 *
 * Calling a method in the VM takes ticks and allocation numbers, so it needs a copy of the world,
 * which costs milliseconds. Most methods in an expression are getters, comparisons and look-ups.
 * The sandbox runs those in microseconds: it interprets their bytecodes itself, makes objects
 * outside the heap, and undoes every write at its end. It gives up at whatever needs the VM: an
 * exception, a class that is not initialised, invokedynamic, most native methods, or a long loop.
 *
 * The collector must not run between sandbox_begin and sandbox_end. Nothing here collects or
 * switches threads. */
#ifndef VITRO_ASK_SANDBOX_H
#define VITRO_ASK_SANDBOX_H

#include "../location.h"

/* A slot, with the place that its value was read from. */
typedef struct Cell {
    Slot slot;
    Location origin;
} Cell;

typedef struct Sandbox {
    size_t write_count;
    uint32_t block_count;
} Sandbox;

/* These may be nested. The end undoes the writes since the beginning, and frees the objects. */
Sandbox sandbox_begin(void);
void sandbox_end(Sandbox sandbox);

/* Runs exactly that method. `arguments` are laid out as its first locals. False if it gives up. */
bool sandbox_call(const Method *method, const Cell *arguments, Cell *result);

/* sandbox_heap.c. Those that make an object give NULL if it is too big. */

/* Zeroed memory that lasts until the sandbox's end. */
void *sandbox_allocate(size_t size);
Object *sandbox_new_object(const Class *class);
Object *sandbox_new_array(const Class *array_class, int32_t length);
/* Takes either kind of UTF-8. */
Object *sandbox_new_string(Bytes text);
Cell sandbox_read_field(const Object *holder, const Field *field);
Cell sandbox_read_element(const Object *array, int32_t index);
void sandbox_write(Object *object, size_t offset, Type type, Slot value);
bool sandbox_call_native(const Method *method, const Cell *arguments, Cell *result);

/* The class that the name means to code of `from`, if it is loaded. */
Class *class_seen_from(const Class *from, const Symbol *name);
/* The method that a virtual call runs on an object of that class; NULL if it is abstract. */
const Method *method_selected_by(const Class *class, const Method *method);

#endif
