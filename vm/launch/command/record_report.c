/* The last lines that `vitro --record` prints. They go to standard error, since standard output is
 * the command's. */
#include "record.h"

#include "command.h"

#include <string.h>

static void print_unrecorded(const RecordedCommand *command) {
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        const LogEntry *entry = &((const Jvm *)command->jvms.items[i])->entry;
        if (entry->treatment != TREATMENT_UNRECORDED) continue;
        fprintf(stderr, "vitro: %s (process %d) was not recorded: %s\n", printable(entry->program),
                (int)entry->process, printable(entry->detail));
    }
}

static bool has_text(const List *texts, const char *text) {
    for (uint32_t i = 0; i < texts->count; i++) {
        if (strcmp(texts->items[i], text) == 0) return true;
    }
    return false;
}

static void print_build_tools(const RecordedCommand *command) {
    List named = {.outside = true};
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        const LogEntry *entry = &((const Jvm *)command->jvms.items[i])->entry;
        if (entry->treatment != TREATMENT_BUILD_TOOL || has_text(&named, entry->program)) continue;
        fprintf(stderr, "%s%s", named.count ? ", " : "vitro: left on HotSpot, as tools: ",
                printable(entry->program));
        list_add(&named, (void *)entry->program);
    }
    if (named.count > 0) fputc('\n', stderr);
    list_clear(&named);
}

static void print_count(const RecordedCommand *command) {
    int recorded = 0;
    int kept = 0;
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        const Jvm *jvm = command->jvms.items[i];
        recorded += jvm->entry.treatment == TREATMENT_RECORDED;
        kept += jvm->kept_path != NULL;
    }
    if (recorded == 0) {
        fputs("vitro: no JVM was recorded\n", stderr);
    } else {
        fprintf(stderr, "vitro: recorded %d JVM%s, and kept %d file%s\n", recorded,
                recorded == 1 ? "" : "s", kept, kept == 1 ? "" : "s");
    }
}

static void print_files(const RecordedCommand *command, bool have_failed) {
    for (uint32_t i = 0; i < command->jvms.count; i++) {
        const Jvm *jvm = command->jvms.items[i];
        if (!jvm->kept_path || jvm->has_failed != have_failed) continue;
        const char *folder = command->shown_folder;
        const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
        const char *path =
            quote_for_shell(format_text("%s%s%s", folder, separator, basename(jvm->kept_path)));
        fprintf(stderr, "vitro: %s: %s\n", path, jvm->outcome);
        fprintf(stderr, "    vitro --ask %s summary\n", path);
        fprintf(stderr, "    vitro --debug %s\n", path);
    }
}

/* The failures come last, where the reader of a CI log looks first. */
void print_report(const RecordedCommand *command) {
    print_build_tools(command);
    print_unrecorded(command);
    print_count(command);
    print_files(command, false);
    print_files(command, true);
}
