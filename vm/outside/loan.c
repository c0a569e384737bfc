#include "vitro/outside/loan.h"

#include "holder.h"

#include <fenv.h>
#include <stdatomic.h>

static struct {
    atomic_bool is_open;
    bool is_recalled;
    Job tell_borrower;
    Worker *borrower;
    Coroutine resting; /* the loop or a green thread, while no OS thread runs it */
    sem_t is_repaid;
} loan;

/* It outlives the loan, since a borrower learns only later that the watchdog has ended its visit.
 */
static __thread Worker own_borrower;

/* ---- The lender ---- */

/* When this returns, the lender is the holder again. */
static void lend_from_home(void *lender) {
    loan.tell_borrower.run(loan.tell_borrower.context);
    await_post(&loan.is_repaid);
    loan.is_open = false;
    worker_become_holder(lender);
    coroutine_switch(&((Worker *)lender)->home, &loan.resting);
}

__attribute__((constructor)) static void create_semaphore(void) {
    sem_init(&loan.is_repaid, 0, 0);
}

void loan_foreclose(void) {
    sem_post(&loan.is_repaid);
}

/* ---- The holder ---- */

bool loan_make(void (*tell_borrower)(void *context), void *context) {
    Worker *lender = worker_own();
    if (loan.is_open || !lender || !lender->home.stack_pointer || !watchdog_ensure()) return false;
    loan.is_open = true;
    loan.is_recalled = false;
    loan.tell_borrower = (Job){tell_borrower, context};
    lender->errand = (Job){lend_from_home, lender};
    coroutine_switch(&loan.resting, &lender->home);
    return true;
}

bool loan_is_open(void) {
    return loan.is_open;
}

void loan_visit(void) {
    coroutine_switch(&loan.resting, &loan.borrower->home);
}

void loan_recall(void) {
    if (!loan.is_open || !takeover_is_holder()) return;
    loan.is_recalled = true;
    loan_visit();
}

/* ---- The borrower ---- */

/* Native code may have chosen another rounding, or to flush tiny numbers to zero. Java's arithmetic
 * must not notice, and the native code must find its choice again. */
static void run_loop(void) {
    femode_t native_mode;
    fegetmode(&native_mode);
    fesetmode(FE_DFL_MODE);
    coroutine_switch(&own_borrower.home, &loan.resting);
    fesetmode(&native_mode);
}

/* During a visit the OS thread is a carrier like any other, to all code that asks. */
static bool run_until_visit(void) {
    run_loop();
    bool is_visited = !loan.is_recalled;
    if (is_visited) takeover_watch(NULL);
    worker_set_own(NULL);
    if (!is_visited) sem_post(&loan.is_repaid);
    return is_visited;
}

bool loan_accept(void) {
    loan.borrower = &own_borrower;
    worker_become_holder(&own_borrower);
    return run_until_visit();
}

bool loan_resume(void) {
    worker_set_own(&own_borrower);
    if (takeover_unwatch()) return run_until_visit();
    worker_set_own(NULL);
    return false;
}
