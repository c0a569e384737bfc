/* Holds the program until the first debugger attaches. The program's signal handlers cannot run
 * meanwhile, so SIGHUP, SIGINT and SIGTERM end the process at once. */
#ifndef JDWP_WAITING_H
#define JDWP_WAITING_H

void waiting_begin(void);
/* Does nothing if no debugger is awaited. */
void waiting_end(void);

#endif
