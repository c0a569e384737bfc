/* Counted loops, which run many rounds without their checks.
 *
 * A loop that goes round many times is built twice. The *checked* round is ordinary code. It shows
 * which ints are *inductions*, that is, change by a constant in each round, and which *bounds* on
 * them hold on every path that goes round. From those, and from the ticks that are left, the code
 * works out for how many further rounds the bounds will hold. The *counted* copy runs that many,
 * and then goes back to the checked round. With no check left in it, LLVM can unroll and vectorise
 * it.
 *
 * Nothing is assumed to be invariant. A check in the counted copy becomes "its limit is the one
 * that was counted with, or else the check holds", and LLVM drops it if it can prove the first. */
#ifndef VITRO_EXEC_COMPILER_COUNTING_H
#define VITRO_EXEC_COMPILER_COUNTING_H

#include "builder.h"

/* One copy of a loop. */
typedef struct Counting {
    /* The rest is of the counted copy. */
    bool is_counted;
    List bounds;    /* of Bound, as they were in the checked round */
    int32_t *steps; /* by slot; 0 unless one of the bounds is on that slot */
} Counting;

/* An int that is `scale` times what a slot held at the start of the round, plus `addend`. */
typedef struct Induction {
    const Counting *loop;
    int slot;
    int32_t scale;
    const Value *addend;
} Induction;

/* That `value`, which is an induction, has the relation to `limit`. */
typedef struct Bound {
    const Value *value;
    Relation relation;
    const Value *limit;
} Bound;

/* For the phi of an int at the head of the loop. */
void begin_induction(Value *phi, const Counting *loop, int slot);
/* These give the result of an operation on ints its induction, if it is one. */
void follow_sum(Value *sum, const Value *left, const Value *right);
void follow_difference(Value *difference, const Value *left, const Value *right);
void follow_product(Value *product, const Value *left, const Value *right);

/* Takes the condition that `left` has the relation to `right`, and gives one that means the same.
 */
const Value *with_bounds(Value *condition, const Value *left, Relation relation,
                         const Value *right);
/* The bound that holds when that one does not. */
const Bound *opposite_of(const Bound *bound);

/* At the end of the checked round: finds what the counted copy can count on. NULL if nothing. */
Counting *plan_counting(const Counting *checked);
/* How many rounds may run from here, if each spends that many ticks at most. It may be negative. */
const Value *count_rounds(const Counting *counted, int ticks_per_round);
/* At the end of a counted round that began with those slots. */
void advance_inductions(const Counting *counted, const Value **at_head);

#endif
