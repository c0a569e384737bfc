/* Lets a later release replay a recording even if it is tuned differently.
 *
 * A program can observe tuning: when threads switch, where stacks overflow, which references are
 * cleared, and which methods tick only once. So a recording stores all of that, and a replay
 * follows the file instead of its own tuning. Nothing here collects or switches threads, unless it
 * says so. */
#ifndef VITRO_OUTSIDE_TUNING_H
#define VITRO_OUTSIDE_TUNING_H

#include "vitro/options/options.h"
#include "vitro/outside/journal.h"

/* Whether a file is being replayed, and so overrides the tuning. False in a scratch copy. */
static inline bool tuning_follows_file(void) {
    return journal_mode == JOURNAL_REPLAYING && options.replay_file;
}

/* The list of intrinsics in the file being replayed, as intrinsics_describe wrote it; or NULL. */
const char *tuning_recorded_intrinsics(void);

/* ---- Landmarks ---- */

/* A landmark is an event that a replay must force at the recorded place, such as a collection. The
 * replay has to know of it before it gets there, so landmarks are stored apart from the journal.
 * The values are stored in recordings: add new ones at the end. */
typedef enum LandmarkKind {
    LANDMARK_OVERFLOW, /* a call by a bytecode overflowed the stack */
    LANDMARK_YOUNG_COLLECTION,
    LANDMARK_FULL_COLLECTION,
    LANDMARK_SOFT_COLLECTION, /* a full one that clears soft references */
    LANDMARK_BORN_OLD,
    LANDMARK_OUT_OF_MEMORY,
    LANDMARK_KINDS,
} LandmarkKind;

typedef struct Landmark {
    /* An overflow's tick. For the others, the number of the object that is to be allocated. */
    uint64_t position;
    LandmarkKind kind;
    uint8_t tenuring_age; /* of a young collection */
} Landmark;

/* Does nothing unless a file is being recorded. */
void landmark_record(Landmark landmark);

typedef enum Trail { TRAIL_STACK, TRAIL_HEAP, TRAIL_COUNT } Trail;

/* Returns the next landmark of the stack or of the heap that the replay has not yet passed. Its
 * position is UINT64_MAX if there is none, or if no file is being replayed. */
Landmark landmark_next(Trail trail);
void landmark_pass(Trail trail);

/* ---- Stacks ---- */

/* How much to allocate for a stack of that size. A file's replay gets more, so that it overflows
 * only where the recording says. */
size_t tuning_stack_size(size_t size);
/* Records that a call by a bytecode has overflowed the stack. */
void tuning_note_overflow(void);
/* For a thread that has come to the trap of a recorded overflow. The caller then throws it. */
void tuning_pass_overflow(Thread *thread);

bool tuning_settle_overflow(bool is_full);

/* Call this with the result of a stack check in C, and overflow if it returns true. The size of C
 * frames depends on the compiler, so a replay takes the decision from the journal. */
static inline bool tuning_overflows(bool is_full) {
    return UNLIKELY(is_full || journal_mode == JOURNAL_REPLAYING) &&
           tuning_settle_overflow(is_full);
}

#endif
