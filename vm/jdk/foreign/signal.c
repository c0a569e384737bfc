/* jdk.internal.misc.Signal and its dispatcher thread. */
#include "../startup.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/signals.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/observer.h"

#include <signal.h>
#include <string.h>

#define SIGNAL_CLASS "jdk/internal/misc/Signal"

BUILTIN(find_signal) {
    const char *name = string_to_symbol(arguments[0].as_object)->text;
    /* The C library knows these by their other names. */
    if (strcmp(name, "IO") == 0) return int_value(SIGIO);
    if (strcmp(name, "CLD") == 0) return int_value(SIGCHLD);
    for (int number = 1; number < NSIG; number++) {
        const char *known = sigabbrev_np(number);
        if (known && strcmp(known, name) == 0) return int_value(number);
    }
    return int_value(-1);
}

BUILTIN(handle_signal) {
    return long_value(signal_set_action(arguments[0].as_int, (SignalAction)arguments[1].as_long));
}

BUILTIN(raise_signal) {
    signal_raise(arguments[0].as_int);
    return NO_VALUE;
}

static const BuiltinRow signal_rows[] = {
    {"findSignal0", "(Ljava/lang/String;)I", find_signal, ALL_JDKS},
    {"handle0", "(IJ)J", handle_signal, ALL_JDKS},
    {"raise0", "(I)V", raise_signal, ALL_JDKS},
};
REGISTER_BUILTINS(SIGNAL_CLASS, signal_rows)

static void dispatch_signals(Thread *thread) {
    for (;;) {
        int number = signal_await(thread);
        if (number == SIGNAL_ATTACH) {
            jdk_start_attach_listener(thread);
        } else {
            call_static(thread, SIGNAL_CLASS, "dispatch", "(I)V", number);
        }
        /* The handler's thread could not be started. The next signal's may be. */
        thread->exception = NULL;
    }
}

void jdk_start_signal_dispatcher(Thread *thread) {
    java_thread_start_service(thread, "Signal Dispatcher", dispatch_signals);
}
