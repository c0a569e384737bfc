#include "tools.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "vitro/history/history.h"
#include "vitro/history/late_start.h"
#include "vitro/jdk/diagnostic.h"
#include "vitro/jdk/past.h"
#include "vitro/jdwp/agent.h"
#include "vitro/options/flag_values.h"
#include "vitro/outside/attach_server.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/out_of_memory.h"
#include "vitro/thread/thread.h"

/* An operation appends its output, and the status goes before that. */
typedef struct Answer {
    Buffer output;
    bool has_failed;
    AttachOutcome outcome;
} Answer;

static void fail(Answer *answer, const char *cause) {
    buffer_format(&answer->output, "%s\n", cause);
    answer->has_failed = true;
}

static void leave_to_program(Answer *answer) {
    if (options.replay_file) {
        fail(answer, "This VM replays a recording, which cannot be changed");
    } else {
        answer->outcome = ATTACH_FOR_PROGRAM;
    }
}

static void run(CommandCall *call, Answer *answer) {
    if (!command_call_needs_thread(call)) {
        answer->has_failed = !call->command || !call->command->run(call);
        return;
    }
    leave_to_program(answer);
    if (answer->has_failed || !(scheduler_is_paused() || history_is_past())) return;
    buffer_format(&answer->output, "A debugger has the program stopped. %s runs when it goes on.\n",
                  call->command->name);
    answer->outcome = ATTACH_DEFERRED;
}

/* ---- Vitro.rewind ---- */

/* A run with a journal has made its preparations at the start. */
static bool needs_preparing(void) {
    return !journal_is_kept();
}

static bool start_history(const CommandCall *call) {
    if (history_is_wanted()) {
        buffer_format(call->output, "History is being kept already.\n");
        return true;
    }
    if (options.replay_file) {
        buffer_format(call->output, "A replay keeps history only if it starts with the agent.\n");
        return false;
    }
    if (needs_preparing() && !jdk_prepare_for_the_past(call->thread)) {
        buffer_format(call->output, "%s\n", jdk_describe_exception(call->thread->exception));
        call->thread->exception = NULL;
        return false;
    }
    history_start_late();
    buffer_format(call->output, "History is kept from now on.\n");
    return true;
}

static const DiagnosticCommand rewind_command = {
    "Vitro.rewind",
    "Keeps history from now on, as -XX:+Rewind does from the start.",
    "Medium: The program runs a little slower, and history takes memory.",
    start_history,
    .needs_thread = needs_preparing,
};

/* ---- The operations of the attach API ---- */

static void run_command_line(const char *const *arguments, Answer *answer) {
    CommandCall call = command_call_parse(arguments[0], &answer->output);
    run(&call, answer);
    command_call_end(&call);
}

static void load_agent(const char *const *arguments, Answer *answer) {
    (void)arguments;
    leave_to_program(answer);
}

static void list_properties(const char *const *arguments, Answer *answer) {
    (void)arguments;
    diagnostic_append_system_properties(&answer->output);
}

/* A debugger finds the agent's address here, so this is what starts the agent. */
static void list_agent_properties(const char *const *arguments, Answer *answer) {
    (void)arguments;
    Buffer value = {.outside = true};
    attach_append_vm_arguments(&value);
    diagnostic_append_property(&answer->output, "sun.jvm.args", value.data);
    diagnostic_append_property(&answer->output, "sun.jvm.flags", "");
    diagnostic_append_property(&answer->output, "sun.java.command", attach_java_command());
    value.length = 0;
    if (agent_listen_for_tool(&value)) {
        diagnostic_append_property(&answer->output, "sun.jdwp.listenerAddress", value.data);
    }
    diagnostic_append_agent_properties(&answer->output);
    buffer_clear(&value);
}

static void dump_threads(const char *const *arguments, Answer *answer) {
    (void)arguments;
    CommandCall call = command_call("Thread.print", &answer->output);
    run(&call, answer);
}

/* jmap leaves an argument empty if its user has not given it. */
static const char *if_given(const char *argument) {
    return *argument ? argument : NULL;
}

static const char *if_all(const char *argument) {
    return strcmp(argument, "-all") == 0 ? argument : NULL;
}

/* file, "-live" or "-all", gzip level */
static void dump_heap(const char *const *arguments, Answer *answer) {
    CommandCall call = command_call("GC.heap_dump", &answer->output);
    call.values[0] = arguments[0];
    call.values[1] = if_all(arguments[1]);
    call.values[2] = if_given(arguments[2]);
    run(&call, answer);
}

static void move_output_to_file(const char *path, Answer *answer) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    answer->has_failed = fd < 0 || !write_fully(fd, buffer_bytes(&answer->output));
    const char *outcome = answer->has_failed ? strerror(errno) : "Heap inspection file created";
    if (fd >= 0) close(fd);
    answer->output.length = 0;
    buffer_format(&answer->output, "%s: %s\n", outcome, path);
}

/* "-live" or "-all", file, number of threads */
static void inspect_heap(const char *const *arguments, Answer *answer) {
    CommandCall call = command_call("GC.class_histogram", &answer->output);
    call.values[0] = if_all(arguments[0]);
    run(&call, answer);
    if (if_given(arguments[1])) move_output_to_file(arguments[1], answer);
}

static void print_flag(const char *const *arguments, Answer *answer) {
    if (!flag_append_option(arguments[0], &answer->output)) {
        buffer_format(&answer->output, "no such flag '%s'", arguments[0]);
    }
    buffer_format(&answer->output, "\n");
}

static void set_flag(const char *const *arguments, Answer *answer) {
    CommandCall call = command_call("VM.set_flag", &answer->output);
    call.values[0] = arguments[0];
    call.values[1] = arguments[1];
    run(&call, answer);
}

static const struct {
    const char *name;
    void (*perform)(const char *const *arguments, Answer *answer);
} operations[] = {
    {"agentProperties", list_agent_properties},
    {"dumpheap", dump_heap},
    {"inspectheap", inspect_heap},
    {"jcmd", run_command_line},
    {"load", load_agent},
    {"printflag", print_flag},
    {"properties", list_properties},
    {"setflag", set_flag},
    {"threaddump", dump_threads},
};

static void perform(const AttachRequest *request, Answer *answer) {
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strcmp(request->operation, operations[i].name) != 0) continue;
        operations[i].perform(request->arguments, answer);
        return;
    }
    buffer_format(&answer->output, "Vitro does not support the attach command ");
    fail(answer, request->operation);
}

static AttachOutcome respond(const AttachRequest *request, Buffer *reply) {
    if (!diagnostics_are_ready()) return ATTACH_TOO_EARLY;
    if (strcmp(request->version, ATTACH_VERSION) != 0) {
        buffer_format(reply, "%d\n", ATTACH_WRONG_VERSION);
        return ATTACH_ANSWERED;
    }
    Answer answer = {.output.outside = true};
    perform(request, &answer);
    if (answer.outcome != ATTACH_FOR_PROGRAM) {
        buffer_format(reply, "%d\n", answer.has_failed ? -1 : 0);
        if (answer.output.length) buffer_append(reply, answer.output.data, answer.output.length);
    }
    buffer_clear(&answer.output);
    return answer.outcome;
}

void tools_create(void) {
    diagnostic_commands_add(&rewind_command);
    out_of_memory_watch(diagnostic_dump_for_out_of_memory);
    attach_server_create(respond);
    if (options.use_perf_data && !options.disable_shared_perf_data) perf_data_publish();
}
