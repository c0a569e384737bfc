/* All that the program learns from outside the world comes through here. A run is a pure function
 * of what these calls return, which is what lets it be recorded and replayed. No other code may let
 * a clock, a file, the environment or off-heap memory affect the program. */
#ifndef VITRO_OUTSIDE_OUTSIDE_H
#define VITRO_OUTSIDE_OUTSIDE_H

#include "vitro/base/table.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000, NANOSECONDS_PER_SECOND = 1000000000 };

/* CLOCK_MONOTONIC and CLOCK_REALTIME, in nanoseconds. */
int64_t outside_monotonic_time(void);
int64_t outside_wall_time(void);

/* Calls `ask`, which may make any system call, and journals its result. A replay returns the
 * recorded result without calling `ask`, so `ask` must not change the world. */
int64_t outside_number(int64_t (*ask)(void *context), void *context);
/* Journals a number that the caller already has, but that depends on the machine or on this
 * release. A replay returns the recorded one. */
int64_t outside_known_number(int64_t number);
/* Like outside_number, for bytes that `ask` appends to `answer`. Returns false if `ask` did. */
bool outside_bytes(bool (*ask)(void *context, Buffer *answer), void *context, Buffer *answer);
/* Journals bytes that native code or the system has just written at `place`. A replay copies the
 * recorded bytes there. */
void outside_memory(void *place, size_t size);
/* Journals how the C library rounded a result, since another machine's may round the last digit
 * differently. A replay passes its own result, and gets the recorded one. */
double outside_rounding(double result);
/* Journals bytes that hold a NaN, as the program is about to see them. Which of the many NaNs an
 * operation gives depends on the processor, and on the order that a compiler chose for its
 * operands. A replay copies the recorded bytes there. */
void outside_nan(void *place, size_t size);

/* Prints output of the VM's own, such as -verbose:class or a thread dump. Going through the same
 * time again does not repeat it. */
void outside_print(int fd, const char *format, ...) PRINTF_LIKE(2);
/* Call this when native code has written the bytes to a standard stream. The replay of a file,
 * which runs no native code, prints them here. */
void outside_echo(int fd, Bytes bytes);
/* Has a replay give what it would print for the program to this function instead, and drops the
 * VM's own output. */
void outside_divert_output(void (*receive)(int fd, Bytes bytes));
/* For the VM's own files, which the program does not see. False, with errno set, if not all could
 * be written. */
bool write_fully(int fd, Bytes bytes);
/* Ends the process. The caller has already reported vm_dying to the observers. */
_Noreturn void outside_exit(int status);
/* Prints the report on standard output, and aborts the process for a misuse of JNI. A replay comes
 * to its ending instead, since the recorded run went no further. */
_Noreturn void outside_abort(const char *cause, const char *report);

/* Off-heap memory. An allocation that fails gives 0. */
int64_t offheap_reallocate(int64_t address, size_t size);
void offheap_free(int64_t address);
/* Notes the address at which the program has mapped the JDK's lib/modules. */
void offheap_note_image(int64_t address);
/* False if the memory was part of a mapped file that has shrunk, or if a scratch copy does not know
 * what it holds. A read then gives zeros. */
bool offheap_read(int64_t address, void *into, size_t size);
/* Atomic, also toward other processes. The size is 4 or 8, and `expected` gets what was found. */
bool offheap_exchange(int64_t address, void *expected, const void *wanted, size_t size);
bool offheap_write(int64_t address, const void *from, size_t size);
/* For an access that has failed and is about to be made again: it fails, and is not journaled. */
void offheap_repeat_failure(void);
bool offheap_fill(int64_t address, uint8_t value, size_t size);
bool offheap_copy(int64_t from, int64_t to, size_t size);
/* Says that a native method has returned while there is a journal. A scratch copy then no longer
 * knows the memory that it may have written. `parameters` are without `this`. */
void offheap_note_native_call(const char *name, const char *descriptor, const Slot *parameters);

/* A native call, or work on a big array, counts as few ticks but can take milliseconds. So call
 * this afterwards: it reads the clock, and ends the slice if that has run for too long.
 *
 * Recordings depend on exactly where it is called: after each native method that is not an
 * intrinsic, and after allocating or copying an array of more than BULK_SIZE bytes. */
void outside_check_slice_timeout(Thread *thread);
enum { BULK_SIZE = 32 * 1024 };

/* A runnable green thread that runs `body` and then ends. A `stack_size` of 0 means -Xss. NULL if
 * the machine has no room for its stacks. */
Thread *thread_create(size_t stack_size, void (*body)(Thread *thread, void *argument),
                      void *argument);
/* Gives the thread the spare stacks on which it carries virtual threads. False if there is no room.
 */
bool thread_make_carrier(Thread *thread);

#endif
