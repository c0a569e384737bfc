#include "waiting.h"

#include <signal.h>
#include <uv.h>

#include "threads.h"

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};

static uv_signal_t handles[COUNT_OF(ENDING_SIGNALS)];

static void on_signal(uv_signal_t *handle, int number) {
    enum { SIGNAL_STATUS_BASE = 128 };
    (void)handle;
    debug_change(&(Change){.kind = CHANGE_EXIT, .index = SIGNAL_STATUS_BASE + number}, NULL);
}

/* A signal that is ignored, as under nohup, must stay ignored. */
static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void waiting_begin(void) {
    threads_pause_for(PAUSE_NO_DEBUGGER, true);
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        if (is_ignored(ENDING_SIGNALS[i])) continue;
        uv_signal_init(debug_loop(), &handles[i]);
        uv_signal_start(&handles[i], on_signal, ENDING_SIGNALS[i]);
    }
}

void waiting_end(void) {
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        if (handles[i].loop) uv_signal_stop(&handles[i]);
    }
    threads_pause_for(PAUSE_NO_DEBUGGER, false);
}
