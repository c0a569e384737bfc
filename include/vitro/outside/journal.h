/* The journal: everything that came in from outside, in order. Recording appends to it; a replay
 * reads it instead of asking the outside. It is not part of the world, and nothing here collects or
 * switches threads. docs/recordings.md gives the layout of each entry. */
#ifndef VITRO_OUTSIDE_JOURNAL_H
#define VITRO_OUTSIDE_JOURNAL_H

#include "vitro/base/types.h"

typedef enum JournalMode {
    JOURNAL_OFF,
    JOURNAL_RECORDING,
    JOURNAL_REPLAYING,
    /* A copy of the past runs on, and will be dropped. Nothing is read or written, the outside is
     * left alone, and all but a few foreign calls throw. */
    JOURNAL_SCRATCH,
} JournalMode;

extern JournalMode journal_mode;

/* Whether the program runs in the present, and so may touch the outside. */
static inline bool journal_is_live(void) {
    return journal_mode <= JOURNAL_RECORDING;
}

/* These numbers are in recordings: add new ones at the end. */
typedef enum EntryKind {
    ENTRY_NONE, /* what follows the last entry */
    ENTRY_NUMBER,
    ENTRY_BYTES,
    ENTRY_MEMORY,
    ENTRY_REQUEST,
    ENTRY_WAIT,
    ENTRY_INPUT,
    ENTRY_FACT,
    ENTRY_OVERFLOW, /* this and the next two are rare failures */
    ENTRY_BUS_ERROR,
    ENTRY_SLICE_TIMEOUT,
    ENTRY_CRASH, /* the last entry; a replay that has come to its tick sees ENTRY_NONE */
    ENTRY_KINDS,
} EntryKind;

/* Writing: an entry is its kind, then any numbers and bytes. */
void journal_begin(EntryKind kind);
void journal_put_number(uint64_t number);
void journal_put_bytes(Bytes bytes);

/* Reading. If the next entry is not the one that the program needs, the replay has diverged, and
 * these do not return. */
EntryKind journal_peek(void);
/* The numbers that the next entry starts with. */
void journal_peek_numbers(uint64_t *numbers, size_t count);
void journal_take(EntryKind kind);
uint64_t journal_get_number(void);
/* They last until the next entry is looked at. */
Bytes journal_get_bytes(void);
_Noreturn void journal_diverged(const char *format, ...) PRINTF_LIKE(1);

/* A rare failure is that of something that is tried too often for its successes to be journaled.
 * The tick and `place` tell the attempts apart. Putting does nothing unless the run is recorded.
 * Taking, in a replay, says whether this is the attempt that failed. */
void journal_put_rare_failure(EntryKind kind, uint64_t place);
bool journal_take_rare_failure(EntryKind kind, uint64_t place);

/* Something that the world did by itself, but that depends on how this release is tuned. It is
 * recorded, and a replay in which it differs has diverged. `what` is for that message. */
void journal_check_fact(const char *what, Bytes fact);

/* For moving in time. */

/* How many bytes precede the next entry: the one to be written, or in a replay to be read. */
uint64_t journal_position(void);
/* Follows restoring a checkpoint that was taken at that position. Live inputs queue meanwhile. */
void journal_replay_from(uint64_t position);
/* Follows restoring the present, from which the run, or the replay of a file, goes on. */
void journal_resume_live(void);
void journal_set_scratch(bool is_scratch);
/* Whether the program is in the present, where what it prints has not been printed yet. */
bool journal_is_first_pass(void);
/* No replay will start before this position again. */
void journal_forget_before(uint64_t position);
size_t journal_memory(void);
/* Says that a debugger has changed the program. A file that is being recorded ends here. */
void journal_note_interference(void);

/* Starts recording or replaying, as the options say. For a replay it replaces the options, so it
 * precedes world_create. False, with the cause printed, if the file cannot be used. */
bool journal_start(void);

#endif
