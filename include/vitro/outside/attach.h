/* The socket through which the JDK's attach API (com.sun.tools.attach) reaches a running VM by its
 * process id. Mockito and profilers use it to load a Java agent late. A tool asks for the socket by
 * making a file and sending SIGQUIT; only processes of the same user are served. */
#ifndef VITRO_OUTSIDE_ATTACH_H
#define VITRO_OUTSIDE_ATTACH_H

#include "vitro/base/table.h"

/* Removes the socket that a killed VM of the same process id may have left. */
void attach_create(void);
/* For the loop: whether a SIGQUIT that has just arrived is a tool's. */
bool attach_is_requested(void);

/* The results of the functions below are journaled. Those that take a Thread may switch threads. */

/* The listening file descriptor, or -1 with the cause printed. */
int attach_listen(void);
/* False if the socket's file is gone, as after a clean-up of /tmp. */
bool attach_is_reachable(void);
/* The next tool's connection; -1 if there was none, or it was another user's. */
int attach_accept(Thread *thread, int listener);
/* Appends what the tool has sent. False if it has hung up, or stays silent. */
bool attach_receive(Thread *thread, int connection, Buffer *request);
void attach_send(Thread *thread, int connection, Bytes reply);
void attach_close(int fd);

#endif
