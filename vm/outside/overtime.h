/* The loop's part in outside_check_overtime. */
#ifndef VITRO_OUTSIDE_OVERTIME_H
#define VITRO_OUTSIDE_OVERTIME_H

/* Also when a slice goes on after a stop for a debugger, whose time does not count. */
void overtime_begin_slice(void);

#endif
