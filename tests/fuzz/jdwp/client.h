/* A debugger that waits for each reply. Whatever would stop a real one for good aborts. */
#ifndef FUZZ_JDWP_CLIENT_H
#define FUZZ_JDWP_CLIENT_H

#include "../../../jdwp/packet.h"

/* A loopback port that nothing listens at. */
int client_choose_port(void);
void client_attach(int port);
/* Resets the connection, as the death of a debugger does. */
void client_die(void);

void client_send(int set, int number, const Writer *body);
/* Passes over all that comes before the reply, whose body is good until the next call. */
Reader client_call(int set, int number, const Writer *body);
/* Gives the next Composite's body. */
Reader client_await_events(void);

#endif
