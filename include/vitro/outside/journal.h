/* The journal: everything that came in from outside, in order. Recording appends to it; a replay
 * reads it instead of asking the outside. It is not part of the world, and nothing here collects or
 * switches threads. docs/recording-format.md gives the layout of each entry. */
#ifndef VITRO_OUTSIDE_JOURNAL_H
#define VITRO_OUTSIDE_JOURNAL_H

#include "vitro/base/types.h"

typedef enum JournalMode {
    JOURNAL_OFF,
    JOURNAL_RECORDING,
    JOURNAL_REPLAYING,
    /* A debugger is evaluating something in a scratch copy: a past state that will be discarded.
     * The journal is neither read nor written, nothing outside is changed, and all but a few JNI
     * methods throw. */
    JOURNAL_SCRATCH,
} JournalMode;

extern JournalMode journal_mode;

/* Whether the run has a journal at all. The answer is the same in a run and in its replay. */
static inline bool journal_is_kept(void) {
    return journal_mode != JOURNAL_OFF;
}

/* Whether a debugger is evaluating in a scratch copy, where nothing outside may be changed. */
static inline bool journal_is_scratch(void) {
    return journal_mode == JOURNAL_SCRATCH;
}

/* Whether the program runs in the present, and so may touch the outside. */
static inline bool journal_is_live(void) {
    return journal_mode <= JOURNAL_RECORDING;
}

/* The values are stored in recordings: add new ones at the end. */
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
    ENTRY_CHANGED_MEMORY,
    ENTRY_KINDS,
} EntryKind;

/* Writing: an entry is its kind, then any numbers and bytes. */
void journal_begin(EntryKind kind);
void journal_put_number(uint64_t number);
void journal_put_bytes(Bytes bytes);

/* Reading. If the next entry is not the one that the program needs, the replay has diverged: the
 * function reports that, and the process exits. */
EntryKind journal_peek(void);
/* Reads the first numbers of the next entry, without consuming it. */
void journal_peek_numbers(uint64_t *numbers, size_t count);
void journal_take(EntryKind kind);
uint64_t journal_get_number(void);
/* The bytes are valid until the next entry is peeked at or taken. */
Bytes journal_get_bytes(void);
/* Copies bytes, which must be of that size. */
void journal_get_memory(void *place, size_t size);
_Noreturn void journal_diverged(const char *format, ...) PRINTF_LIKE(1);
bool journal_has_diverged(void);

/* Some operations, such as stack checks, are too frequent for each success to be journaled, so only
 * their failures are. The tick and `place` identify the attempt. journal_put_rare_failure does
 * nothing unless the run is being recorded. journal_take_rare_failure tells a replay whether this
 * is the attempt that failed. */
void journal_put_rare_failure(EntryKind kind, uint64_t place);
bool journal_take_rare_failure(EntryKind kind, uint64_t place);

/* Records a result that a replay computes again but could get wrong, such as the references that a
 * collection cleared. If a replay's differs, it has diverged, and the message names `what`. */
void journal_check_fact(const char *what, Bytes fact);

/* For moving in time. */

/* How many bytes precede the next entry: the one to be written, or in a replay to be read. */
uint64_t journal_position(void);
/* Call this after restoring a checkpoint, with the position at which that was taken. Inputs that
 * arrive during the replay are queued for the present. */
void journal_replay_from(uint64_t position);
/* Call this after restoring the present. The run, or the replay of a file, goes on from there. */
void journal_resume_live(void);
void journal_set_scratch(bool is_scratch);
/* Whether the program is in the present, where what it prints has not been printed yet. */
bool journal_is_first_pass(void);
/* Frees the journal before this position, once no checkpoint can need it. */
void journal_forget_before(uint64_t position);
size_t journal_memory(void);
/* Called when a debugger changes the program. A file that is being recorded ends here. */
void journal_note_interference(void);

/* Starts recording or replaying, as the options say. A replay replaces the options, so call this
 * before world_create. Returns false, with the cause printed, if the file cannot be used. */
bool journal_start(void);

#endif
