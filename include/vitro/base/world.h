/* The world is all the state that changes as the program runs. It lies in one reserved address
 * range, so a copy of its used part is a checkpoint, and copying that back moves the program in
 * time.
 *
 * Three rules follow. State that belongs to the program never lives in a C global, only behind a
 * WORLD_STATE pointer. The world, native stacks included, holds no libuv handle and nothing from
 * malloc: memory that is kept across a call which may run Java code or switch threads comes from
 * world_allocate. And no address, nor any order that depends on addresses, may be visible to the
 * program.
 *
 * The store is separate from the world, and only grows. It keeps what never changes: names, class
 * files and what is derived from them. */
#ifndef VITRO_BASE_WORLD_H
#define VITRO_BASE_WORLD_H

#include "vitro/base/types.h"

/* Reserves the range, with room for a heap of that size, and allocates every WORLD_STATE. */
void world_create(size_t maximum_heap_size);
/* Reduces the default of the maximum heap size to what suits a limited address space. */
size_t world_fit_default_heap(size_t wanted);

/* Returns zeroed memory, aligned to 16 bytes. All blocks lie within one aligned span of 4 GB, so
 * the low 32 bits of an address identify a block. Running out of memory is fatal. */
void *world_allocate(size_t size);
/* The added part is zeroed. `block` may be NULL. */
void *world_reallocate(void *block, size_t size);
void world_free(void *block);
char *world_format(const char *format, ...) PRINTF_LIKE(1);

/* Marks a local pointer to be given to world_free when its block ends. */
#define WORLD_SCOPED __attribute__((cleanup(world_free_variable), unused))
void world_free_variable(void *variable);

/* Defines `name`, a constant pointer to one zeroed Type in the world. May follow `static`. */
#define WORLD_STATE(Type, name)                                                                    \
    Type *name;                                                                                    \
    __attribute__((constructor)) static void register_state_##name(void) {                         \
        world_register_state((void **)&(name), sizeof(Type));                                      \
    }
void world_register_state(void **pointer, size_t size);

/* Allocates in the store. The memory is zeroed, aligned to 8 bytes, and never freed. */
void *store_allocate(size_t size);

/* Reports a fault of Vitro itself, with the running thread's Java frames, and aborts. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
/* Aborts for a cause that the caller has already reported. */
_Noreturn void fatal_abort(const char *reported_cause);
/* The cause that either was given; NULL if neither has been called. */
const char *fatal_cause(void);
/* Prints the Java frames of that thread, or for 0 of the running one, to standard error. */
void fatal_print_java_frames(uint32_t thread_number);
/* `step` follows the report of a fatal error. It may have the report written to a file as well. */
void fatal_set_last_step(void (*step)(void));
void fatal_write_report(const char *path);
/* Sets the function that prints Java frames. */
void fatal_set_frame_printer(void (*print_frames)(uint32_t thread_number));

#endif
