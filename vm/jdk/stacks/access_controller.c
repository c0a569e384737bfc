/* java.security.AccessController: the protection domains on the stack. */
#include "../support.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/handle.h"

#define ACCESS_CONTEXT "java/security/AccessControlContext"
#define PROTECTION_DOMAIN "java/security/ProtectionDomain"

/* executePrivileged(action, context, caller) keeps its arguments for the VM to read. */
enum { PRIVILEGED_CONTEXT_SLOT = 1, PRIVILEGED_CALLER_SLOT = 2 };

static bool is_privileged(const Frame *frame) {
    return is_library_method(frame->method, SYMBOL("java/security/AccessController"),
                             SYMBOL("executePrivileged"));
}

/* Lists the classes, down to a privileged frame, at which the protection domain changes. Gives that
 * frame, or NULL. */
static const Frame *list_domain_classes(const Thread *thread, List *classes) {
    const Object *previous = NULL;
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        Class *class = frame->method->owner;
        bool is_last = is_privileged(frame);
        if (is_last) {
            const Object *caller = frame_locals(frame)[PRIVILEGED_CALLER_SLOT].as_object;
            if (caller) class = mirror_class(caller);
        }
        const Object *domain = class_protection_domain(class);
        if (domain && domain != previous) {
            list_add(classes, class);
            previous = domain;
        }
        if (is_last) return frame;
    }
    return NULL;
}

/* NULL for no classes. */
static Array *domains_of(Thread *thread, const List *classes) {
    if (classes->count == 0) return NULL;
    Array *domains = NEW_ARRAY(thread, PROTECTION_DOMAIN, (int32_t)classes->count);
    for (uint32_t i = 0; domains && i < classes->count; i++) {
        SET_ELEMENT(domains, (int32_t)i, class_protection_domain(classes->items[i]));
    }
    return domains;
}

static Object *privileged_context(const Frame *privileged) {
    return privileged ? frame_locals(privileged)[PRIVILEGED_CONTEXT_SLOT].as_object : NULL;
}

BUILTIN(get_stack_context) {
    List classes = {0};
    const Frame *privileged = list_domain_classes(thread, &classes);
    Array *domains = domains_of(thread, &classes);
    list_clear(&classes);
    if (!domains && privileged && !privileged_context(privileged)) return NO_VALUE;
    HOLD(domains);
    Object *context = NEW_OBJECT(thread, ACCESS_CONTEXT);
    if (!context) return NO_VALUE;
    SET_REFERENCE(context, ACCESS_CONTEXT, "context", domains);
    SET_REFERENCE(context, ACCESS_CONTEXT, "privilegedContext", privileged_context(privileged));
    NAMED_FIELD(bool, context, ACCESS_CONTEXT, "isPrivileged") = privileged != NULL;
    NAMED_FIELD(bool, context, ACCESS_CONTEXT, "isAuthorized") = true;
    return object_value(context);
}

BUILTIN(get_inherited_context) {
    return object_value(
        GET_REFERENCE(thread->object, "java/lang/Thread", "inheritedAccessControlContext"));
}

BUILTIN(get_protection_domain) {
    return object_value(class_protection_domain(mirror_class(arguments[0].as_object)));
}

static const BuiltinRow access_builtins[] = {
    {"getStackAccessControlContext", "()Ljava/security/AccessControlContext;", get_stack_context,
     UNTIL_21},
    {"getInheritedAccessControlContext", "()Ljava/security/AccessControlContext;",
     get_inherited_context, UNTIL_21},
    {"getProtectionDomain", "(Ljava/lang/Class;)Ljava/security/ProtectionDomain;",
     get_protection_domain, UNTIL_21},
    {"ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", builtin_do_nothing, UNTIL_21},
};
REGISTER_BUILTINS("java/security/AccessController", access_builtins)
