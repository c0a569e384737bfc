/* What `vitro --record` shares with the chooser, the library that each Java launcher under its
 * command loads in place of a VM. The chooser adds an entry for its process to a log, which is how
 * the command learns of JVMs that are no children of its own, such as a Gradle daemon's workers. */
#ifndef VITRO_LAUNCH_RUN_LOG_H
#define VITRO_LAUNCH_RUN_LOG_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* The environment variables that name the log, and the folder for the recordings. */
#define LOG_VARIABLE "VITRO_RECORD_LOG"
#define FOLDER_VARIABLE "VITRO_RECORD_FOLDER"
/* The chooser is libjvm.so in this folder of Vitro's library directory. */
#define CHOOSER_FOLDER "record"

typedef enum Treatment {
    TREATMENT_RECORDED = 'r',   /* the detail is the recording's path */
    TREATMENT_BUILD_TOOL = 't', /* it runs on HotSpot by design */
    TREATMENT_UNRECORDED = 'u', /* the detail is the reason */
} Treatment;

typedef struct LogEntry {
    Treatment treatment;
    pid_t process;
    const char *program; /* a short name: its main class, its jar or its tool */
    const char *detail;
} LogEntry;

/* run_log.c */
bool log_append(int log, LogEntry entry);
/* False if no further entry is whole yet. The texts come from malloc. */
bool log_read(FILE *log, LogEntry *entry);

/* file_names.c */
/* Makes the folder and its parents. False, with errno set, if it cannot. */
bool make_folders(const char *path);
/* Creates an empty file in `folder` that is named after `subject`, never in the place of another.
 * Gives its path, from malloc, or NULL with errno set. */
char *create_recording_file(const char *folder, const char *subject);

/* programs.c. A `command` is a main class, a module or a jar, and then its arguments. */
/* From malloc. `class_path` may be NULL; it tells where the path of a jar with spaces ends. */
char *name_of_program(const char *command, const char *class_path);
/* The name of the build tool, or NULL if the command is the user's program. */
const char *build_tool_of(const char *program, const char *command);

#endif
