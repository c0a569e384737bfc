/* Decides when a carrier borrows the loop (see loan.h).
 *
 * A loan saves about a microsecond at each crossing into native code. But no other Java thread runs
 * during a visit, and ending a loan costs a wake-up, or milliseconds if the watchdog must. So each
 * carrier has an account, in microseconds, and borrows only while that is in credit. */
#include "mailbox.h"

#include "vitro/outside/loan.h"

#include <uv.h>

enum {
    CREDIT_FOR_LOAN = 100,
    MOST_CREDIT = 10 * 1000,
    MOST_DEBT = 20 * 1000,
    COST_OF_WAIT = 4,
    COST_OF_RECALL = 200,
    COST_OF_FORECLOSURE = 2 * MOST_CREDIT,
    /* A longer visit could as well have run beside the other threads. */
    LONGEST_FREE_VISIT = 30,
};

static Carrier *borrower;

static void book(Carrier *carrier, int64_t microseconds) {
    int64_t credit = carrier->credit + microseconds;
    if (credit > MOST_CREDIT) credit = MOST_CREDIT;
    carrier->credit = (int)(credit < -MOST_DEBT ? -MOST_DEBT : credit);
}

void borrowing_note_crossing(Carrier *carrier, bool was_quick) {
    book(carrier, was_quick ? 1 : -COST_OF_WAIT);
}

void borrowing_end(void) {
    if (!loan_is_open()) return;
    book(borrower, -COST_OF_RECALL);
    loan_recall();
}

bool borrowing_is_by(const Carrier *carrier) {
    return carrier == borrower && loan_is_open();
}

static void tell_to_borrow(void *carrier) {
    carrier_give_order(carrier, ORDER_BORROW);
}

/* A carrier that finds the loop with another pays for ending that loan, so the loop does not go to
 * and fro between two that are both busy. */
void borrowing_consider(Carrier *carrier) {
    if (!carrier->may_borrow || carrier->credit < CREDIT_FOR_LOAN || borrowing_is_by(carrier))
        return;
    if (loan_is_open()) {
        if (carrier->credit < 2 * COST_OF_RECALL) return;
        book(carrier, -COST_OF_RECALL);
        borrowing_end();
    }
    if (loan_make(tell_to_borrow, carrier)) borrower = carrier;
}

/* Reading the clock takes as long as the rest of a visit, so only a sample of them is timed. */
void borrowing_visit(Carrier *carrier) {
    enum { ONE_IN = 7, NANOSECONDS_PER_MICROSECOND = 1000 };
    static unsigned visits;
    uint64_t start = ++visits % ONE_IN == 0 ? uv_hrtime() : 0;
    loan_visit();
    int64_t microseconds = start ? (int64_t)(uv_hrtime() - start) / NANOSECONDS_PER_MICROSECOND : 0;
    if (microseconds > LONGEST_FREE_VISIT) book(carrier, -microseconds * ONE_IN);
    if (!loan_is_open()) book(carrier, -COST_OF_FORECLOSURE);
    if (carrier->credit < 0) borrowing_end();
}
