/* The loop's part in outside_check_slice_timeout. */
#ifndef VITRO_OUTSIDE_SLICE_TIMEOUT_H
#define VITRO_OUTSIDE_SLICE_TIMEOUT_H

/* Also when a slice goes on after a stop for a debugger, whose time does not count. */
void slice_timeout_restart(void);

#endif
