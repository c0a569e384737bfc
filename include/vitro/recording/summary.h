/* What a recording says of its run without being replayed. */
#ifndef VITRO_RECORDING_SUMMARY_H
#define VITRO_RECORDING_SUMMARY_H

#include "vitro/recording/container.h"
#include "vitro/recording/mark.h"
#include "vitro/recording/preamble.h"

typedef enum RunEnd {
    END_UNKNOWN, /* format 1 has no marks */
    END_EXIT,
    END_CRASH,
    END_CUT_SHORT, /* the process was killed, still runs, or went on unrecorded */
} RunEnd;

typedef struct Summary {
    RecordingFile file; /* owns the texts, and has the problem if there is one */
    Preamble preamble;
    RunEnd end;
    uint64_t status;                            /* of an exit */
    uint64_t duration;                          /* in nanoseconds */
    size_t passed, failed, skipped, unfinished; /* tests */
    size_t uncaught, deadlocks;
    /* The marks of failed tests, uncaught exceptions, deadlocks and crashes, in the order of time,
     * and then those that started the unfinished tests. */
    List failures;
} Summary;

/* False, with `file.problem` filled, if the bytes are no recording. The journal is not looked at,
 * so this is quick however long the run was. The summary must be freed in either case. */
bool summary_read(Bytes recording, Summary *summary);
void summary_free(Summary *summary);

/* Whether a test failed or did not finish, an exception was uncaught, or the run did not exit with
 * status 0. */
bool summary_has_failed(const Summary *summary);

#endif
