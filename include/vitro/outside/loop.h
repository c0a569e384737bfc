/* The libuv loop, on which threads' slices alternate with I/O. Its callbacks run between slices,
 * when every frame is whole. */
#ifndef VITRO_OUTSIDE_LOOP_H
#define VITRO_OUTSIDE_LOOP_H

#include <stdbool.h>
#include <uv.h>

void loop_create(void);
uv_loop_t *loop_handle(void);
/* Has the loop turn, and waits until it is done. The loop sleeps whenever no thread can run. Not
 * for use on a green thread. */
void loop_run_until(bool (*is_done)(void *context), void *context);
/* Whether the calling OS thread is the one that runs the loop. */
bool loop_is_own_thread(void);
/* Has the loop turn until loop_end_thread, without waiting. False if it can get no OS thread. */
bool loop_start_thread(void);
/* Does nothing unless loop_start_thread was called. */
void loop_end_thread(void);

/* Whether the VM has started, and has not begun to exit. Afterwards native libraries' destructors
 * may still call JNI. The loop would never serve those calls, so they must not wait for it. */
bool loop_is_serving(void);
void loop_set_serving(bool serves);

/* One turn: applies the inputs that are due, unless a debugger holds the threads, and runs a slice.
 */
void loop_run_slice(void);
/* Whether that would do anything. */
bool loop_has_work(void);
/* Has the loop call these instead of those two. */
void loop_set_slice_runner(void (*run)(void), bool (*has_work)(void));

#endif
