/* jdk.internal.misc.ScopedMemoryAccess: the scopes that guard memory segments. */
#include "../support.h"
#include "vitro/exec/frame.h"

static bool is_accessing(const Frame *frame, const Object *scope) {
    const MethodInfo *method = frame->method->info;
    if (!attribute_has_annotation(method->file, method->attributes,
                                  "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")) {
        return false;
    }
    for (int slot = 0; slot < method->argument_slots; slot++) {
        if (frame_locals(frame)[slot].as_object == scope) return true;
    }
    return false;
}

static bool is_in_use(const Object *scope) {
    enum { DEEPEST_ACCESS = 10 }; /* the library promises that @Scoped methods call no deeper */
    for (const Thread *other = thread_next(NULL); other; other = thread_next(other)) {
        const Frame *frame = frame_top(other);
        for (int depth = 0; frame && depth < DEEPEST_ACCESS; depth++, frame = frame_caller(frame)) {
            if (is_accessing(frame, scope)) return true;
        }
    }
    return false;
}

/* A shared scope cannot be closed while some thread is in the middle of using its memory. */
BUILTIN(close_scope) {
    return int_value(!is_in_use(arguments[1].as_object));
}

/* On JDK 25 closing cannot fail. The scope already refuses new uses, so it outwaits the others. */
BUILTIN(await_end_of_use) {
    while (is_in_use(arguments[1].as_object) && !thread->exception)
        thread_yield(thread);
    return NO_VALUE;
}

static const BuiltinRow scope_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"closeScope0",
     "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;Ljdk/internal/misc/"
     "ScopedMemoryAccess$Scope$ScopedAccessError;)Z",
     close_scope, JDK_17},
    {"closeScope0", "(Ljdk/internal/foreign/MemorySessionImpl;)Z", close_scope, JDK_21},
    {"closeScope0",
     "(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/"
     "ScopedMemoryAccess$ScopedAccessError;)V",
     await_end_of_use, JDK_25},
};
REGISTER_BUILTINS("jdk/internal/misc/ScopedMemoryAccess", scope_builtins)
