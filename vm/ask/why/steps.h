/* Puts the steps of `why` into words. */
#ifndef VITRO_ASK_STEPS_H
#define VITRO_ASK_STEPS_H

#include "../rows.h"
#include "moves.h"

/* A move of a traced window, with what the walk needs to know of its time. */
typedef struct Entry {
    Move move;
    uint64_t next_object; /* the number that the next allocation would get */
    int64_t own_depth;    /* of the innermost frame outside the JDK; 0 if there is none */
    bool is_in_jdk;
    bool is_shown; /* as a row, if the value takes this move */
} Entry;

typedef struct Told {
    Step step; /* the move's own, or how the value was made during the call that the move is */
    bool is_folded;
    Location location; /* where the value was after the step */
    const char *value;
    bool is_zero;
} Told;

/* The program stands at the last of the entries, which has not taken effect. */
Row *tell_step(Told told, const Entry *entries, size_t index, Thread *thread, Frame *frame);
const char *step_name(Step step);

/* start.c. Finds the location that a question is about. `text` is the expression, and
 * may be NULL. Refuses what has no location. */
typedef struct Subject {
    Location location;
    const Frame *frame;
    Buffer name;
    Buffer value;
    bool is_zero;
} Subject;

Subject find_subject(Thread *thread, const char *text);

#endif
