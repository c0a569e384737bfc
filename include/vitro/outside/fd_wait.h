/* Waiting for file descriptors without blocking the loop. No flag of a file descriptor is ever
 * changed, since other processes may share it. The answers are journaled. They need only be good
 * guesses: takeover.h deals with a call that blocks all the same. */
#ifndef VITRO_OUTSIDE_FD_WAIT_H
#define VITRO_OUTSIDE_FD_WAIT_H

#include "vitro/base/types.h"

/* An open file descriptor. The system reuses a number once it is closed, so `owner` tells its uses
 * apart. */
typedef struct FileDescriptor {
    int number;
    uint64_t owner; /* the allocation number of its java.io.FileDescriptor */
} FileDescriptor;

typedef enum Readiness {
    FD_READY, /* the call would not wait; it may well fail */
    FD_TIMED_OUT,
    FD_INTERRUPTED,
    FD_UNKNOWN, /* it cannot be watched, so the call needs a carrier */
} Readiness;

/* Puts /dev/null in place of any standard stream that is closed, before a file takes its number. */
void fds_fill_standard(void);
/* Raises the limit on open files, as HotSpot does. */
void fds_create(void);

/* Parks the thread until the file descriptor is ready. `events` are as for poll, and a negative
 * time means no limit. This and fd_await_input may switch threads. */
Readiness fd_await(Thread *thread, int fd, short events, int64_t nanoseconds);
/* Parks the thread only if reading the file descriptor would block. */
Readiness fd_await_input(Thread *thread, FileDescriptor fd);

/* Ends the thread's wait here, or its carrier's system call, as a signal would. */
void fd_interrupt(Thread *thread);

bool fd_is_blocking(int fd);
/* True of a plain file, and false of a pipe or a terminal, whatever it holds just now. */
bool fd_never_waits(FileDescriptor fd);
/* Whether writing that many bytes is unlikely to wait. */
bool fd_has_room(FileDescriptor fd, size_t length);
/* Drops what is cached about the file descriptor. Call it before its blocking mode changes. */
void fd_forget(FileDescriptor fd);
/* Whether closing the socket would block, because of SO_LINGER. */
bool fd_lingers(int fd);

#endif
