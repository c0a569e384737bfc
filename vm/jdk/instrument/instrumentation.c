/* The native methods of sun.instrument.InstrumentationImpl. */
#include <string.h>

#include "agent.h"
#include "vitro/redefine.h"

#define DEFINITION "java/lang/instrument/ClassDefinition"
#define UNSUPPORTED "java/lang/UnsupportedOperationException"
#define FAILED "class redefinition failed: "

/* After `this` comes the agent's position, as a long. */
enum { AGENT = 1, FIRST = 3, SECOND };

static const struct {
    const char *class_name;
    const char *message;
} refusals[] = {
    [REFUSAL_UNMODIFIABLE] = {"java/lang/instrument/UnmodifiableClassException", "Invalid class"},
    [REFUSAL_FORMAT] = {"java/lang/ClassFormatError", NULL},
    [REFUSAL_VERSION] = {"java/lang/UnsupportedClassVersionError", NULL},
    [REFUSAL_NAME] = {"java/lang/NoClassDefFoundError", "class names don't match"},
    [REFUSAL_VERIFICATION] = {"java/lang/VerifyError", NULL},
    [REFUSAL_HIERARCHY] = {UNSUPPORTED, FAILED "attempted to change superclass or interfaces"},
    [REFUSAL_SCHEMA] = {UNSUPPORTED, FAILED "attempted to change the schema (add/remove fields)"},
    [REFUSAL_CLASS_MODIFIERS] = {UNSUPPORTED, FAILED "attempted to change the class modifiers"},
    [REFUSAL_CLASS_ATTRIBUTE] = {UNSUPPORTED,
                                 FAILED "attempted to change the class NestHost, NestMembers, "
                                        "Record, or PermittedSubclasses attribute"},
    [REFUSAL_METHOD_MODIFIERS] = {UNSUPPORTED, FAILED "attempted to change method modifiers"},
    [REFUSAL_METHOD_ADDED] = {UNSUPPORTED, FAILED "attempted to add a method"},
    [REFUSAL_METHOD_REMOVED] = {UNSUPPORTED, FAILED "attempted to delete a method"},
    [REFUSAL_OUT_OF_MEMORY] = {"java/lang/OutOfMemoryError", NULL},
};

static Agent *agent_of(const Slot *arguments) {
    return agents->items[arguments[AGENT].as_long];
}

static void redefine(Thread *thread, const Replacement *replacements, size_t count, int flags) {
    Refusal refusal = classes_redefine(thread, replacements, count, flags | REDEFINE_SAME_METHODS);
    if (!refusal) return;
    const char *message = refusals[refusal].message;
    if (message) {
        throw_new(thread, refusals[refusal].class_name, "%s", message);
    } else {
        throw_new(thread, refusals[refusal].class_name, NULL);
    }
}

BUILTIN(retransform_classes) {
    const Array *classes = slot_array(arguments[FIRST]);
    size_t count = (size_t)classes->length;
    WORLD_SCOPED Replacement *replacements = world_allocate(count * sizeof(Replacement));
    for (int32_t i = 0; i < classes->length; i++) {
        if (!require_object(thread, array_reference(classes, i))) return NO_VALUE;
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
    const Array *definitions = slot_array(arguments[FIRST]);
    int32_t count = definitions->length;
    for (int32_t i = 0; i < count; i++) {
        if (!require_object(thread, array_reference(definitions, i))) return NO_VALUE;
    }
    WORLD_SCOPED Replacement *replacements = world_allocate(count * sizeof(Replacement));
    for (int32_t i = 0; i < count; i++) {
        replacements[i] = copy_definition(array_reference(definitions, i));
    }
    redefine(thread, replacements, (size_t)count, 0);
    for (int32_t i = 0; i < count; i++)
        world_free((void *)replacements[i].bytes.data);
    return NO_VALUE;
}

BUILTIN(is_modifiable_class) {
    return int_value(class_is_modifiable(mirror_class(arguments[FIRST].as_object)));
}

BUILTIN(is_retransform_supported) {
    return int_value(agent_of(arguments)->can_retransform);
}

BUILTIN(set_has_transformers) {
    agent_of(arguments)->has_transformers[ROUND_ONCE] = arguments[FIRST].as_int;
    return NO_VALUE;
}

BUILTIN(set_has_retransformable_transformers) {
    agent_of(arguments)->has_transformers[ROUND_RETRANSFORMING] = arguments[FIRST].as_int;
    return NO_VALUE;
}

/* Of all loaders, for a NULL `initiator`. The mirrors are held, or allocating could unload some. */
static Slot loaded_classes(Thread *thread, const Loader *initiator) {
    List found = {0};
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (class->type != TYPE_OBJECT) continue;
        if (initiator && class_find_loaded(initiator, class->name) != class) continue;
        list_add(&found, class->mirror);
    }
    Object **mirrors = (Object **)found.items;
    HOLD_ALL(mirrors, found.count);
    Array *array = NEW_ARRAY(thread, "java/lang/Class", (int32_t)found.count);
    for (int32_t i = 0; array && i < array->length; i++)
        array_set_reference(array, i, mirrors[i]);
    list_clear(&found);
    return object_value(array);
}

BUILTIN(get_all_loaded_classes) {
    return loaded_classes(thread, NULL);
}

BUILTIN(get_initiated_classes) {
    return loaded_classes(thread, loader_of(arguments[FIRST].as_object));
}

BUILTIN(get_object_size) {
    return long_value((int64_t)heap_object_size(arguments[FIRST].as_object));
}

static const char *path_of(const Object *string) {
    Buffer text = {0};
    string_append_utf8(&text, string);
    const Symbol *path = symbol_intern(text.length ? text.data : "", text.length);
    buffer_clear(&text);
    return path->text;
}

BUILTIN(append_to_class_loader_search) {
    const char *path = path_of(arguments[FIRST].as_object);
    if (arguments[SECOND].as_int) {
        loader_append_boot_path(path);
    } else {
        append_to_system_class_path(thread, path);
    }
    return NO_VALUE;
}

BUILTIN(set_native_method_prefixes) {
    const Array *given = slot_array(arguments[FIRST]);
    Round round = arguments[SECOND].as_int ? ROUND_RETRANSFORMING : ROUND_ONCE;
    List *prefixes = &agent_of(arguments)->native_prefixes[round];
    list_clear(prefixes);
    for (int32_t i = 0; i < given->length; i++) {
        const Object *prefix = array_reference(given, i);
        if (prefix) list_add(prefixes, (void *)string_to_symbol(prefix));
    }
    return NO_VALUE;
}

BUILTIN(load_agent) {
    if (require_object(thread, arguments[0].as_object)) {
        start_launcher_agent(thread, path_of(arguments[0].as_object));
    }
    return NO_VALUE;
}

static const BuiltinRow instrumentation_builtins[] = {
    {"retransformClasses0", NULL, retransform_classes},
    {"redefineClasses0", NULL, redefine_classes},
    {"isModifiableClass0", NULL, is_modifiable_class},
    {"isRetransformClassesSupported0", NULL, is_retransform_supported},
    {"setHasTransformers", NULL, set_has_transformers},
    {"setHasRetransformableTransformers", NULL, set_has_retransformable_transformers},
    {"getAllLoadedClasses0", NULL, get_all_loaded_classes},
    {"getInitiatedClasses0", NULL, get_initiated_classes},
    {"getObjectSize0", NULL, get_object_size},
    {"appendToClassLoaderSearch0", NULL, append_to_class_loader_search},
    {"setNativeMethodPrefixes", NULL, set_native_method_prefixes},
    {"loadAgent0", NULL, load_agent},
};

REGISTER_BUILTINS(INSTRUMENTATION, instrumentation_builtins)
