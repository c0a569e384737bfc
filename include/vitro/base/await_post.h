/* Waits for another OS thread. Green threads wait through thread.h instead. */
#ifndef VITRO_BASE_AWAIT_POST_H
#define VITRO_BASE_AWAIT_POST_H

#include <semaphore.h>

/* A signal handler can end sem_wait before the post. */
static inline void await_post(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) {
    }
}

#endif
