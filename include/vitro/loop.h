/* The libuv loop, on which threads' slices alternate with I/O. Its callbacks run between slices,
 * when every frame is whole. */
#ifndef VITRO_LOOP_H
#define VITRO_LOOP_H

#include <stdbool.h>
#include <uv.h>

void loop_create(void);
uv_loop_t *loop_handle(void);
/* Sleeps whenever no thread can run. Not for use on a green thread. */
void loop_run_until(bool (*is_done)(void *context), void *context);

#endif
