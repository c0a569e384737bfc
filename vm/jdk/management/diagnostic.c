/* HotSpotDiagnosticMXBean's flags. */
#include "../support.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/options/flag_values.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#include <inttypes.h>
#include <stdlib.h>

#define FLAG "com/sun/management/internal/Flag"
#define ORIGIN "com/sun/management/VMOption$Origin"

/* The answer is a FlagValue and then the value's text. */
static bool ask_flag(void *name, Buffer *answer) {
    FlagValue value = {0};
    buffer_append(answer, &value, sizeof value);
    bool is_known = flag_value(name, &value, answer);
    memcpy(answer->data, &value, sizeof value);
    return is_known;
}

/* A recording of format 1 knew these flags only, and did not journal them. */
static bool read_flag(const char *name, Buffer *answer) {
    static const char first_names[] =
        " MaxHeapSize ThreadStackSize MaxJavaStackTraceDepth ObjectAlignmentInBytes"
        " UseCompressedOops UseCompressedClassPointers CompactStrings UseSerialGC UseG1GC"
        " HeapDumpOnOutOfMemoryError DisableExplicitGC ExitOnOutOfMemoryError ";
    if (recording_version() > 1) return outside_bytes(ask_flag, (void *)name, answer);
    WORLD_SCOPED char *word = world_format(" %s ", name);
    return strstr(first_names, word) && ask_flag((void *)name, answer);
}

static Object *box_flag(Thread *thread, FlagType type, const char *text) {
    switch (type) {
    case FLAG_BOOLEAN: return box_value(thread, TYPE_BOOLEAN, int_value(*text == 't'));
    case FLAG_PERCENTAGE: return box_value(thread, TYPE_DOUBLE, double_value(strtod(text, NULL)));
    case FLAG_TEXT:
    case FLAG_LINES: return string_new(thread, text);
    default: return box_value(thread, TYPE_LONG, long_value(strtoll(text, NULL, 10)));
    }
}

static Object *origin_of(const Class *origins, const FlagValue *flag) {
    if (recording_version() == 1) return GET_REFERENCE(origins->mirror, ORIGIN, "OTHER");
    return flag->is_given ? GET_REFERENCE(origins->mirror, ORIGIN, "VM_CREATION")
                          : GET_REFERENCE(origins->mirror, ORIGIN, "DEFAULT");
}

/* NULL if there is no flag of that name. */
static Object *describe_flag(Thread *thread, Object *name) {
    HOLD(name);
    Buffer answer = {0};
    bool is_known = read_flag(string_to_symbol(name)->text, &answer);
    const Class *origins = is_known ? library_class(thread, SYMBOL(ORIGIN)) : NULL;
    const FlagValue *flag = (const FlagValue *)answer.data;
    Object *value = origins ? box_flag(thread, flag->type, (const char *)(flag + 1)) : NULL;
    Object *described = NULL;
    if (value) {
        described = call_new(thread, FLAG, "(Ljava/lang/String;Ljava/lang/Object;ZZL" ORIGIN ";)V",
                             name, value, flag->is_manageable && recording_version() > 1, true,
                             origin_of(origins, flag));
    }
    buffer_clear(&answer);
    return described;
}

static bool ask_names(void *context, Buffer *answer) {
    (void)context;
    for (size_t i = 0; flag_name_at(i); i++)
        buffer_format(answer, "%s ", flag_name_at(i));
    return true;
}

static Array *all_names(Thread *thread) {
    Buffer text = {0};
    List names = {0};
    if (recording_version() > 1) outside_bytes(ask_names, NULL, &text);
    for (char *rest = text.data; rest && *rest;)
        list_add(&names, strsep(&rest, " "));
    Array *array = string_array_of(thread, &names);
    list_clear(&names);
    buffer_clear(&text);
    return array;
}

BUILTIN(get_names) {
    return object_value(all_names(thread));
}

BUILTIN(count_flags) {
    const Array *names = recording_version() > 1 ? all_names(thread) : NULL;
    return int_value(names ? names->length : 0);
}

/* names, flags, count. No names stand for all. */
BUILTIN(get_flags) {
    if (arguments[2].as_int == 0) return int_value(0);
    Array *names = slot_array(arguments[0]) ?: all_names(thread);
    HOLD(names);
    int32_t count = 0;
    for (int32_t i = 0; !thread->exception && i < arguments[2].as_int; i++) {
        Object *flag = describe_flag(thread, array_reference(names, i));
        if (flag) array_set_reference(slot_array(arguments[1]), count++, flag);
    }
    return int_value(count);
}

static int64_t ask_to_set(void *context) {
    const char *const *texts = context;
    return flag_set(texts[0], texts[1]);
}

static Slot set_flag(Thread *thread, const Object *name, const char *value) {
    const char *texts[] = {string_to_symbol(name)->text, value};
    if (!outside_number(ask_to_set, (void *)texts)) {
        throw_new(thread, ILLEGAL_ARGUMENT, "%s cannot be set to %s", texts[0], value);
    }
    return NO_VALUE;
}

BUILTIN(set_boolean) {
    return set_flag(thread, arguments[0].as_object, arguments[1].as_int ? "true" : "false");
}

BUILTIN(set_long) {
    WORLD_SCOPED char *text = world_format("%" PRId64, arguments[1].as_long);
    return set_flag(thread, arguments[0].as_object, text);
}

BUILTIN(set_string) {
    return set_flag(thread, arguments[0].as_object, string_to_symbol(arguments[1].as_object)->text);
}

static const BuiltinRow flag_builtins[] = {
    {"initialize", "()V", builtin_do_nothing, ALL_JDKS},
    {"getAllFlagNames", "()[Ljava/lang/String;", get_names, ALL_JDKS},
    {"getInternalFlagCount", "()I", count_flags, ALL_JDKS},
    {"getFlags", "([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I", get_flags, ALL_JDKS},
    {"setBooleanValue", "(Ljava/lang/String;Z)V", set_boolean, ALL_JDKS},
    {"setLongValue", "(Ljava/lang/String;J)V", set_long, ALL_JDKS},
    {"setStringValue", "(Ljava/lang/String;Ljava/lang/String;)V", set_string, ALL_JDKS},
};
REGISTER_BUILTINS(FLAG, flag_builtins)
