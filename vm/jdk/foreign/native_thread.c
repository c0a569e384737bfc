/* sun.nio.ch.NativeThread, with which a channel that is closed wakes the threads that wait on it.
 */
#include "vitro/jdk/builtins.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/thread/thread.h"

BUILTIN(current_token) {
    return long_value(thread->number);
}

BUILTIN(interrupt_token) {
    Thread *target = thread_by_number((uint32_t)arguments[0].as_long);
    if (target) fd_interrupt(target);
    return NO_VALUE;
}

static const BuiltinRow native_thread_rows[] = {
    {"init", "()V", builtin_do_nothing, ALL_JDKS},
    {"current", "()J", current_token, JDK_17},
    {"current0", "()J", current_token, SINCE_21},
    {"signal0", "(J)V", interrupt_token, SINCE_21},
    {"supportPendingSignals0", "()Z", builtin_answer_true, JDK_25},
    {"signal", "(J)V", interrupt_token, JDK_17},
};
REGISTER_BUILTINS("sun/nio/ch/NativeThread", native_thread_rows)
