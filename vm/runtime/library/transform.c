/* Passes class files through the agents' transformers. */
#include <string.h>

#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/module.h"

WORLD_STATE(List, agents);

bool jdk_has_transformers(void) {
    for (uint32_t i = 0; i < agents->count; i++) {
        const Agent *agent = agents->items[i];
        if (agent->has_transformers[ROUND_ONCE]) return true;
        if (agent->has_transformers[ROUND_RETRANSFORMING]) return true;
    }
    return false;
}

/* NULL for an unnamed one, which the library finds by itself. */
static Module *named_module_of(const Transformation *transformation) {
    if (!transformation->name) return NULL;
    Package *package = package_find(transformation->loader, package_name_of(transformation->name));
    return package && package->module->name ? package->module : NULL;
}

/* NULL if the transformers leave the bytes as they are. */
static const Array *call_transformers(Thread *thread, const Agent *agent, Round round,
                                      const Transformation *transformation) {
    Object *name = transformation->name ? string_new(thread, transformation->name->text) : NULL;
    HOLD(name);
    Array *bytes = byte_array_of(thread, transformation->bytes);
    if (!bytes) return NULL;
    const Module *module = named_module_of(transformation);
    const Class *redefined = transformation->redefined;
    Slot result =
        call_virtual(thread, *agent->instrumentation, "transform",
                     "(Ljava/lang/Module;Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;"
                     "Ljava/security/ProtectionDomain;[BZ)[B",
                     module ? module_object(module) : NULL, loader_object(transformation->loader),
                     name, redefined ? redefined->mirror : NULL,
                     transformation->protection_domain ? *transformation->protection_domain : NULL,
                     bytes, round == ROUND_RETRANSFORMING);
    bool is_changed = !thread->exception && result.as_object && slot_array(result)->length > 0;
    return is_changed ? slot_array(result) : NULL;
}

static void accept(Transformation *transformation, Round round, const Array *bytes) {
    if (round == ROUND_RETRANSFORMING && !transformation->retransformable.length) {
        buffer_append(&transformation->retransformable, transformation->bytes.data,
                      transformation->bytes.length);
    }
    buffer_clear(&transformation->output);
    buffer_append(&transformation->output, bytes->elements, (size_t)bytes->length);
    transformation->bytes = buffer_bytes(&transformation->output);
}

static bool is_busy_on(const Agent *agent, const Thread *thread) {
    for (uint32_t i = 0; i < agent->busy_threads.count; i++) {
        if (agent->busy_threads.items[i] == thread) return true;
    }
    return false;
}

/* An agent does not get to see the classes that its own transformers load. */
static bool run_round(Thread *thread, Transformation *transformation, Round round) {
    bool is_changed = false;
    for (uint32_t i = 0; i < agents->count; i++) {
        Agent *agent = agents->items[i];
        if (!agent->has_transformers[round] || is_busy_on(agent, thread)) continue;
        list_add(&agent->busy_threads, thread);
        const Array *bytes = call_transformers(thread, agent, round, transformation);
        list_remove(&agent->busy_threads, thread);
        thread->exception = NULL;
        if (bytes) accept(transformation, round, bytes);
        is_changed |= bytes != NULL;
    }
    return is_changed;
}

/* Instrumented code calls the agent's own, which is in the boot or the application loader. */
static void let_module_read_agents(Thread *thread, Module *module) {
    if (!module || module->reads_agents) return;
    module->reads_agents = true;
    call_static(thread, "jdk/internal/module/Modules", "transformedByAgent",
                "(Ljava/lang/Module;)V", module_object(module));
    thread->exception = NULL;
}

void jdk_transform(Thread *thread, Transformation *transformation) {
    /* A thread that is not attached yet, or is throwing, cannot run an agent's code. */
    if (!thread->object || thread->exception) return;
    bool is_changed =
        !transformation->is_retransformation && run_round(thread, transformation, ROUND_ONCE);
    is_changed |= run_round(thread, transformation, ROUND_RETRANSFORMING);
    if (is_changed) let_module_read_agents(thread, named_module_of(transformation));
}

static const char *strip_prefixes(const char *name, const List *prefixes) {
    for (uint32_t i = prefixes->count; i-- > 0;) {
        const Symbol *prefix = prefixes->items[i];
        if (strncmp(name, prefix->text, prefix->length) == 0) name += prefix->length;
    }
    return name;
}

/* The transformer that ran last added the outermost prefix. */
const Method *jdk_native_wrapper(const Method *method) {
    const char *name = method->name->text;
    for (int round = ROUND_COUNT; round-- > 0;) {
        for (uint32_t i = agents->count; i-- > 0;) {
            name = strip_prefixes(name, &((Agent *)agents->items[i])->native_prefixes[round]);
        }
    }
    if (name == method->name->text) return method;
    Method *wrapper = class_declared_method(method->owner, symbol_of(name), method->descriptor);
    return wrapper && !(wrapper->access & ACCESS_NATIVE) ? wrapper : method;
}

Method *jdk_wrapped_native(Method *method) {
    if (method->access & ACCESS_NATIVE) return method;
    for (int i = 0; i < method->owner->method_count; i++) {
        Method *other = method->owner->methods[i];
        if ((other->access & ACCESS_NATIVE) && jdk_native_wrapper(other) == method) return other;
    }
    return method;
}
