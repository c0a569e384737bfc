/* Brings the class library up and down, in the order that it expects of a VM. */
#include "startup.h"
#include "stacks/backtrace.h"
#include "support.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/past.h"
#include "vitro/jdk/upcalls.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/observer.h"

#include <unistd.h>

#define SYSTEM "java/lang/System"

static bool initialize(Thread *thread, const char *class_name) {
    return library_class(thread, symbol_of(class_name)) != NULL;
}

/* Debuggers look these up as soon as the VM has started. */
static bool start_exception_classes(Thread *thread) {
    static const char *const names[] = {
        "java/lang/NullPointerException",         "java/lang/ClassCastException",
        "java/lang/ArrayStoreException",          "java/lang/ArithmeticException",
        "java/lang/IllegalMonitorStateException", ILLEGAL_ARGUMENT,
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!initialize(thread, names[i])) return false;
    }
    return true;
}

static bool start_box_classes(Thread *thread) {
    for (size_t i = 0; box_class_name(i); i++) {
        if (!initialize(thread, box_class_name(i))) return false;
    }
    boxes_start();
    return true;
}

/* On JDK 17, initialising Finalizer starts its thread and the reference handler. */
static bool start_core_classes(Thread *thread) {
    management_start();
    string_table_start();
    return classes_start(thread) && initialize(thread, "java/lang/String") &&
           initialize(thread, SYSTEM) && initialize(thread, "java/lang/Class") &&
           unsafe_start(thread) && java_thread_make_main(thread) && throwing_start(thread) &&
           initialize(thread, "java/lang/Module") && start_box_classes(thread) &&
           initialize(thread, "java/lang/reflect/Method") &&
           initialize(thread, "java/lang/ref/Finalizer") && start_exception_classes(thread);
}

/* Since JDK 21 reflection works through method handles, once it sees that these are ready. */
static bool start_method_handles(Thread *thread) {
    return jdk_is(JDK_17) || (initialize(thread, "java/lang/invoke/MethodHandle") &&
                              initialize(thread, "java/lang/invoke/MemberName") &&
                              initialize(thread, "java/lang/invoke/MethodHandleNatives"));
}

/* A tool that finds no listener sends SIGQUIT, which under -Xrs would end the process. */
static void start_attach_listener_if_asked(Thread *thread) {
    bool is_asked = options.start_attach_listener || options.reduce_signal_usage;
    if (is_asked && !options.disable_attach) jdk_start_attach_listener(thread);
}

/* Properties and the standard streams; the module system; the system class loader. The second
 * phase prints its own failures. */
static bool run_phases(Thread *thread) {
    call_static(thread, SYSTEM, "initPhase1", "()V");
    if (thread->exception || !vendor_start(thread) || !start_method_handles(thread)) return false;
    jdk_start_signal_dispatcher(thread);
    start_attach_listener_if_asked(thread);
    management_start_notifier(thread);
    Slot status = call_static(thread, SYSTEM, "initPhase2", "(ZZ)I", false, false);
    if (thread->exception || status.as_int != 0) return false;
    call_static(thread, SYSTEM, "initPhase3", "()V");
    return !thread->exception;
}

/* Prints the exception, if there is one. The library's own streams may not exist yet. */
static bool fail(Thread *thread) {
    if (!thread->exception) return false;
    outside_print(STDOUT_FILENO, "Error occurred during initialization of VM\n");
    throwable_print(STDOUT_FILENO, thread->exception);
    outside_print(STDOUT_FILENO, "\n");
    thread->exception = NULL;
    return false;
}

static bool start_management_agent(Thread *thread) {
    if (!options.management_agent) return true;
    call_static(thread, "jdk/internal/agent/Agent", "startAgent", "()V");
    return !thread->exception;
}

/* No library can be loaded in the past, and many first uses of the class library, such as
 * Date.toString's, need those behind the file system and the JDK's image. */
bool jdk_prepare_for_the_past(Thread *thread) {
    return initialize(thread, "jdk/internal/module/SystemModuleFinders$SystemImage") &&
           history_define_time_class(thread);
}

bool jdk_start(Thread *thread) {
    if (!start_core_classes(thread) || !run_phases(thread)) return fail(thread);
    if (journal_is_kept() && !jdk_prepare_for_the_past(thread)) return fail(thread);
    NOTIFY(vm_started, thread);
    return (jdk_start_agents(thread) && start_management_agent(thread)) || fail(thread);
}

void jdk_shut_down(Thread *thread) {
    java_threads_await_last(thread);
    thread->exception = NULL;
    call_static(thread, "java/lang/Shutdown", "shutdown", "()V");
    thread->exception = NULL;
    NOTIFY(vm_dying, thread);
}
