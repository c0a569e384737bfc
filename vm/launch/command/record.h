/* `vitro --record=DIR -- COMMAND`: runs a command so that the JVMs under it are recorded. */
#ifndef VITRO_LAUNCH_RECORD_H
#define VITRO_LAUNCH_RECORD_H

#include "../chooser/run_log.h"
#include "vitro/base/table.h"

typedef struct Jvm {
    LogEntry entry;
    /* The rest is for one that was recorded. */
    bool is_settled;
    bool has_failed;
    const char *kept_path; /* NULL if its file was deleted */
    const char *outcome;
} Jvm;

typedef struct RecordedCommand {
    const char *folder;       /* absolute */
    const char *shown_folder; /* as the user wrote it */
    bool keeps_only_failures;
    const char *log_path;
    FILE *log;
    List jvms;
    Table jvms_by_process;
} RecordedCommand;

/* record_files.c */

/* Takes in the log's new entries. */
void read_log(RecordedCommand *command);
void add_jvm(RecordedCommand *command, LogEntry entry);
/* Keeps, renames or deletes the file of each JVM that has ended. False if some JVM still runs. */
bool settle_ended_jvms(RecordedCommand *command);
/* Does the same for those that outlive the command. They count as failed if the command has. */
void settle_running_jvms(RecordedCommand *command, bool command_has_failed);

/* record_report.c: says what was not recorded, and how to open each file that was kept. */
void print_report(const RecordedCommand *command);

/* record_strays.c finds the JVMs under the command that did not load the chooser. */

/* A descriptor that becomes readable when a HotSpot starts, or -1. */
int watch_for_hotspot(void);
void find_strays(RecordedCommand *command);
bool process_is_running(pid_t process);

#endif
