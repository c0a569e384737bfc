/* Decides which recordings of `vitro --record` remain, and names each after what failed in it. */
#include "record.h"

#include "command.h"
#include "vitro/base/files.h"
#include "vitro/recording/summary.h"

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void add_jvm(RecordedCommand *command, LogEntry entry) {
    Jvm *jvm = calloc(1, sizeof *jvm);
    if (!jvm) err(EXIT_FAILURE, "cannot allocate memory");
    *jvm = (Jvm){.entry = entry, .is_settled = entry.treatment != TREATMENT_RECORDED};
    list_add(&command->jvms, jvm);
    table_put(&command->jvms_by_process, (uint64_t)entry.process, jvm);
}

void read_log(RecordedCommand *command) {
    for (LogEntry entry; log_read(command->log, &entry);)
        add_jvm(command, entry);
}

static const Mark *first_failure(const Summary *summary, MarkKind kind) {
    for (uint32_t i = 0; i < summary->failures.count; i++) {
        const Mark *mark = summary->failures.items[i];
        if (mark->kind == kind) return mark;
    }
    return NULL;
}

static const char *name_of_trouble(const Summary *summary, bool has_unfinished_test) {
    const Mark *uncaught = first_failure(summary, MARK_UNCAUGHT);
    if (summary->end == END_CRASH) return "crash";
    if (summary->deadlocks > 0) return "deadlock";
    if (has_unfinished_test) return "unfinished";
    if (uncaught && uncaught->exception) {
        const char *last_dot = strrchr(uncaught->exception, '.');
        return last_dot ? last_dot + 1 : uncaught->exception;
    }
    if (summary->end != END_EXIT) return "killed";
    return format_text("status-%" PRIu64, summary->status);
}

static const char *name_of_failure(const Summary *summary, const char *program) {
    const Mark *failed = first_failure(summary, MARK_TEST_FAILED);
    if (failed && failed->test) {
        if (summary->failed == 1) return failed->test;
        return format_text("%s-and-%zu-more", failed->test, summary->failed - 1);
    }
    const Mark *unfinished = first_failure(summary, MARK_TEST_STARTED);
    const char *test = unfinished ? unfinished->test : NULL;
    return format_text("%s-%s", test ? test : program, name_of_trouble(summary, test != NULL));
}

/* If it cannot be renamed, the file is still of use under the name that it has. */
static const char *rename_file(const char *path, const char *folder, const char *subject) {
    const char *new_path = create_recording_file(folder, subject);
    if (new_path && rename(path, new_path) == 0) return new_path;
    if (new_path) unlink(new_path);
    return path;
}

static void settle_readable(const RecordedCommand *command, Jvm *jvm, const Summary *summary) {
    const char *path = jvm->entry.detail;
    jvm->outcome = describe_outcome(summary);
    if (jvm->has_failed) {
        jvm->kept_path =
            rename_file(path, command->folder, name_of_failure(summary, jvm->entry.program));
    } else if (command->keeps_only_failures) {
        unlink(path);
    } else {
        jvm->kept_path = path;
    }
}

/* A file that cannot be read is deleted only if nothing was ever written to it. */
static void settle_unreadable(Jvm *jvm, Bytes bytes, const char *problem) {
    const char *path = jvm->entry.detail;
    jvm->entry.treatment = TREATMENT_UNRECORDED;
    jvm->entry.detail = format_text("%s cannot be used: %s", path, problem);
    if (bytes.data && bytes.length == 0) unlink(path);
}

/* `is_excused` is for a JVM whose recording has no end only because it was meant to run on. */
static void settle(const RecordedCommand *command, Jvm *jvm, bool is_excused) {
    jvm->is_settled = true;
    Bytes bytes = map_file(jvm->entry.detail);
    if (!bytes.data) {
        settle_unreadable(jvm, bytes, strerror(errno));
        return;
    }
    Summary summary;
    if (summary_read(bytes, &summary)) {
        jvm->has_failed = is_excused && summary.end == END_CUT_SHORT
                              ? summary.failed + summary.uncaught > 0
                              : summary_has_failed(&summary);
        settle_readable(command, jvm, &summary);
    } else {
        settle_unreadable(jvm, bytes, summary.file.problem);
    }
    summary_free(&summary);
    unmap_file(bytes);
}

bool settle_ended_jvms(RecordedCommand *command) {
    read_log(command);
    bool have_all_ended = true;
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        Jvm *jvm = command->jvms.items[i];
        if (jvm->is_settled) continue;
        if (process_is_running(jvm->entry.process)) {
            have_all_ended = false;
        } else {
            settle(command, jvm, false);
        }
    }
    return have_all_ended;
}

void settle_running_jvms(RecordedCommand *command, bool command_has_failed) {
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        Jvm *jvm = command->jvms.items[i];
        if (jvm->is_settled) continue;
        settle(command, jvm, !command_has_failed);
        if (jvm->outcome) {
            jvm->outcome =
                format_text("%s; process %d still runs", jvm->outcome, (int)jvm->entry.process);
        }
    }
}
