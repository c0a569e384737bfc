#include "vitro/recording/summary.h"

#include "vitro/base/world.h"

#include <stdio.h>
#include <stdlib.h>

static Mark *copy_of(Mark mark) {
    Mark *copy = malloc(sizeof *copy);
    if (!copy) fatal("no memory is left for the recording's marks");
    *copy = mark;
    return copy;
}

static void count(Summary *summary, Mark mark) {
    switch (mark.kind) {
    case MARK_TEST_PASSED: summary->passed++; return;
    case MARK_TEST_SKIPPED: summary->skipped++; return;
    case MARK_TEST_FAILED: summary->failed++; break;
    case MARK_UNCAUGHT: summary->uncaught++; break;
    case MARK_DEADLOCK: summary->deadlocks++; break;
    case MARK_CRASH: summary->end = END_CRASH; break;
    case MARK_EXIT:
        if (summary->end != END_CRASH) summary->end = END_EXIT;
        summary->status = mark.status;
        return;
    default: return;
    }
    list_add(&summary->failures, copy_of(mark));
}

static bool is_outcome(MarkKind kind) {
    return kind == MARK_TEST_PASSED || kind == MARK_TEST_FAILED || kind == MARK_TEST_SKIPPED;
}

static void add_unfinished_tests(Summary *summary, const Table *finished) {
    Mark mark;
    for (Bytes rest = buffer_bytes(&summary->file.marks); mark_take(&rest, &mark);) {
        if (mark.kind != MARK_TEST_STARTED || table_get(finished, mark.test_number)) continue;
        summary->unfinished++;
        list_add(&summary->failures, copy_of(mark));
    }
}

/* False if the last mark is not whole. */
static bool read_marks(Summary *summary) {
    Table finished = {.outside = true}; /* the set of the numbers of tests that have an outcome */
    Bytes rest = buffer_bytes(&summary->file.marks);
    for (Mark mark; mark_take(&rest, &mark);) {
        count(summary, mark);
        if (is_outcome(mark.kind)) table_put(&finished, mark.test_number, summary);
        summary->duration = mark.time;
    }
    add_unfinished_tests(summary, &finished);
    table_clear(&finished);
    return rest.length == 0;
}

static bool refuse(Summary *summary, const char *part) {
    (void)snprintf(summary->file.problem, sizeof summary->file.problem,
                   "it is damaged: its %s cannot be read", part);
    return false;
}

bool summary_read(Bytes recording, Summary *summary) {
    *summary = (Summary){.failures.outside = true};
    RecordingFile *file = &summary->file;
    if (!recording_parse(recording, READ_MARKS, file)) return false;
    if (!preamble_parse(file, &summary->preamble)) return refuse(summary, "preamble");
    summary->end = file->version == 1 ? END_UNKNOWN : END_CUT_SHORT;
    return read_marks(summary) || refuse(summary, "marks");
}

void summary_free(Summary *summary) {
    for (uint32_t i = 0; i < summary->failures.count; i++)
        free(summary->failures.items[i]);
    list_clear(&summary->failures);
    preamble_free(&summary->preamble);
    recording_free(&summary->file);
}

bool summary_has_failed(const Summary *summary) {
    return summary->failed > 0 || summary->unfinished > 0 || summary->uncaught > 0 ||
           summary->end != END_EXIT || summary->status != 0;
}
