/* Starts the agents, as their jars' manifests say. */
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "../startup.h"
#include "agent.h"
#include "vitro/corelib/strings.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/loader.h"

#define STRING "Ljava/lang/String;"

/* Takes what a call gave: NULL for null, and if it threw. */
static const Symbol *text_of(const Thread *thread, Slot string) {
    return !thread->exception && string.as_object ? string_to_symbol(string.as_object) : NULL;
}

/* An instance of a class whose constructor takes a path. */
static Object *open_path(Thread *thread, const char *class_name, const char *path) {
    Object *text = string_new(thread, path);
    return text ? call_new(thread, class_name, "(" STRING ")V", text) : NULL;
}

static Object *read_main_attributes(Thread *thread, const char *path) {
    Object *jar = open_path(thread, "java/util/jar/JarFile", path);
    if (thread->exception) return NULL;
    HOLD(jar);
    Object *manifest =
        call_virtual(thread, jar, "getManifest", "()Ljava/util/jar/Manifest;").as_object;
    if (thread->exception) return NULL;
    HOLD(manifest);
    call_virtual(thread, jar, "close", "()V");
    if (thread->exception || !manifest) return NULL;
    return call_virtual(thread, manifest, "getMainAttributes", "()Ljava/util/jar/Attributes;")
        .as_object;
}

static const Symbol *attribute(Thread *thread, Object *attributes, const char *name) {
    if (thread->exception) return NULL;
    HOLD(attributes);
    Object *key = string_new(thread, name);
    if (!key) return NULL;
    Slot value = call_virtual(thread, attributes, "getValue", "(" STRING ")" STRING, key);
    if (thread->exception || !value.as_object) return NULL;
    return text_of(thread, call_virtual(thread, value.as_object, "trim", "()" STRING));
}

static bool is_granted(Thread *thread, Object *attributes, const char *name) {
    const Symbol *value = attribute(thread, attributes, name);
    return value && strcasecmp(value->text, "true") == 0;
}

/* The library looks for the boot loader's resources by itself. */
static void append_boot_resources(Thread *thread, const char *path) {
    static const char loaders[] = "jdk/internal/loader/ClassLoaders";
    Object *loader =
        call_static(thread, loaders, "bootLoader", "()Ljdk/internal/loader/BuiltinClassLoader;")
            .as_object;
    if (thread->exception) return;
    HOLD(loader);
    if (!GET_REFERENCE(loader, "jdk/internal/loader/BuiltinClassLoader", "ucp")) {
        SET_REFERENCE(
            loader, "jdk/internal/loader/BuiltinClassLoader", "ucp",
            call_new(thread, "jdk/internal/loader/URLClassPath", "(" STRING "Z)V", NULL, true));
    }
    Object *text = thread->exception ? NULL : string_new(thread, path);
    if (text) call_virtual(thread, loader, "appendClassPath", "(" STRING ")V", text);
}

/* The entry is the path of a URL. A relative one starts from the agent's own folder. */
static void append_boot_entry(Thread *thread, const char *jar, const char *entry, size_t length) {
    Object *encoded = string_from_utf8(thread, entry, length);
    if (!encoded) return;
    Slot decoded =
        call_static(thread, "sun/net/www/ParseUtil", "decode", "(" STRING ")" STRING, encoded);
    const Symbol *name = text_of(thread, decoded);
    if (!name) return;
    int folder_length = name->text[0] == '/' ? 0 : (int)(strrchr(jar, '/') + 1 - jar);
    WORLD_SCOPED char *path = world_format("%.*s%s", folder_length, jar, name->text);
    loader_append_boot_path(path);
    append_boot_resources(thread, path);
}

static void append_boot_class_path(Thread *thread, const char *jar, const char *entries) {
    Object *file = open_path(thread, "java/io/File", jar);
    if (thread->exception) return;
    const Symbol *real =
        text_of(thread, call_virtual(thread, file, "getCanonicalPath", "()" STRING));
    while (real && *entries && !thread->exception) {
        size_t length = strcspn(entries, " ");
        if (length) append_boot_entry(thread, real->text, entries, length);
        entries += length + strspn(entries + length, " ");
    }
}

bool append_to_system_class_path(Thread *thread, const char *path) {
    Object *loader = call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader",
                                 "()Ljava/lang/ClassLoader;")
                         .as_object;
    if (thread->exception) return false;
    HOLD(loader);
    Method *append = class_find_method(loader->class, SYMBOL("appendToClassPathForInstrumentation"),
                                       SYMBOL("(" STRING ")V"));
    if (!append || method_is_static(append)) {
        throw_new(thread, UNSUPPORTED_OPERATION, "Not supported");
        return false;
    }
    Object *text = string_new(thread, path);
    if (text) call_selected(thread, append, (Slot[]){object_value(loader), object_value(text)});
    if (!thread->exception) loader_note_agent_jar(path);
    return !thread->exception;
}

/* NULL, with nothing thrown, if the manifest lacks `class_key`. */
static Agent *create_agent(Thread *thread, const char *jar, Object *attributes,
                           const char *class_key) {
    HOLD(attributes);
    const Symbol *class_name = attribute(thread, attributes, class_key);
    if (!class_name) return NULL;
    Agent *agent = world_allocate(sizeof(Agent));
    agent->jar = symbol_of(jar);
    agent->class_name = class_name;
    agent->can_redefine = is_granted(thread, attributes, "Can-Redefine-Classes");
    agent->can_retransform = is_granted(thread, attributes, "Can-Retransform-Classes");
    agent->can_set_prefix = is_granted(thread, attributes, "Can-Set-Native-Method-Prefix");
    const Symbol *boot_path = attribute(thread, attributes, "Boot-Class-Path");
    if (boot_path) append_boot_class_path(thread, jar, boot_path->text);
    agent->position = agents->count;
    list_add(agents, agent);
    return thread->exception ? NULL : agent;
}

static Object *new_instrumentation(Thread *thread, const Agent *agent) {
    int64_t position = agent->position;
    if (jdk_is(JDK_17)) {
        return call_new(thread, INSTRUMENTATION, "(JZZ)V", position, agent->can_redefine,
                        agent->can_set_prefix);
    }
    return call_new(thread, INSTRUMENTATION, "(JZZZ)V", position, agent->can_redefine,
                    agent->can_set_prefix, agent->deserves_warning);
}

static bool run_agent(Thread *thread, Agent *agent, const char *starter) {
    Object *instrumentation = new_instrumentation(thread, agent);
    if (thread->exception) return false;
    agent->instrumentation = handle_create(instrumentation);
    Object *name = optional_string(thread, agent->class_name);
    HOLD(name);
    Object *arguments = name && agent->options ? string_new(thread, agent->options) : NULL;
    if (thread->exception) return false;
    call_virtual(thread, *agent->instrumentation, starter, "(" STRING STRING ")V", name, arguments);
    return !thread->exception;
}

/* The library's own printing knows the cause of an InvocationTargetException. */
static void print_exception(Thread *thread) {
    Object *exception = thread->exception;
    thread->exception = NULL;
    call_virtual(thread, exception, "printStackTrace", "()V");
}

static bool refuse(Thread *thread, const char *complaint, const char *jar) {
    thread->exception = NULL;
    outside_print(STDERR_FILENO, "%s %s\n", complaint, jar);
    outside_print(STDOUT_FILENO, "Error occurred during initialization of VM\n"
                                 "agent library failed to init: instrument\n");
    return false;
}

/* An agent's option is "jar" or "jar=arguments". */
static const char *jar_of(const char *option) {
    return symbol_intern(option, strcspn(option, "="))->text;
}

static const char *arguments_of(const char *option) {
    const char *equals = strchr(option, '=');
    return equals ? symbol_of(equals + 1)->text : NULL;
}

static bool load_agent(Thread *thread, const char *option) {
    const char *jar = jar_of(option);
    Object *attributes = read_main_attributes(thread, jar);
    if (thread->exception || !attributes) {
        return refuse(thread, "Error opening zip file or JAR manifest missing :", jar);
    }
    Agent *agent = create_agent(thread, jar, attributes, "Premain-Class");
    if (thread->exception) return false;
    if (!agent) return refuse(thread, "Failed to find Premain-Class manifest attribute in", jar);
    agent->options = arguments_of(option);
    return append_to_system_class_path(thread, jar);
}

bool jdk_start_agents(Thread *thread) {
    for (uint32_t i = 0; i < options.java_agents.count; i++) {
        if (!load_agent(thread, options.java_agents.items[i])) return false;
    }
    for (uint32_t i = 0; i < options.java_agents.count; i++) {
        if (run_agent(thread, agents->items[i], "loadClassAndCallPremain")) continue;
        print_exception(thread);
        return refuse(thread, "Agent failed to start:", jar_of(options.java_agents.items[i]));
    }
    return true;
}

void start_launcher_agent(Thread *thread, const char *jar) {
    Object *attributes = read_main_attributes(thread, jar);
    if (thread->exception || !attributes) return;
    Agent *agent = create_agent(thread, jar, attributes, "Launcher-Agent-Class");
    if (!agent) return;
    agent->options = "";
    run_agent(thread, agent, "loadClassAndCallAgentmain");
}

static LateStart refuse_late(Thread *thread, LateStart outcome, const char *complaint,
                             const char *jar) {
    thread->exception = NULL;
    outside_print(STDERR_FILENO, "%s %s\n", complaint, jar);
    return outcome;
}

/* A modular program need not have it. */
static bool load_instrument_module(Thread *thread) {
    Object *name = string_new(thread, "java.instrument");
    if (!name) return false;
    call_static(thread, "jdk/internal/module/Modules", "loadModule",
                "(" STRING ")Ljava/lang/Module;", name);
    return !thread->exception;
}

LateStart start_late_agent(Thread *thread, const char *option) {
    const char *jar = jar_of(option);
    Object *attributes = read_main_attributes(thread, jar);
    if (thread->exception || !attributes) {
        return refuse_late(thread, LATE_BAD_JAR,
                           "Error opening zip file or JAR manifest missing:", jar);
    }
    Agent *agent = create_agent(thread, jar, attributes, "Agent-Class");
    if (!agent) {
        return refuse_late(thread, LATE_BAD_JAR,
                           "Failed to find Agent-Class manifest attribute from", jar);
    }
    agent->options = arguments_of(option);
    agent->deserves_warning = !options.expects_late_agents;
    if (!append_to_system_class_path(thread, jar)) {
        return refuse_late(thread, LATE_NOT_ON_CLASS_PATH, "Unable to add to the class path:", jar);
    }
    if (load_instrument_module(thread) && run_agent(thread, agent, "loadClassAndCallAgentmain")) {
        return LATE_STARTED;
    }
    print_exception(thread);
    return refuse_late(thread, LATE_FAILED, "Agent failed to start:", jar);
}
