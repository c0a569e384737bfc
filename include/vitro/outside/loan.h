/* Lends the loop to a carrier's OS thread.
 *
 * Native code must always see the same OS thread, and crossing between two OS threads costs more
 * than most native calls do. But the loop belongs to no OS thread (see takeover.h), so it can move
 * instead. The carrier, as the *borrower*, then holds the loop, and the earlier holder, the
 * *lender*, sleeps. To let native code run, the loop *visits* the borrower's own stack, which is a
 * switch of coroutines. If a visit lasts too long, the watchdog gives the loop back to the lender,
 * and the borrower goes on as an ordinary carrier. There is one loan at a time. */
#ifndef VITRO_OUTSIDE_LOAN_H
#define VITRO_OUTSIDE_LOAN_H

#include <stdbool.h>

/* For the holder. Each of these may return on another OS thread. */

/* Calls `tell_borrower`, which must make that OS thread call loan_accept. False if there is a loan
 * already, or no watchdog. */
bool loan_make(void (*tell_borrower)(void *context), void *context);
bool loan_is_open(void);
/* Returns when the borrower calls loan_resume, or when the watchdog has ended the loan. */
void loan_visit(void);
/* Ends the loan, if there is one and the caller is the holder. Native code may have changed the
 * borrower's signal mask or processors, or given it thread-local destructors. So call this before
 * starting a thread or a process, raising a signal, or exiting. */
void loan_recall(void);

/* For the borrower, on its own stack. Both run the loop. They return true for a visit, which
 * loan_resume must end, and false if the loan is over. */

bool loan_accept(void);
bool loan_resume(void);

#endif
