/* Nests, whose classes share their private members (JVMS 5.4.4). */
#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/resolve.h"

Bytes class_nest_attribute(const Class *class, const char *name) {
    return class->is_hidden ? (Bytes){0} : class_attribute(class, name);
}

bool class_list_contains(const ClassFile *file, Bytes list, const Symbol *name) {
    for (size_t at = sizeof(uint16_t); at < list.length; at += sizeof(uint16_t)) {
        if (constant_symbol(file, read_u16_at(list.data + at)) == name) return true;
    }
    return false;
}

static const char *refusal_by(const Class *host, const Class *class) {
    if (host->package != class->package) return "types are in different packages";
    if (!host->file) return "host is not an instance class";
    Bytes members = class_nest_attribute(host, "NestMembers");
    if (class_list_contains(host->file, members, class->name)) return NULL;
    return "current type is not listed as a nest member";
}

static Class *validate_host(Class *class, Class *host) {
    const char *refusal = refusal_by(host, class);
    if (!refusal) return host;
    WORLD_SCOPED char *problem =
        world_format("Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s",
                     class_external_name(class), describe_loader(class->loader),
                     class_external_name(host), describe_loader(host->loader), refusal);
    class->nest_problem = symbol_of(problem)->text;
    return class;
}

static Class *determine_host(Thread *thread, Class *class) {
    Bytes claim = class_nest_attribute(class, "NestHost");
    if (!claim.data) return class;
    ConstantPool *pool = class->pool;
    int index = read_u16_at(claim.data);
    Class *host = resolve_class(thread, pool, index);
    if (host) return validate_host(class, host);
    if (exception_is(thread, "java/lang/VirtualMachineError")) return NULL;
    WORLD_SCOPED char *problem =
        world_format("Nest host resolution of %s with host %s failed: %s",
                     class_external_name(class), describe_name(constant_symbol(pool->file, index)),
                     jdk_describe_exception(thread->exception));
    class->nest_problem = symbol_of(problem)->text;
    thread->exception = NULL;
    return class;
}

Class *class_nest_host(Thread *thread, Class *class) {
    if (class->nest_host) return class->nest_host;
    Class *host = determine_host(thread, class);
    if (!class->nest_host) class->nest_host = host;
    return host ? class->nest_host : NULL;
}
