/* The DiagnosticCommand bean, and HotSpotDiagnosticMXBean.dumpHeap. */
#include <errno.h>

#include "../support.h"
#include "commands.h"
#include "vitro/base/release.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#define COMMAND_INFO "com/sun/management/internal/DiagnosticCommandInfo"
#define PARAMETER_INFO "com/sun/management/internal/DiagnosticCommandArgumentInfo"
#define TEXT "Ljava/lang/String;"

BUILTIN(get_commands) {
    const List *commands = diagnostic_commands();
    List names = {0};
    for (uint32_t i = 0; i < commands->count; i++)
        list_add(&names, (void *)((const DiagnosticCommand *)commands->items[i])->name);
    Array *array = string_array_of(thread, &names);
    list_clear(&names);
    return object_value(array);
}

/* A String[] of the three; NULL if the heap is full. */
static Array *three_strings(Thread *thread, const char *first, const char *second,
                            const char *third) {
    const char *texts[] = {first, second, third};
    return string_array_of(thread, &(List){.items = (void **)texts, .count = COUNT_OF(texts)});
}

static Object *describe_parameter(Thread *thread, const CommandParameter *parameter) {
    const Array *texts =
        three_strings(thread, parameter->name, parameter->description, parameter->type);
    if (thread->exception) return NULL;
    bool is_option = parameter->name[0] == '-';
    return call_new(thread, PARAMETER_INFO, "(" TEXT TEXT TEXT TEXT "ZZZI)V",
                    array_reference(texts, 0), array_reference(texts, 1), array_reference(texts, 2),
                    NULL, parameter->is_mandatory, is_option, false, is_option ? -1 : 0);
}

static Object *describe_parameters(Thread *thread, const DiagnosticCommand *command) {
    Array *infos = NEW_ARRAY(thread, PARAMETER_INFO, command_parameter_count(command));
    HOLD(infos);
    for (int i = 0; !thread->exception && i < infos->length; i++)
        SET_ELEMENT(infos, i, describe_parameter(thread, &command->parameters[i]));
    if (thread->exception) return NULL;
    return call_static(thread, "java/util/Arrays", "asList",
                       "([Ljava/lang/Object;)Ljava/util/List;", infos)
        .as_object;
}

/* Until JDK 21 the constructor also takes a permission, in three parts. */
static Object *describe_command(Thread *thread, const DiagnosticCommand *command) {
    Object *parameters = describe_parameters(thread, command);
    HOLD(parameters);
    const Array *texts =
        three_strings(thread, command->name, command->description, command->impact);
    if (thread->exception) return NULL;
    Object *name = array_reference(texts, 0);
    Object *description = array_reference(texts, 1);
    Object *impact = array_reference(texts, 2);
    if (jdk_is(JDK_25)) {
        return call_new(thread, COMMAND_INFO, "(" TEXT TEXT TEXT "ZLjava/util/List;)V", name,
                        description, impact, true, parameters);
    }
    return call_new(thread, COMMAND_INFO, "(" TEXT TEXT TEXT TEXT TEXT TEXT "ZLjava/util/List;)V",
                    name, description, impact, NULL, NULL, NULL, true, parameters);
}

/* The library asks only for the names that get_commands gave it, in that order. */
BUILTIN(get_command_info) {
    const List *commands = diagnostic_commands();
    Array *infos = NEW_ARRAY(thread, COMMAND_INFO, (int32_t)commands->count);
    HOLD(infos);
    for (int i = 0; !thread->exception && i < infos->length; i++)
        SET_ELEMENT(infos, i, describe_command(thread, commands->items[i]));
    return object_value(infos);
}

BUILTIN(execute_command) {
    Buffer line = {0};
    Buffer output = {0};
    buffer_append(&line, "", 0);
    buffer_append(&output, "", 0);
    string_append_utf8(&line, arguments[1].as_object);
    Object *result = NULL;
    if (diagnostic_execute(thread, line.data, &output)) {
        result = string_from_utf8(thread, output.data, output.length);
    } else {
        throw_new(thread, ILLEGAL_ARGUMENT, "%.*s", (int)strcspn(output.data, "\n"), output.data);
    }
    buffer_clear(&line);
    buffer_clear(&output);
    return object_value(result);
}

/* The commands never change, so there is nothing to notify of. */
static const BuiltinRow command_builtins[] = {
    {"getDiagnosticCommands", "()[" TEXT, get_commands, ALL_JDKS},
    {"getDiagnosticCommandInfo", "([" TEXT ")[L" COMMAND_INFO ";", get_command_info, ALL_JDKS},
    {"executeDiagnosticCommand", "(" TEXT ")" TEXT, execute_command, ALL_JDKS},
    {"setNotificationEnabled", "(Z)V", builtin_do_nothing, ALL_JDKS},
};
REGISTER_BUILTINS("com/sun/management/internal/DiagnosticCommandImpl", command_builtins)

/* Returns the errno, or 0. */
static int64_t ask_for_dump(void *dump) {
    return collect_and_dump_heap(*(const HeapDump *)dump) < 0 ? errno : 0;
}

/* this, file, whether only live objects are wanted */
BUILTIN(dump_heap) {
    if (recording_version() == 1 || journal_is_scratch()) {
        throw_new(thread, UNSUPPORTED_OPERATION, "Vitro writes no heap dumps%s",
                  journal_is_scratch() ? " for a debugger's call in the past" : "");
        return NO_VALUE;
    }
    if (!require_object(thread, arguments[1].as_object)) return NO_VALUE;
    Buffer path = {0};
    buffer_append(&path, "", 0);
    string_append_utf8(&path, arguments[1].as_object);
    HeapDump dump = {path.data, .keeps_garbage = !arguments[2].as_int};
    int error = (int)outside_number(ask_for_dump, &dump);
    buffer_clear(&path);
    if (error) throw_new(thread, "java/io/IOException", "%s", strerror(error));
    return NO_VALUE;
}

static const BuiltinRow dump_builtins[] = {
    {"dumpHeap0", "(Ljava/lang/String;Z)V", dump_heap, ALL_JDKS},
};
REGISTER_BUILTINS("com/sun/management/internal/HotSpotDiagnostic", dump_builtins)
