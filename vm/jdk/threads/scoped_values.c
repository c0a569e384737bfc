/* What ScopedValue asks of the VM: a cache for each thread, and the bindings on its stack. */
#include "threads.h"
#include "vitro/exec/frame.h"

BUILTIN(get_cache) {
    return object_value(thread->scoped_value_cache);
}

BUILTIN(set_cache) {
    thread->scoped_value_cache = arguments[0].as_object;
    return NO_VALUE;
}

static bool holds_bindings(const Method *method) {
    return is_library_method(method, SYMBOL("java/lang/Thread"), SYMBOL("runWith")) ||
           is_library_method(method, SYMBOL("java/lang/VirtualThread"), SYMBOL("runWith")) ||
           is_library_method(method, SYMBOL("java/lang/ScopedValue$Carrier"), SYMBOL("runWith"));
}

/* The library asks when the thread's own record of its bindings has been cleared. */
BUILTIN(find_bindings) {
    enum { BINDINGS_SLOT = 1 };
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        if (holds_bindings(frame->method)) return frame_locals(frame)[BINDINGS_SLOT];
    }
    return NO_VALUE;
}

static const BuiltinRow scoped_value_builtins[] = {
    {"scopedValueCache", "()[Ljava/lang/Object;", get_cache, SINCE_21},
    {"setScopedValueCache", "([Ljava/lang/Object;)V", set_cache, SINCE_21},
    {"findScopedValueBindings", "()Ljava/lang/Object;", find_bindings, SINCE_21},
    {"ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", builtin_do_nothing, SINCE_21},
};
REGISTER_BUILTINS("java/lang/Thread", scoped_value_builtins)
