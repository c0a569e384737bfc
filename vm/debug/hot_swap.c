/* Redefines classes for a debugger. Agents' transformers and class loaders must run for that, while
 * all the program's threads may be suspended, so it is done on a thread of its own. */
#include <string.h>

#include "internal.h"
#include "vitro/base/world.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/redefine.h"

typedef struct HotSwap {
    uint32_t thread_number; /* of the latest service thread */
    Buffer files;           /* a copy of the change's data */
    Buffer replacements;
} HotSwap;

static WORLD_STATE(HotSwap, hot_swap);

static const DebugError ERRORS[] = {
    [REFUSAL_NONE] = ERROR_NONE,
    [REFUSAL_UNMODIFIABLE] = ERROR_NOT_IMPLEMENTED,
    [REFUSAL_BROKEN_CLASS] = ERROR_INVALID_CLASS,
    [REFUSAL_FORMAT] = ERROR_INVALID_CLASS_FORMAT,
    [REFUSAL_VERSION] = ERROR_UNSUPPORTED_VERSION,
    [REFUSAL_NAME] = ERROR_NAMES_DONT_MATCH,
    [REFUSAL_VERIFICATION] = ERROR_FAILS_VERIFICATION,
    [REFUSAL_HIERARCHY] = ERROR_HIERARCHY_CHANGE_NOT_IMPLEMENTED,
    [REFUSAL_SCHEMA] = ERROR_SCHEMA_CHANGE_NOT_IMPLEMENTED,
    [REFUSAL_CLASS_MODIFIERS] = ERROR_CLASS_MODIFIERS_CHANGE_NOT_IMPLEMENTED,
    [REFUSAL_CLASS_ATTRIBUTE] = ERROR_CLASS_ATTRIBUTE_CHANGE_NOT_IMPLEMENTED,
    [REFUSAL_METHOD_MODIFIERS] = ERROR_METHOD_MODIFIERS_CHANGE_NOT_IMPLEMENTED,
    [REFUSAL_METHOD_ADDED] = ERROR_ADD_METHOD_NOT_IMPLEMENTED,
    [REFUSAL_METHOD_REMOVED] = ERROR_DELETE_METHOD_NOT_IMPLEMENTED,
    [REFUSAL_OUT_OF_MEMORY] = ERROR_OUT_OF_MEMORY,
};

bool is_service_thread(const Thread *thread) {
    return thread->number == hot_swap->thread_number;
}

static void forget_files(void) {
    buffer_clear(&hot_swap->files);
    buffer_clear(&hot_swap->replacements);
}

static void serve(Thread *thread, void *argument) {
    (void)argument;
    Refusal refusal = REFUSAL_OUT_OF_MEMORY;
    if (java_thread_attach_unlisted(thread, debug_top_group(), "JDWP Hot Swap")) {
        const Replacement *replacements = (const Replacement *)hot_swap->replacements.data;
        size_t count = hot_swap->replacements.length / sizeof *replacements;
        refusal = classes_redefine(thread, replacements, count, 0);
        java_thread_detach_unlisted(thread);
    }
    thread->exception = NULL;
    forget_files();
    report_event(&(Event){.kind = EVENT_REDEFINED, .error = ERRORS[refusal]});
}

static DebugError list_replacements(void) {
    const uint8_t *at = (const uint8_t *)hot_swap->files.data;
    size_t left = hot_swap->files.length;
    while (left >= sizeof(Redefinition)) {
        Redefinition heading;
        memcpy(&heading, at, sizeof heading);
        size_t size = sizeof heading + heading.length;
        if (size > left) return ERROR_ILLEGAL_ARGUMENT;
        Replacement replacement = {class_by_number(heading.class),
                                   {at + sizeof heading, heading.length}};
        if (!replacement.class) return ERROR_INVALID_CLASS;
        pins_keep(replacement.class->mirror);
        buffer_append(&hot_swap->replacements, &replacement, sizeof replacement);
        at += size;
        left -= size;
    }
    return ERROR_NONE;
}

DebugError change_redefine(const Change *change) {
    if (hot_swap->files.length > 0) return ERROR_ALREADY_INVOKING;
    buffer_append(&hot_swap->files, change->data.data, change->data.length);
    DebugError error = list_replacements();
    const Thread *thread = error ? NULL : thread_create(0, serve, NULL);
    if (!thread) {
        forget_files();
        return error ? error : ERROR_OUT_OF_MEMORY;
    }
    hot_swap->thread_number = thread->number;
    return ERROR_NONE;
}
