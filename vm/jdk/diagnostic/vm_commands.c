/* The diagnostic commands about the VM and its threads. */
#include <time.h>
#include <uv.h>

#include "../support.h"
#include "commands.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/options/flag_values.h"
#include "vitro/outside/attach_server.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"

/* That of this process. In a replay, the program's own clock tells of another. */
static uint64_t start_time;

__attribute__((constructor)) static void note_start_time(void) {
    start_time = uv_hrtime();
}

static void append_date(Buffer *text, const char *format) {
    char date[sizeof "Wednesday 31 September 2000, 23:59:59 +0000, and room to spare"];
    struct tm parts;
    localtime_r(&(time_t){time(NULL)}, &parts);
    buffer_append(text, date, strftime(date, sizeof date, format, &parts));
}

static void append_property_line(Buffer *text, const char *label, const char *name) {
    buffer_format(text, "%s", label);
    const Object *value = jdk_system_property(name);
    if (value) string_append_utf8(text, value);
    buffer_format(text, "\n");
}

static bool print_threads(const CommandCall *call) {
    append_date(call->output, "%F %T\n");
    java_threads_append_dump(call->output);
    return true;
}

static bool print_version(const CommandCall *call) {
    append_property_line(call->output, "Vitro " VITRO_VERSION " version ", "java.vm.version");
    append_property_line(call->output, "JDK ", "java.version");
    return true;
}

static bool print_command_line(const CommandCall *call) {
    buffer_format(call->output, "VM Arguments:\njvm_args: ");
    attach_append_vm_arguments(call->output);
    buffer_format(call->output, "\njava_command: %s\n", attach_java_command());
    append_property_line(call->output, "java_class_path (initial): ", "java.class.path");
    return true;
}

static bool print_flags(const CommandCall *call) {
    (call->values[0] ? flags_append_table : flags_append_line)(call->output);
    return true;
}

static bool set_flag(const CommandCall *call) {
    return flag_set(call->values[0], call->values[1]) ||
           command_fail(call->output, "The flag %s cannot be set to %s", call->values[0],
                        call->values[1]);
}

static bool print_system_properties(const CommandCall *call) {
    append_date(call->output, "#%a %b %d %T %Z %Y\n");
    diagnostic_append_system_properties(call->output);
    return true;
}

static bool print_uptime(const CommandCall *call) {
    if (call->values[0]) append_date(call->output, "%FT%T%z: ");
    buffer_format(call->output, "%.3f s\n",
                  (double)(uv_hrtime() - start_time) / NANOSECONDS_PER_SECOND);
    return true;
}

static bool start_local_connector(const CommandCall *call) {
    Thread *thread = call->thread;
    Object *module = string_new(thread, "jdk.management.agent");
    if (module) {
        call_static(thread, "jdk/internal/module/Modules", "loadModule",
                    "(Ljava/lang/String;)Ljava/lang/Module;", module);
    }
    if (!thread->exception) {
        call_static(thread, "jdk/internal/agent/Agent", "startLocalManagementAgent", "()V");
    }
    if (!thread->exception) return true;
    const char *cause = jdk_describe_exception(thread->exception);
    thread->exception = NULL;
    return command_fail(call->output, "%s", cause);
}

static bool always(void) {
    return true;
}

const DiagnosticCommand vm_commands[] = {
    {"ManagementAgent.start_local", "Starts the JMX connector for tools on this machine.", "Low",
     start_local_connector, .needs_thread = always},
    {"Thread.print", "Prints every thread's stack, and the deadlocks.",
     "Medium: Depends on the number of threads.", print_threads,
     .parameters = {{"-l", "BOOLEAN", "Has no effect", false},
                    {"-e", "BOOLEAN", "Has no effect", false}}},
    {"VM.command_line", "Prints the VM's options and the program's command line.", "Low",
     .run = print_command_line},
    {"VM.flags", "Prints the VM's flags and their values.", "Low", print_flags,
     .parameters = {{"-all", "BOOLEAN", "Also print those that have their default values", false}}},
    {"VM.set_flag", "Sets one of the flags about heap dumps.", "Low", set_flag,
     .parameters = {{"flag name", "STRING", "The flag", true},
                    {"string value", "STRING", "Its new value", true}}},
    {"VM.system_properties", "Prints the system properties.", "Low",
     .run = print_system_properties},
    {"VM.uptime", "Prints how long the VM has been running.", "Low", print_uptime,
     .parameters = {{"-date", "BOOLEAN", "Print the date and time first", false}}},
    {"VM.version", "Prints the versions of Vitro and of the JDK.", "Low", .run = print_version},
    {0},
};
