/* The mailbox through which a carrier and its green thread exchange calls, requests and replies. */
#ifndef VITRO_JNI_MAILBOX_H
#define VITRO_JNI_MAILBOX_H

#include "vitro/jni/carrier.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

/* `this` or the class, and the most parameters that a method can have. */
enum { MOST_FOREIGN_ARGUMENTS = 256 };

typedef enum Order { ORDER_REPLY, ORDER_CALL, ORDER_BORROW, ORDER_END } Order;

typedef struct Carrier {
    JNIEnv functions; /* a JNIEnv pointer points here */
    pthread_t os_thread;
    uint32_t thread_number;
    bool is_attached; /* the OS thread is not ours */
    bool turns_loop;  /* it runs the loop while it waits for a reply */
    bool may_borrow;  /* it was started for a Java thread, and may be lent the loop */
    bool is_visited;  /* its own note that it must hand a borrowed loop back */
    int credit;       /* see borrowing.c */
    int call_depth;
    const char *stack_limit;
    int foreign_errno; /* as foreign code left it, for the next to find */

    /* From the carrier. */
    _Atomic(Request *) posted;
    atomic_bool needs_waking; /* the green thread has stopped polling, and blocked */
    Request returned;

    /* To the carrier. These are copies, since the world may be at another time when it reads
     * them. */
    sem_t has_order;
    Order order;
    uint64_t reply;
    ForeignCall call;
    jvalue arguments[MOST_FOREIGN_ARGUMENTS];
} Carrier;

/* The thread's carrier, started if need be. NULL if it cannot be. */
Carrier *carrier_of(Thread *thread);
Carrier *carrier_of_launcher(void);
/* Fills the mailbox's `call` and `arguments`. */
void carrier_copy_call(Carrier *carrier, const ForeignCall *call);
void carrier_give_order(Carrier *carrier, Order order);
/* These two may return on another OS thread. */
void carrier_order_call(Carrier *carrier, const ForeignCall *call);
void carrier_reply(Carrier *carrier, uint64_t reply);
/* Returns the carrier's next request if that comes very soon. Otherwise returns NULL, and the
 * thread is woken when it comes. */
Request *carrier_take_request(Carrier *carrier);

/* borrowing.c. Those that can make, end or visit a loan may return on another OS thread. */

/* Lends the loop to a carrier that waits for an order, if that is likely to pay. */
void borrowing_consider(Carrier *carrier);
bool borrowing_is_by(const Carrier *carrier);
/* Lets the borrower carry out its order, up to its next request. */
void borrowing_visit(Carrier *carrier);
void borrowing_note_crossing(Carrier *carrier, bool was_quick);
/* Ends the loan, if there is one. */
void borrowing_end(void);

/* For the carrier's own OS thread: posts the request, and waits for the reply. */
uint64_t carrier_ask(Carrier *carrier, Request *request);

/* Calls the function on the present stack. */
uint64_t foreign_perform(JNIEnv *environment, const ForeignCall *call);
JNIEnv *foreign_inline_environment(void);
/* The body of a green thread that serves an attached OS thread, or if `is_launcher` is not NULL,
 * the launcher. */
void foreign_serve_attached(Thread *thread, void *is_launcher);

#endif
