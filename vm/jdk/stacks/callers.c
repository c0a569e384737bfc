/* The builtins that ask who is calling: Reflection, SecurityManager and AccessController. */
#include "../support.h"
#include "vitro/frame.h"

#define ACCESS_CONTEXT "java/security/AccessControlContext"
#define PROTECTION_DOMAIN "java/security/ProtectionDomain"

static bool is_library_method(const Method *method, const Symbol *class_name, const Symbol *name) {
    return method->name == name && method->owner->name == class_name &&
           method->owner->loader == loader_boot();
}

/* Whether the method only passes on a call made by reflection or through a method handle. */
static bool is_go_between(const Method *method) {
    if (method->is_hidden && method->owner->loader == loader_boot()) {
        return attribute_has_annotation(method->info->file, method->info->attributes,
                                        "Ljava/lang/invoke/LambdaForm$Compiled;");
    }
    return is_library_method(method, SYMBOL("java/lang/reflect/Method"), SYMBOL("invoke")) ||
           is_library_subtype(method->owner, SYMBOL("jdk/internal/reflect/MethodAccessorImpl"));
}

static const Frame *real_caller(const Frame *frame) {
    do {
        frame = frame_caller(frame);
    } while (frame && is_go_between(frame->method));
    return frame;
}

BUILTIN(get_caller_class) {
    const Frame *asker = frame_caller(frame_top(thread));
    const Frame *caller = asker ? real_caller(asker) : NULL;
    return object_value(caller ? caller->method->owner->mirror : NULL);
}

static const BuiltinRow caller_builtins[] = {{"getCallerClass", NULL, get_caller_class}};
REGISTER_BUILTINS("jdk/internal/reflect/Reflection", caller_builtins)

BUILTIN(latest_user_defined_loader) {
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        const Class *class = frame->method->owner;
        Object *loader = loader_object(class->loader);
        if (!loader) continue;
        if (is_library_subtype(class, SYMBOL("jdk/internal/reflect/MagicAccessorImpl"))) continue;
        if (loader->class->name == SYMBOL("jdk/internal/loader/ClassLoaders$PlatformClassLoader"))
            continue;
        return object_value(loader);
    }
    return NO_VALUE;
}

static const BuiltinRow loader_builtins[] = {
    {"latestUserDefinedLoader0", NULL, latest_user_defined_loader},
};
REGISTER_BUILTINS("jdk/internal/misc/VM", loader_builtins)

BUILTIN(get_class_context) {
    const Frame *top = frame_top(thread);
    int32_t count = 0;
    for (const Frame *frame = top; frame; frame = real_caller(frame))
        count += !frame_is_native(frame);
    Array *classes = NEW_ARRAY(thread, "java/lang/Class", count);
    int32_t index = 0;
    for (const Frame *frame = top; classes && frame; frame = real_caller(frame)) {
        if (!frame_is_native(frame)) SET_ELEMENT(classes, index++, frame->method->owner->mirror);
    }
    return object_value(classes);
}

static const BuiltinRow security_builtins[] = {{"getClassContext", NULL, get_class_context}};
REGISTER_BUILTINS("java/lang/SecurityManager", security_builtins)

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
    {"getStackAccessControlContext", NULL, get_stack_context},
    {"getInheritedAccessControlContext", NULL, get_inherited_context},
    {"getProtectionDomain", NULL, get_protection_domain},
    {"ensureMaterializedForStackWalk", NULL, builtin_do_nothing},
};
REGISTER_BUILTINS("java/security/AccessController", access_builtins)
