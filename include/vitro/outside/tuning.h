/* A program can tell how a release is tuned: by when threads switch, stacks overflow and references
 * are cleared, and by which methods tick only once. A recording carries all of that, and whichever
 * release replays it follows the file instead of its own tuning. Nothing here collects or switches
 * threads, unless it says so. */
#ifndef VITRO_OUTSIDE_TUNING_H
#define VITRO_OUTSIDE_TUNING_H

#include "vitro/options/options.h"
#include "vitro/outside/journal.h"

/* Whether the file decides. A scratch copy goes its own way. */
static inline bool tuning_follows_file(void) {
    return journal_mode == JOURNAL_REPLAYING && options.replay_file;
}

/* The replaced methods of the file that is replayed, as intrinsics_describe gave them; or NULL. */
const char *tuning_recorded_intrinsics(void);

/* ---- Landmarks ---- */

/* A replay must know of these before it comes to them, so they are kept beside the journal. The
 * numbers are in recordings: add new ones at the end. */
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

/* The first one that the replay has not passed. Its position is UINT64_MAX if there is none, or if
 * no file is followed. */
Landmark landmark_next(Trail trail);
void landmark_pass(Trail trail);

/* ---- Stacks ---- */

/* What to allocate for a stack of that size. A replay's never overflows by itself. */
size_t tuning_stack_size(size_t size);
/* Says that a bytecode's call has found the stack full. */
void tuning_note_overflow(void);

bool tuning_settle_overflow(bool is_full);

/* For C code that has looked whether a stack is full: whether it is to overflow. How deep C frames
 * go depends on the compiler, so every replay takes this answer from the journal. */
static inline bool tuning_overflows(bool is_full) {
    return UNLIKELY(is_full || journal_mode == JOURNAL_REPLAYING) &&
           tuning_settle_overflow(is_full);
}

#endif
