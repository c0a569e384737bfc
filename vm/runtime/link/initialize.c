/* Class initialisation (JVMS 5.5). Threads switch only inside calls, so the procedure's lock is
 * held wherever none is made. */
#include "../loading.h"
#include "vitro/runtime/call.h"

static bool is_initialized_by_another(const Thread *thread, const Class *class) {
    return class->state == CLASS_INITIALIZING && class->initializer != thread;
}

/* To the program, a thread that waits for an initialiser is runnable, and cannot be interrupted. */
static void await_initializer(Thread *thread, Class *class) {
    if (!is_initialized_by_another(thread, class)) return;
    list_add(&class->waiting_threads, thread);
    while (is_initialized_by_another(thread, class))
        thread_block(thread, THREAD_IN_NATIVE, -1);
}

static void finish(Class *class, ClassState state) {
    class->state = state;
    class->initializer = NULL;
    for (uint32_t i = 0; i < class->waiting_threads.count; i++) {
        thread_wake(class->waiting_threads.items[i]);
    }
    list_clear(&class->waiting_threads);
}

static void throw_erroneous(Thread *thread, const Class *class) {
    const char *name = class_external_name(class);
    if (!class->initializer_error) {
        throw_new(thread, NO_CLASS_ERROR, "Could not initialize class %s", name);
        return;
    }
    thread->exception = *class->initializer_error;
    throw_wrapping(thread, NO_CLASS_ERROR, "Could not initialize class %s", name);
}

static void fail(Thread *thread, Class *class) {
    Object *exception = thread->exception;
    HOLD(exception);
    thread->exception = NULL;
    Object *summary = jdk_summarize_initializer_error(thread, exception);
    if (summary) class->initializer_error = handle_create_for_class(class, summary);
    finish(class, CLASS_ERRONEOUS);
    thread->exception = exception;
    if (exception_is(thread, "java/lang/Error")) return;
    thread->exception = NULL;
    Object *error = call_new(thread, "java/lang/ExceptionInInitializerError",
                             "(Ljava/lang/Throwable;)V", exception);
    if (!thread->exception) thread->exception = error;
}

/* The set lists each direct superinterface after its own, which is the order that step 7 asks. */
static bool initialize_supertypes(Thread *thread, const Class *class) {
    if (!class->super || class_is_interface(class)) return true;
    if (!native_stack_has_room(thread) || !class_initialize(thread, class->super)) return false;
    const InterfaceSet *interfaces = &class->all_interfaces;
    for (uint32_t i = class->super->all_interfaces.count; i < interfaces->count; i++) {
        Class *interface = interfaces->members[i];
        if (interface->state == CLASS_INITIALIZED || !interface_has_instance_code(interface))
            continue;
        if (!class_initialize(thread, interface)) return false;
    }
    return true;
}

static bool run_initializer(Thread *thread, const Class *class) {
    Method *method = class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"));
    if (method && method_is_static(method)) call_method(thread, method, NULL);
    return !thread->exception;
}

bool class_initialize(Thread *thread, Class *class) {
    if (LIKELY(class->state == CLASS_INITIALIZED)) return true;
    Object *mirror = class->mirror;
    HOLD(mirror);
    if (!class_link(thread, class)) return false;
    await_initializer(thread, class);
    if (class->state == CLASS_ERRONEOUS) throw_erroneous(thread, class);
    if (class->state != CLASS_LINKED) return !thread->exception;
    class->state = CLASS_INITIALIZING;
    class->initializer = thread;
    if (!initialize_supertypes(thread, class) || !run_initializer(thread, class)) {
        fail(thread, class);
        return false;
    }
    finish(class, CLASS_INITIALIZED);
    return true;
}
