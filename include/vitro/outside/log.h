/* The logs that -Xlog asks for. Those on standard output are part of the run, and a replay prints
 * them again. The others are written only by the run itself, and leave no trace in its journal. */
#ifndef VITRO_OUTSIDE_LOG_H
#define VITRO_OUTSIDE_LOG_H

#include "vitro/options/options.h"

/* Opens the files. False, with the cause printed, if one cannot be written. */
bool log_create(void);
/* Whether log_write would write anything. */
bool log_has_output(LogTopic topic);
/* Writes a line to each output other than standard output. */
void log_write(LogTopic topic, const char *message);
/* Appends what precedes a message on standard output, such as "[0.012s][info][gc] ". */
void log_append_decorations(Buffer *line, LogTopic topic, int64_t uptime);

/* Appends the name with the process id for each %p, and the time of day for each %t. */
void append_expanded_name(Buffer *text, const char *name);
/* Runs the commands of -XX:OnError or its like, each with the process id in place of %p. */
void run_commands_of_option(const char *option, const char *commands);

#endif
