/* java.lang.System and Shutdown. */
#include "../support.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/observer.h"

#define SYSTEM "java/lang/System"

enum { LONGEST_LIBRARY_NAME = 240 };

static Slot set_stream(const Thread *thread, const Symbol *name, Object *stream) {
    const Class *system = frame_top(thread)->method->owner;
    object_set_reference(system->mirror, class_declared_field(system, name, NULL)->offset, stream);
    return NO_VALUE;
}

BUILTIN(set_in) {
    return set_stream(thread, SYMBOL("in"), arguments[0].as_object);
}

BUILTIN(set_out) {
    return set_stream(thread, SYMBOL("out"), arguments[0].as_object);
}

BUILTIN(set_err) {
    return set_stream(thread, SYMBOL("err"), arguments[0].as_object);
}

BUILTIN(current_time_millis) {
    return long_value(outside_wall_time() / NANOSECONDS_PER_MILLISECOND);
}

BUILTIN(nano_time) {
    return long_value(outside_monotonic_time());
}

BUILTIN(identity_hash_code) {
    const Object *object = arguments[0].as_object;
    return int_value(object ? object_identity_hash(object) : 0);
}

BUILTIN(map_library_name) {
    if (!require_object(thread, arguments[0].as_object)) return NO_VALUE;
    if (string_length(arguments[0].as_object) > LONGEST_LIBRARY_NAME) {
        throw_new(thread, ILLEGAL_ARGUMENT, "name too long");
        return NO_VALUE;
    }
    WORLD_SCOPED char *name =
        world_format("lib%s.so", string_to_symbol(arguments[0].as_object)->text);
    return object_value(string_new(thread, name));
}

static const BuiltinRow system_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"setIn0", "(Ljava/io/InputStream;)V", set_in, ALL_JDKS},
    {"setOut0", "(Ljava/io/PrintStream;)V", set_out, ALL_JDKS},
    {"setErr0", "(Ljava/io/PrintStream;)V", set_err, ALL_JDKS},
    {"currentTimeMillis", "()J", current_time_millis, ALL_JDKS},
    {"nanoTime", "()J", nano_time, ALL_JDKS},
    {"identityHashCode", "(Ljava/lang/Object;)I", identity_hash_code, ALL_JDKS},
    {"mapLibraryName", "(Ljava/lang/String;)Ljava/lang/String;", map_library_name, ALL_JDKS},
};
REGISTER_BUILTINS(SYSTEM, system_builtins)

BUILTIN(before_halt) {
    if (journal_is_scratch()) {
        throw_new(thread, UNSUPPORTED_OPERATION, "the program cannot exit in the past");
    }
    return NO_VALUE;
}

BUILTIN(halt) {
    before_halt(thread, arguments);
    if (thread->exception) return NO_VALUE;
    NOTIFY(vm_dying, thread);
    outside_exit(arguments[0].as_int);
}

static const BuiltinRow shutdown_builtins[] = {
    {"beforeHalt", "()V", before_halt, ALL_JDKS},
    {"halt0", "(I)V", halt, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Shutdown", shutdown_builtins)
