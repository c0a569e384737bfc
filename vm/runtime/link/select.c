/* Overriding and the selection of a call's target (JVMS 5.4.5 and 5.4.6). */
#include "../loading.h"
#include "vitro/base/release.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/upcalls.h"

bool method_is_overridable_in(const Method *method, const Class *subclass) {
    if (!can_be_overridden(method->name, method->access)) return false;
    return (method->access & (ACCESS_PUBLIC | ACCESS_PROTECTED)) ||
           method->owner->package == subclass->package;
}

static Method *overriding_candidate(const Class *class, const Method *resolved) {
    Method *method = class_declared_method(class, resolved->name, resolved->descriptor);
    return method && can_be_overridden(method->name, method->access) ? method : NULL;
}

/* On HotSpot, a method in a class file of version 50 or earlier overrides only if it can override
 * the method that is selected for its superclass. Format 1 was recorded without that rule. */
static bool overrides_transitively(const Class *class) {
    enum { FIRST_TRANSITIVE_VERSION = 51 };
    return class->file->major_version >= FIRST_TRANSITIVE_VERSION || recording_version() == 1;
}

static bool is_package_private(const Method *method) {
    return !(method->access & (ACCESS_PUBLIC | ACCESS_PROTECTED));
}

/* A method of another package overrides a package-private one only by way of a public or protected
 * method that does, so this search goes down from the resolved method. */
static Method *select_downward(const Class *receiver, Method *resolved) {
    Method *selected = resolved;
    bool is_widened = !is_package_private(resolved);
    for (uint32_t depth = resolved->owner->depth + 1; depth <= receiver->depth; depth++) {
        const Class *class = receiver->ancestors[depth];
        Method *method = overriding_candidate(class, resolved);
        if (!method) continue;
        bool overrides = overrides_transitively(class)
                             ? is_widened || class->package == resolved->owner->package
                             : method_is_overridable_in(selected, class);
        if (!overrides) continue;
        selected = method;
        is_widened |= !is_package_private(method);
    }
    return selected;
}

static Method *select_in_superclasses(const Class *receiver, Method *resolved) {
    if (is_package_private(resolved)) return select_downward(receiver, resolved);
    for (const Class *class = receiver; class; class = class->super) {
        Method *method = overriding_candidate(class, resolved);
        if (!method) continue;
        bool is_final_answer = overrides_transitively(class) || class_is_interface(resolved->owner);
        return is_final_answer ? method : select_downward(receiver, resolved);
    }
    return NULL;
}

static void throw_conflict(Thread *thread, const Class *class, const Method *resolved) {
    List methods = {0};
    class_search_interfaces(class, resolved->name, resolved->descriptor, &methods);
    Buffer names = {0};
    for (uint32_t i = 0; i < methods.count; i++) {
        const Method *method = methods.items[i];
        buffer_format(&names, " %s.%s", method->owner->name->text, method->name->text);
    }
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "Conflicting default methods:%s", names.data);
    buffer_clear(&names);
    list_clear(&methods);
}

Method *class_select_default(Thread *thread, const Class *class, const Method *resolved) {
    InterfaceSearch search =
        class_search_interfaces(class, resolved->name, resolved->descriptor, NULL);
    if (search.concrete_count <= 1) return search.concrete;
    throw_conflict(thread, class, resolved);
    return NULL;
}

static bool inherits_instance_code(const Class *class) {
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        if (interface_has_instance_code(class->all_interfaces.members[i])) return true;
    }
    return false;
}

/* Until JDK 21, HotSpot's invokeinterface reports any fault of default methods as a missing one. */
static bool explains_defaults(const Thread *thread) {
    return jdk_is(JDK_25) || thread_is_at_invokevirtual(thread);
}

static void throw_abstract(Thread *thread, const Class *receiver, const Method *resolved,
                           const Method *selected) {
    if (!selected && explains_defaults(thread) && inherits_instance_code(receiver)) {
        throw_new(thread, ABSTRACT_METHOD_ERROR, "Method %s.%s%s is abstract", receiver->name->text,
                  resolved->name->text, resolved->descriptor->text);
        return;
    }
    Buffer message = {0};
    buffer_format(&message,
                  "Receiver class %s does not define or inherit an implementation of the resolved "
                  "method '%s%s' of %s %s.",
                  class_external_name(receiver),
                  resolved->access & ACCESS_ABSTRACT ? "abstract " : "",
                  describe_signature(NULL, resolved->name, resolved->descriptor),
                  describe_kind(resolved->owner), class_external_name(resolved->owner));
    if (selected && selected != resolved) {
        buffer_format(&message, " Selected method is 'abstract %s'.", describe_method(selected));
    }
    throw_new(thread, ABSTRACT_METHOD_ERROR, "%s", message.data);
    buffer_clear(&message);
}

static Method *select_inherited(Thread *thread, const Class *class, const Method *resolved) {
    InterfaceSearch search =
        class_search_interfaces(class, resolved->name, resolved->descriptor, NULL);
    if (search.concrete_count == 1) return search.concrete;
    return explains_defaults(thread) ? class_select_default(thread, class, resolved) : NULL;
}

Method *method_select(Thread *thread, Class *receiver, Method *resolved) {
    if (!can_be_overridden(resolved->name, resolved->access)) return resolved;
    bool is_of_interface = class_is_interface(resolved->owner);
    if (is_of_interface && !class_is_subtype(receiver, resolved->owner)) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
                  "Class %s does not implement the requested interface %s",
                  class_external_name(receiver), class_external_name(resolved->owner));
        return NULL;
    }
    Method *selected = select_in_superclasses(receiver, resolved);
    if (selected && is_of_interface && !(selected->access & ACCESS_PUBLIC) &&
        !thread_is_at_invokevirtual(thread)) {
        throw_new(thread, ILLEGAL_ACCESS_ERROR, "'%s'",
                  describe_signature(receiver, selected->name, selected->descriptor));
        return NULL;
    }
    if (!selected) selected = select_inherited(thread, receiver, resolved);
    if (selected && !(selected->access & ACCESS_ABSTRACT)) return selected;
    if (!thread->exception) throw_abstract(thread, receiver, resolved, selected);
    return NULL;
}
