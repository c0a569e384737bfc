/* The diagnostic commands, which jcmd and the DiagnosticCommand bean run by name. Most only look at
 * the program. Those can run on the loop, and at any moment of a replay. */
#ifndef VITRO_JDK_DIAGNOSTIC_H
#define VITRO_JDK_DIAGNOSTIC_H

#include "vitro/base/table.h"

enum { MOST_PARAMETERS = 4 };

typedef struct CommandParameter {
    const char *name; /* an option's starts with a dash; any other is given by its position */
    const char *type; /* "BOOLEAN", "INT" or "STRING" */
    const char *description;
    bool is_mandatory;
} CommandParameter;

typedef struct CommandCall {
    const struct DiagnosticCommand *command;
    /* In the order of the parameters. NULL for one that is not given, or is given as false. */
    const char *values[MOST_PARAMETERS];
    Thread *thread; /* NULL on the loop */
    Buffer *output;
    Buffer words; /* where the values lie */
} CommandCall;

typedef struct DiagnosticCommand {
    const char *name;
    const char *description;
    const char *impact;
    /* Returns false if it has failed, with the cause as its output. */
    bool (*run)(const CommandCall *call);
    /* Whether it must now run on one of the program's threads. NULL for never. */
    bool (*needs_thread)(void);
    CommandParameter parameters[MOST_PARAMETERS];
} DiagnosticCommand;

/* For a higher part's command. */
void diagnostic_commands_add(const DiagnosticCommand *command);

/* Starts a call of the command of that name, with no values. */
CommandCall command_call(const char *name, Buffer *output);
/* Starts a call from a command line. If that is wrong, the cause is appended to `output`, and the
 * call has no command. Either way, command_call_end must follow. */
CommandCall command_call_parse(const char *line, Buffer *output);
bool command_call_needs_thread(const CommandCall *call);
void command_call_end(CommandCall *call);

/* Runs a command line for one of the program's threads, and journals what the command learns from
 * outside. It may collect and switch threads, and throws nothing. */
bool diagnostic_execute(Thread *thread, const char *line, Buffer *output);

/* Whether the class library is far enough up for the commands. */
bool diagnostics_are_ready(void);

/* These append lines as java.util.Properties.store does. */
void diagnostic_append_property(Buffer *text, const char *name, const char *value);
void diagnostic_append_system_properties(Buffer *text);
/* Those that Java agents have left for tools, such as the address of the local JMX connector. */
void diagnostic_append_agent_properties(Buffer *text);

/* Does what -XX:+HeapDumpOnOutOfMemoryError asks for, the first time that it is called. */
void diagnostic_dump_for_out_of_memory(const char *message);

#endif
