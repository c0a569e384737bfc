/* A mark says that something of note happened in a run: a test failed, say. A recording keeps its
 * marks apart from the journal, so they can be read without a replay. A replay does not need them.
 */
#ifndef VITRO_RECORDING_MARK_H
#define VITRO_RECORDING_MARK_H

#include "vitro/base/table.h"

/* Each kind, with its name in recordings. */
#define MARK_KINDS(X)                                                                              \
    X(TEST_STARTED, "started")                                                                     \
    X(TEST_PASSED, "passed")                                                                       \
    X(TEST_FAILED, "failed")                                                                       \
    X(TEST_SKIPPED, "skipped")                                                                     \
    X(UNCAUGHT, "uncaught")                                                                        \
    X(DEADLOCK, "deadlock")                                                                        \
    X(CRASH, "crash")                                                                              \
    X(EXIT, "exit")                                                                                \
    X(PROGRESS, "progress") /* the run got this far */

#define MARK_ENUMERATOR(kind, name) MARK_##kind,
typedef enum MarkKind { MARK_UNKNOWN, MARK_KINDS(MARK_ENUMERATOR) } MarkKind;

/* Texts are in either kind of UTF-8. A member that does not apply is NULL or 0. */
typedef struct Mark {
    MarkKind kind;
    uint64_t tick;
    uint64_t time;   /* in nanoseconds since the recording began */
    uint64_t thread; /* its number */
    const char *thread_name;
    /* Counts the tests from 1. A test's start and its outcome have the same number. A test that is
     * skipped, and a test class whose set-up fails, may have an outcome without a start. */
    uint64_t test_number;
    const char *test;          /* "shop.PriceTest.rounds[2]", or only the class */
    const char *exception;     /* its class */
    uint64_t exception_number; /* its allocation number, by which a replay finds the throw */
    const char *message;       /* of the exception, the deadlock or the crash */
    const char *place;         /* the exception's first frame outside the JDK and test libraries */
    const char *cause;         /* the class and message of its innermost cause */
    uint64_t status;           /* of the exit */
} Mark;

const char *mark_kind_name(MarkKind kind);
void mark_write(Buffer *marks, const Mark *mark);
/* Takes the first mark off `marks`, into which its texts then point. False if no whole one is left.
 */
bool mark_take(Bytes *marks, Mark *mark);

#endif
