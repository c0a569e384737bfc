/* Instrumentation.redefineClasses and retransformClasses. */
#include <string.h>

#include "agent.h"
#include "vitro/options/options.h"
#include "vitro/runtime/redefine.h"

#define DEFINITION "java/lang/instrument/ClassDefinition"
#define FAILED "class redefinition failed: "

static const struct {
    const char *class_name;
    const char *message;
} refusals[] = {
    [REFUSAL_UNMODIFIABLE] = {"java/lang/instrument/UnmodifiableClassException", NULL},
    [REFUSAL_BROKEN_CLASS] = {INTERNAL_ERROR, FAILED "invalid class"},
    [REFUSAL_FORMAT] = {"java/lang/ClassFormatError", NULL},
    [REFUSAL_VERSION] = {"java/lang/UnsupportedClassVersionError", NULL},
    [REFUSAL_NAME] = {"java/lang/NoClassDefFoundError", "class names don't match"},
    [REFUSAL_VERIFICATION] = {"java/lang/VerifyError", NULL},
    [REFUSAL_HIERARCHY] = {UNSUPPORTED_OPERATION,
                           FAILED "attempted to change superclass or interfaces"},
    [REFUSAL_SCHEMA] = {UNSUPPORTED_OPERATION,
                        FAILED "attempted to change the schema (add/remove fields)"},
    [REFUSAL_CLASS_MODIFIERS] = {UNSUPPORTED_OPERATION,
                                 FAILED "attempted to change the class modifiers"},
    [REFUSAL_CLASS_ATTRIBUTE] = {UNSUPPORTED_OPERATION,
                                 FAILED "attempted to change the class NestHost, NestMembers, "
                                        "Record, or PermittedSubclasses attribute"},
    [REFUSAL_METHOD_MODIFIERS] = {UNSUPPORTED_OPERATION,
                                  FAILED "attempted to change method modifiers"},
    [REFUSAL_METHOD_ADDED] = {UNSUPPORTED_OPERATION, FAILED "attempted to add a method"},
    [REFUSAL_METHOD_REMOVED] = {UNSUPPORTED_OPERATION, FAILED "attempted to delete a method"},
    [REFUSAL_OUT_OF_MEMORY] = {"java/lang/OutOfMemoryError", NULL},
};

/* The classes that a thread is changing. Transformers run for long, and if two threads changed one
 * class at once, the slower would undo the other's work. */
typedef struct Claim {
    const Thread *thread;
    const Replacement *replacements;
    size_t count;
    List waiting_threads;
} Claim;

static WORLD_STATE(List, claims);

static bool overlap(const Claim *first, const Claim *second) {
    for (size_t i = 0; i < first->count; i++) {
        for (size_t j = 0; j < second->count; j++) {
            if (first->replacements[i].class == second->replacements[j].class) return true;
        }
    }
    return false;
}

/* A transformer may itself change the class that it is given, so a thread's own claims yield. */
static Claim *find_rival(const Claim *claim) {
    for (uint32_t i = 0; i < claims->count; i++) {
        Claim *other = claims->items[i];
        if (other->thread != claim->thread && overlap(other, claim)) return other;
    }
    return NULL;
}

static void acquire(Thread *thread, Claim *claim) {
    for (Claim *rival; (rival = find_rival(claim));) {
        list_remove(&rival->waiting_threads, thread);
        list_add(&rival->waiting_threads, thread);
        thread_block(thread, THREAD_IN_NATIVE, -1);
    }
    list_add(claims, claim);
}

static void release(Claim *claim) {
    list_remove(claims, claim);
    for (uint32_t i = 0; i < claim->waiting_threads.count; i++) {
        thread_wake(claim->waiting_threads.items[i]);
    }
    list_clear(&claim->waiting_threads);
}

static void redefine(Thread *thread, const Replacement *replacements, size_t count, int flags) {
    flags |= REDEFINE_TRUST_BOOT;
    if (!options.agents_change_shapes) {
        flags |= REDEFINE_SAME_SHAPE | (options.agents_change_methods ? 0 : REDEFINE_SAME_METHODS);
    }
    Claim claim = {.thread = thread, .replacements = replacements, .count = count};
    acquire(thread, &claim);
    Refusal refusal = classes_redefine(thread, replacements, count, flags);
    release(&claim);
    if (!refusal) return;
    const char *message = refusals[refusal].message;
    throw_new(thread, refusals[refusal].class_name, message ? "%s" : NULL, message);
}

static bool require_elements(Thread *thread, const Array *array) {
    for (int32_t i = 0; i < array->length; i++) {
        if (!require_object(thread, array_reference(array, i))) return false;
    }
    return true;
}

BUILTIN(retransform_classes) {
    const Array *classes = slot_array(arguments[FIRST_ARGUMENT]);
    if (!require_elements(thread, classes)) return NO_VALUE;
    size_t count = (size_t)classes->length;
    WORLD_SCOPED Replacement *replacements = world_allocate(count * sizeof(Replacement));
    for (int32_t i = 0; i < classes->length; i++) {
        replacements[i].class = mirror_class(array_reference(classes, i));
    }
    redefine(thread, replacements, count, REDEFINE_RETRANSFORM);
    return NO_VALUE;
}

static Replacement copy_definition(const Object *definition) {
    const Array *file = (Array *)GET_REFERENCE(definition, DEFINITION, "mClassFile");
    size_t length = (size_t)file->length;
    uint8_t *bytes = memcpy(world_allocate(length + 1), file->elements, length);
    Class *class = mirror_class(GET_REFERENCE(definition, DEFINITION, "mClass"));
    return (Replacement){class, {bytes, length}};
}

BUILTIN(redefine_classes) {
    const Array *definitions = slot_array(arguments[FIRST_ARGUMENT]);
    if (!require_elements(thread, definitions)) return NO_VALUE;
    int32_t count = definitions->length;
    WORLD_SCOPED Replacement *replacements = world_allocate(count * sizeof(Replacement));
    for (int32_t i = 0; i < count; i++) {
        replacements[i] = copy_definition(array_reference(definitions, i));
    }
    redefine(thread, replacements, (size_t)count, 0);
    for (int32_t i = 0; i < count; i++)
        world_free((void *)replacements[i].bytes.data);
    return NO_VALUE;
}

static const BuiltinRow redefinition_builtins[] = {
    {"retransformClasses0", "(J[Ljava/lang/Class;)V", retransform_classes, ALL_JDKS},
    {"redefineClasses0", "(J[Ljava/lang/instrument/ClassDefinition;)V", redefine_classes, ALL_JDKS},
};
REGISTER_BUILTINS(INSTRUMENTATION, redefinition_builtins)
