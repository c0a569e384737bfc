/* The one way in for all that is not the world. A run is a pure function of what these calls
 * return, which is what lets it be recorded and replayed. No other code may let a clock, a file,
 * the environment or off-heap memory affect the program. */
#ifndef VITRO_OUTSIDE_OUTSIDE_H
#define VITRO_OUTSIDE_OUTSIDE_H

#include "vitro/base/table.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000, NANOSECONDS_PER_SECOND = 1000000000 };

/* CLOCK_MONOTONIC and CLOCK_REALTIME, in nanoseconds. */
int64_t outside_monotonic_time(void);
int64_t outside_wall_time(void);

/* Any other fact or side effect. A replay gives the recorded answer and does not call `ask`, which
 * therefore must not change the world. */
int64_t outside_number(int64_t (*ask)(void *context), void *context);
/* The same, for a number that is at hand: one that depends on the machine or on this release. */
int64_t outside_known_number(int64_t number);
/* The same for bytes, which `ask` appends. False if there are none to be had. */
bool outside_bytes(bool (*ask)(void *context, Buffer *answer), void *context, Buffer *answer);
/* Says that the outside has just written these bytes. A replay writes them here. */
void outside_memory(void *place, size_t size);

/* What the VM itself prints as the program's output: -verbose:class, a thread dump. */
void outside_print(int descriptor, const char *format, ...) PRINTF_LIKE(2);
/* Says that foreign code has just written these bytes there, for the replay of a file to print. */
void outside_echo(int descriptor, Bytes bytes);
/* For the VM's own files, which the program does not see. False, with errno set, if not all could
 * be written. */
bool write_fully(int descriptor, Bytes bytes);
/* Ends the process. Observers have been told. */
_Noreturn void outside_exit(int status);

/* Off-heap memory. An allocation that fails gives 0. */
int64_t offheap_reallocate(int64_t address, size_t size);
void offheap_free(int64_t address);
/* Says where the program sees the JDK's lib/modules. */
void offheap_note_image(int64_t address);
/* False if the memory was part of a mapped file that has shrunk. A read then gives zeros. */
bool offheap_read(int64_t address, void *into, size_t size);
/* Atomic, also toward other processes. The size is 4 or 8, and `expected` gets what was found. */
bool offheap_exchange(int64_t address, void *expected, const void *wanted, size_t size);
bool offheap_write(int64_t address, const void *from, size_t size);
bool offheap_fill(int64_t address, uint8_t value, size_t size);
bool offheap_copy(int64_t from, int64_t to, size_t size);

/* Follows work that few ticks stand for, and has the thread give its slice up if that has taken too
 * long. Recordings count on the places: the return of each native method that is no intrinsic, and
 * each making or copying of an array of more than BULK_SIZE bytes. */
void outside_check_slice_timeout(Thread *thread);
enum { BULK_SIZE = 32 * 1024 };

/* A thread has one timer. It ends in thread_time_out, between slices. */
void outside_start_timer(Thread *thread, int64_t nanoseconds);
void outside_cancel_timer(Thread *thread);

#endif
