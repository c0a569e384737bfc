/* Holds the program until the first debugger attaches. Its own signal handlers cannot run
 * meanwhile, so the signals that ask a process to end do so at once. */
#ifndef JDWP_WAITING_H
#define JDWP_WAITING_H

void waiting_begin(void);
/* Does nothing if no debugger is awaited. */
void waiting_end(void);

#endif
