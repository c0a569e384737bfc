#include "vitro/outside/signals.h"

#include "inputs.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/attach_server.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loan.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"

#include <signal.h>

typedef struct Arrivals {
    uint32_t counts[NSIG];
    Thread *dispatcher; /* while it waits */
} Arrivals;

typedef struct NewAction {
    int number;
    SignalAction action;
} NewAction;

static WORLD_STATE(Arrivals, arrivals);

static uv_signal_t handles[NSIG];

static void on_signal(uv_signal_t *handle, int number) {
    (void)handle;
    if (number == SIGQUIT && attach_server_answer_signal()) return;
    if (number == SIGQUIT && (scheduler_is_paused() || options.replay_file)) {
        /* An input would not be delivered until the debugger resumes, and in a replay never. A dump
         * changes nothing, so print it now. */
        java_threads_dump();
        return;
    }
    inputs_add((Input){.kind = INPUT_SIGNAL, .number = (uint32_t)number});
}

/* A process that HotSpot starts, as a build or an IDE does, inherits a blocked SIGQUIT. */
static void unblock(int number) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

static bool start_receiving(int number) {
    uv_signal_t *handle = &handles[number];
    if (!handle->loop) uv_signal_init(loop_handle(), handle);
    if (uv_signal_start(handle, on_signal, number) != 0) return false;
    unblock(number);
    return true;
}

static void do_nothing(int number) {
    (void)number;
}

/* Unlike SIG_IGN, a handler is not inherited by child processes, and it interrupts system calls. */
static void catch_and_drop(int number, int flags) {
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

void signals_create(void) {
    catch_and_drop(SIGPIPE, SA_RESTART);
    catch_and_drop(SIGXFSZ, SA_RESTART);
    catch_and_drop(CARRIER_INTERRUPT_SIGNAL, 0);
    if (options.reduce_signal_usage) return;
    start_receiving(SIGQUIT);
    /* The OS thread that later asks for these may end, and this one stays. */
    unblock(SIGHUP);
    unblock(SIGINT);
    unblock(SIGTERM);
}

static SignalAction current_action(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0) return SIGNAL_REFUSED;
    if (handles[number].signum) return SIGNAL_DISPATCH;
    if (action.sa_handler == do_nothing) return SIGNAL_DROP;
    return action.sa_handler == SIG_IGN ? SIGNAL_IGNORE : SIGNAL_DEFAULT;
}

static bool asks_for_shutdown(int number) {
    return number == SIGHUP || number == SIGINT || number == SIGTERM;
}

static int64_t change_action(void *context) {
    const NewAction *change = context;
    int number = change->number;
    SignalAction previous = current_action(number);
    /* If the parent process ignored this signal, as nohup does, it stays ignored. */
    if (asks_for_shutdown(number) && previous == SIGNAL_IGNORE) return SIGNAL_IGNORE;
    if (change->action == SIGNAL_DISPATCH) {
        return start_receiving(number) ? previous : SIGNAL_REFUSED;
    }
    if (previous == SIGNAL_DISPATCH) uv_signal_stop(&handles[number]);
    if (change->action == SIGNAL_DROP) {
        catch_and_drop(number, SA_RESTART);
        return previous;
    }
    bool failed = signal(number, change->action == SIGNAL_IGNORE ? SIG_IGN : SIG_DFL) == SIG_ERR;
    return failed ? SIGNAL_REFUSED : previous;
}

SignalAction signal_set_action(int number, SignalAction action) {
    bool is_reserved = number == SIGFPE || number == SIGILL || number == SIGSEGV ||
                       number == SIGQUIT ||
                       (options.reduce_signal_usage && asks_for_shutdown(number));
    if (number <= 0 || number >= NSIG || is_reserved || journal_mode == JOURNAL_SCRATCH) {
        return SIGNAL_REFUSED;
    }
    loan_recall();
    return (SignalAction)outside_number(change_action, &(NewAction){number, action});
}

void signal_raise(int number) {
    loan_recall();
    if (journal_is_live()) (void)raise(number);
}

void signals_receive(int number) {
    if (number == SIGQUIT) {
        java_threads_dump();
    } else if (number >= SIGNAL_ATTACH && number < NSIG) {
        arrivals->counts[number]++;
        if (arrivals->dispatcher) thread_wake(arrivals->dispatcher);
    }
}

int signal_await(Thread *thread) {
    for (;;) {
        for (int number = SIGNAL_ATTACH; number < NSIG; number++) {
            if (arrivals->counts[number] == 0) continue;
            arrivals->counts[number]--;
            return number;
        }
        arrivals->dispatcher = thread;
        thread_block(thread, THREAD_IN_NATIVE, -1);
        arrivals->dispatcher = NULL;
    }
}
