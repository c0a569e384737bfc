/* Finds a diagnostic command, reads its parameters, and runs it. */
#include "commands.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "../support.h"
#include "vitro/outside/outside.h"

static bool help(const CommandCall *call);

static const DiagnosticCommand help_command = {
    "help",
    "Lists the commands, or describes one of them.",
    "Low",
    help,
    .parameters = {{"command name", "STRING", "The command to describe", false},
                   {"-all", "BOOLEAN", "Describe every command in a line", false}},
};

static List commands = {.outside = true};

static int compare_names(const void *first, const void *second) {
    return strcmp((*(const DiagnosticCommand *const *)first)->name,
                  (*(const DiagnosticCommand *const *)second)->name);
}

void diagnostic_commands_add(const DiagnosticCommand *command) {
    list_add(&commands, (void *)command);
    qsort((void *)commands.items, commands.count, sizeof(void *), compare_names);
}

const List *diagnostic_commands(void) {
    static bool has_own;
    if (has_own) return &commands;
    has_own = true;
    diagnostic_commands_add(&help_command);
    const DiagnosticCommand *tables[] = {heap_commands, vm_commands};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const DiagnosticCommand *command = tables[i]; command->name; command++)
            diagnostic_commands_add(command);
    }
    return &commands;
}

static const DiagnosticCommand *find_command(const char *name) {
    for (uint32_t i = 0; i < diagnostic_commands()->count; i++) {
        const DiagnosticCommand *command = commands.items[i];
        if (strcmp(command->name, name) == 0) return command;
    }
    return NULL;
}

int command_parameter_count(const DiagnosticCommand *command) {
    int count = 0;
    while (count < MOST_PARAMETERS && command->parameters[count].name)
        count++;
    return count;
}

bool command_fail(Buffer *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(output, format, arguments);
    va_end(arguments);
    buffer_format(output, "\n");
    return false;
}

/* ---- help ---- */

static void describe(const DiagnosticCommand *command, Buffer *text) {
    buffer_format(text, "%s\n%s\n\nImpact: %s\n\nSyntax : %s", command->name, command->description,
                  command->impact, command->name);
    const CommandParameter *end = command->parameters + command_parameter_count(command);
    for (const CommandParameter *parameter = command->parameters; parameter < end; parameter++) {
        const char *name = parameter->name;
        if (name[0] == '-') {
            buffer_format(text, " [%s%s]", name, parameter->type[0] == 'B' ? "" : "=<value>");
        } else {
            buffer_format(text, parameter->is_mandatory ? " <%s>" : " [<%s>]", name);
        }
    }
    buffer_format(text, "\n");
    for (const CommandParameter *parameter = command->parameters; parameter < end; parameter++) {
        buffer_format(text, "\t%s : %s (%s)\n", parameter->name, parameter->description,
                      parameter->type);
    }
}

static bool help(const CommandCall *call) {
    enum { NAME, ALL };
    if (call->values[NAME]) {
        const DiagnosticCommand *command = find_command(call->values[NAME]);
        if (command) describe(command, call->output);
        return command || command_fail(call->output, "Help unavailable : '%s' : No such command",
                                       call->values[NAME]);
    }
    buffer_format(call->output, "The following commands are available:\n");
    for (uint32_t i = 0; i < commands.count; i++) {
        const DiagnosticCommand *command = commands.items[i];
        buffer_format(call->output, "%s\n", command->name);
        if (call->values[ALL]) buffer_format(call->output, "\t%s\n\n", command->description);
    }
    buffer_format(call->output,
                  "\nFor more information about a specific command use 'help <command>'.\n");
    return true;
}

/* ---- Command lines ---- */

/* Appends each word with a NUL after it. Quotes keep a word's spaces. */
static bool split_words(const char *line, Buffer *words) {
    while (*(line += strspn(line, " \t\r\n"))) {
        for (char quote = '\0'; quote || !strchr(" \t\r\n", *line); line++) {
            if (!*line) return false;
            if (*line == quote) {
                quote = '\0';
            } else if (!quote && (*line == '"' || *line == '\'')) {
                quote = *line;
            } else {
                buffer_append(words, line, 1);
            }
        }
        buffer_append(words, "", 1);
    }
    return true;
}

/* The option that the word names, or else the first positional parameter that has no value. */
static int parameter_for(const CommandCall *call, const char *word) {
    size_t length = strcspn(word, "=");
    for (int i = 0; i < command_parameter_count(call->command); i++) {
        const char *name = call->command->parameters[i].name;
        bool is_named = strlen(name) == length && strncmp(name, word, length) == 0;
        if (word[0] == '-' ? is_named : name[0] != '-' && !call->values[i]) return i;
    }
    return -1;
}

static bool take_word(CommandCall *call, const char *word) {
    int position = parameter_for(call, word);
    if (position < 0) {
        return command_fail(call->output, "Unknown argument '%s' in diagnostic command.", word);
    }
    const CommandParameter *parameter = &call->command->parameters[position];
    size_t length = strlen(parameter->name);
    bool has_value = strncmp(word, parameter->name, length) == 0 && word[length] == '=';
    const char *value = has_value ? word + length + 1 : word;
    if (strcmp(parameter->type, "BOOLEAN") == 0 && has_value) {
        if (strcasecmp(value, "false") == 0) return true;
        if (strcasecmp(value, "true") != 0) {
            return command_fail(call->output, "%s takes true or false, not '%s'", parameter->name,
                                value);
        }
    }
    call->values[position] = value;
    return true;
}

static bool take_words(CommandCall *call) {
    const char *word = call->words.data;
    const char *end = word + call->words.length;
    while ((word += strlen(word) + 1) < end) {
        if (!take_word(call, word)) return false;
    }
    for (int i = 0; i < MOST_PARAMETERS; i++) {
        const CommandParameter *parameter = &call->command->parameters[i];
        if (!parameter->is_mandatory || call->values[i]) continue;
        return command_fail(call->output, "The argument '%s' is mandatory.", parameter->name);
    }
    return true;
}

CommandCall command_call(const char *name, Buffer *output) {
    /* On a thread, the words may have to last across a checkpoint. */
    return (CommandCall){find_command(name), .thread = thread_current(), .output = output,
                         .words.outside = !thread_current()};
}

CommandCall command_call_parse(const char *line, Buffer *output) {
    CommandCall call = command_call("", output);
    if (!split_words(line, &call.words)) {
        command_fail(output, "A quote in the diagnostic command is not closed");
        return call;
    }
    if (call.words.length == 0) buffer_append(&call.words, "help", sizeof "help");
    call.command = find_command(call.words.data);
    if (!call.command) command_fail(output, "Unknown diagnostic command %s", call.words.data);
    if (call.command && !take_words(&call)) call.command = NULL;
    return call;
}

bool command_call_needs_thread(const CommandCall *call) {
    return call->command && call->command->needs_thread && call->command->needs_thread();
}

void command_call_end(CommandCall *call) {
    buffer_clear(&call->words);
}

/* The answer is the output, and then one byte that says whether the command succeeded. */
static bool ask_command(void *context, Buffer *answer) {
    CommandCall *call = context;
    call->output = answer;
    buffer_append(answer, &(bool){call->command->run(call)}, 1);
    return true;
}

bool diagnostic_execute(Thread *thread, const char *line, Buffer *output) {
    CommandCall call = command_call_parse(line, output);
    call.thread = thread;
    bool has_succeeded = false;
    if (command_call_needs_thread(&call)) {
        has_succeeded = call.command->run(&call);
    } else if (call.command && outside_bytes(ask_command, &call, output) && output->length > 0) {
        has_succeeded = output->data[--output->length];
        output->data[output->length] = '\0';
    }
    command_call_end(&call);
    return has_succeeded;
}

bool diagnostics_are_ready(void) {
    enum { SYSTEM_BOOTED = 4 };
    const Class *vm = class_find_loaded(loader_boot(), SYMBOL("jdk/internal/misc/VM"));
    return vm && vm->mirror &&
           NAMED_FIELD(int32_t, vm->mirror, "jdk/internal/misc/VM", "initLevel") >= SYSTEM_BOOTED;
}
