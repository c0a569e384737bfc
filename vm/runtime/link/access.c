/* Access control (JVMS 5.4.4). */
#include "vitro/runtime/access.h"

#include "../loading.h"
#include "vitro/runtime/describe.h"

static bool is_old(const Class *class) {
    return class->file && class->file->major_version < VERSION_JAVA_5;
}

/* Compilers before Java 5 let a class use what they should not have, and HotSpot lets that pass
 * within one source on the class path. */
static bool is_forgiven(const Class *from, const Class *target) {
    return is_old(from) && is_old(target) && from->loader == target->loader &&
           loader_is_permanent(from->loader) &&
           class_protection_domain(from) == class_protection_domain(target);
}

bool class_is_accessible(const Class *from, const Class *target) {
    target = class_element(target);
    if (from->package == target->package || from->skips_access_checks) return true;
    if (!(target->access & ACCESS_PUBLIC)) return is_forgiven(from, target);
    if (target->type != TYPE_OBJECT) return true;
    return module_reads(class_module(from), class_module(target)) &&
           package_is_exported(target->package, class_module(from));
}

bool class_check_access(Thread *thread, Class *from, Class *target) {
    if (class_is_accessible(from, target)) return true;
    target = class_element(target);
    if (target->access & ACCESS_PUBLIC) {
        throw_new(thread, ILLEGAL_ACCESS_ERROR, "%s", describe_module_barrier(from, target));
    } else {
        throw_new(thread, ILLEGAL_ACCESS_ERROR, "failed to access class %s from class %s (%s)",
                  class_external_name(target), class_external_name(from),
                  describe_places(target, from));
    }
    return false;
}

static bool is_protected_use(const Class *from, const Class *named, const Class *owner,
                             int access) {
    if (!class_extends(from, owner)) return false;
    return (access & ACCESS_STATIC) || class_extends(from, named) || class_extends(named, from);
}

static bool are_nestmates(Thread *thread, Class *first, Class *second) {
    Class *host = class_nest_host(thread, first);
    return host && host == class_nest_host(thread, second);
}

bool member_is_accessible(Thread *thread, Class *from, Class *named, Class *owner, int access) {
    if (from == owner || (access & ACCESS_PUBLIC) || from->skips_access_checks) return true;
    if ((access & ACCESS_PROTECTED) && is_protected_use(from, named, owner, access)) return true;
    bool is_shared = access & ACCESS_PRIVATE ? are_nestmates(thread, from, owner)
                                             : from->package == owner->package;
    return is_shared || (!thread->exception && is_forgiven(from, owner));
}
