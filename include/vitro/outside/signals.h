/* The process's signals. They arrive on the loop, and wait in the world for the dispatcher thread.
 */
#ifndef VITRO_OUTSIDE_SIGNALS_H
#define VITRO_OUTSIDE_SIGNALS_H

#include "vitro/base/types.h"

/* As jdk.internal.misc.Signal has them. */
typedef enum SignalAction {
    SIGNAL_REFUSED = -1,
    SIGNAL_DEFAULT,
    SIGNAL_IGNORE,
    SIGNAL_DISPATCH,
    SIGNAL_DROP, /* the VM's own, which the library takes for a native handler's address */
} SignalAction;

/* Says that a tool has a request for the Attach Listener. No real signal has this number. */
enum { SIGNAL_ATTACH = 0 };

/* Takes the signals that are the VM's own: SIGQUIT, SIGPIPE and the one that interrupts carriers.
 */
void signals_create(void);
/* Gives the previous action. */
SignalAction signal_set_action(int number, SignalAction action);
void signal_raise(int number);
/* Blocks until a signal is to be dispatched. For one thread only. */
int signal_await(Thread *thread);

/* Interrupts the system call that a carrier is in. The JDK's own libnet uses the same signal. */
#define CARRIER_INTERRUPT_SIGNAL (SIGRTMAX - 2)

#endif
