/* The journal: everything that came in from outside, in order. Recording appends to it; a replay
 * reads it instead of asking the outside. It is not part of the world, and nothing here collects or
 * switches threads. docs/recordings.md gives the layout of each entry. */
#ifndef VITRO_JOURNAL_H
#define VITRO_JOURNAL_H

#include "vitro/types.h"

typedef enum JournalMode {
    JOURNAL_OFF,
    JOURNAL_RECORDING,
    JOURNAL_REPLAYING,
    /* A copy of the past runs on, and will be dropped. Nothing is read or written, the outside is
     * left alone, and foreign calls throw. */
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
    ENTRY_OUTPUT,
    ENTRY_EXIT,
    ENTRY_KIND_COUNT,
} EntryKind;

/* Writing: an entry is its kind, then any numbers and bytes. */
void journal_begin(EntryKind kind);
void journal_put_number(uint64_t number);
void journal_put_bytes(Bytes bytes);

/* Reading. If the next entry is not the one that the program needs, the replay has diverged, and
 * these do not return. */
EntryKind journal_peek(void);
void journal_take(EntryKind kind);
uint64_t journal_get_number(void);
/* They last until the next entry is looked at. */
Bytes journal_get_bytes(void);
_Noreturn void journal_diverged(const char *format, ...) PRINTF_LIKE(1);

/* How many bytes precede the next entry: the one to be written, or in a replay to be read. */
uint64_t journal_position(void);
/* Starts replaying from an earlier position. */
void journal_replay_from(uint64_t position);
/* Whether the entry just read or written has never been passed before. */
bool journal_is_first_pass(void);

#endif
