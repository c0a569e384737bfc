/* The builtins that ask who is calling: those of Reflection, VM and SecurityManager. */
#include "../support.h"
#include "vitro/exec/frame.h"

/* Whether the method only passes on a call made by reflection or through a method handle. */
static bool is_go_between(const Method *method) {
    if (method->is_hidden && method->owner->loader == loader_boot() &&
        attribute_has_annotation(method->info->file, method->info->attributes,
                                 "Ljava/lang/invoke/LambdaForm$Compiled;")) {
        return true;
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

static const BuiltinRow caller_builtins[] = {
    {"getCallerClass", "()Ljava/lang/Class;", get_caller_class, ALL_JDKS},
};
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
    {"latestUserDefinedLoader0", "()Ljava/lang/ClassLoader;", latest_user_defined_loader, ALL_JDKS},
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

static const BuiltinRow security_builtins[] = {
    {"getClassContext", "()[Ljava/lang/Class;", get_class_context, UNTIL_21},
};
REGISTER_BUILTINS("java/lang/SecurityManager", security_builtins)
