/* The native methods of sun.instrument.InstrumentationImpl, but for those that change classes. */
#include "agent.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/redefine.h"

static Agent *agent_of(const Slot *arguments) {
    return agents->items[arguments[AGENT_ARGUMENT].as_long];
}

BUILTIN(is_modifiable_class) {
    return int_value(class_is_modifiable(mirror_class(arguments[FIRST_ARGUMENT].as_object)));
}

BUILTIN(get_jar_file) {
    return object_value(string_new(thread, agent_of(arguments)->jar->text));
}

BUILTIN(is_retransform_supported) {
    return int_value(agent_of(arguments)->can_retransform);
}

BUILTIN(set_has_transformers) {
    agent_of(arguments)->has_transformers[ROUND_ONCE] = arguments[FIRST_ARGUMENT].as_int;
    return NO_VALUE;
}

BUILTIN(set_has_retransformable_transformers) {
    agent_of(arguments)->has_transformers[ROUND_RETRANSFORMING] = arguments[FIRST_ARGUMENT].as_int;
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
    for (uint32_t i = 0; array && i < found.count; i++)
        array_set_reference(array, (int32_t)i, mirrors[i]);
    list_clear(&found);
    return object_value(array);
}

BUILTIN(get_all_loaded_classes) {
    return loaded_classes(thread, NULL);
}

BUILTIN(get_initiated_classes) {
    return loaded_classes(thread, loader_of(arguments[FIRST_ARGUMENT].as_object));
}

BUILTIN(get_object_size) {
    return long_value((int64_t)heap_object_size(arguments[FIRST_ARGUMENT].as_object));
}

static const char *path_of(const Object *string) {
    Buffer text = {0};
    string_append_utf8(&text, string);
    const Symbol *path = symbol_intern(text.length ? text.data : "", text.length);
    buffer_clear(&text);
    return path->text;
}

BUILTIN(append_to_class_loader_search) {
    const char *path = path_of(arguments[FIRST_ARGUMENT].as_object);
    if (arguments[SECOND_ARGUMENT].as_int) {
        loader_append_boot_path(path);
    } else {
        append_to_system_class_path(thread, path);
    }
    return NO_VALUE;
}

BUILTIN(set_native_method_prefixes) {
    const Array *given = slot_array(arguments[FIRST_ARGUMENT]);
    Round round = arguments[SECOND_ARGUMENT].as_int ? ROUND_RETRANSFORMING : ROUND_ONCE;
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
    {"jarFile", "(J)Ljava/lang/String;", get_jar_file, SINCE_21},
    {"isModifiableClass0", "(JLjava/lang/Class;)Z", is_modifiable_class, ALL_JDKS},
    {"isRetransformClassesSupported0", "(J)Z", is_retransform_supported, ALL_JDKS},
    {"setHasTransformers", "(JZ)V", set_has_transformers, ALL_JDKS},
    {"setHasRetransformableTransformers", "(JZ)V", set_has_retransformable_transformers, ALL_JDKS},
    {"getAllLoadedClasses0", "(J)[Ljava/lang/Class;", get_all_loaded_classes, ALL_JDKS},
    {"getInitiatedClasses0", "(JLjava/lang/ClassLoader;)[Ljava/lang/Class;", get_initiated_classes,
     ALL_JDKS},
    {"getObjectSize0", "(JLjava/lang/Object;)J", get_object_size, ALL_JDKS},
    {"appendToClassLoaderSearch0", "(JLjava/lang/String;Z)V", append_to_class_loader_search,
     ALL_JDKS},
    {"setNativeMethodPrefixes", "(J[Ljava/lang/String;Z)V", set_native_method_prefixes, ALL_JDKS},
    {"loadAgent0", "(Ljava/lang/String;)V", load_agent, ALL_JDKS},
};

REGISTER_BUILTINS(INSTRUMENTATION, instrumentation_builtins)
