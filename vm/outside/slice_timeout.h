/* The loop's side of outside_check_slice_timeout. */
#ifndef VITRO_OUTSIDE_SLICE_TIMEOUT_H
#define VITRO_OUTSIDE_SLICE_TIMEOUT_H

/* Starts timing a slice. It is also called when a slice continues after a stop for a debugger, so
 * that the stop does not count. */
void slice_timeout_restart(void);

#endif
