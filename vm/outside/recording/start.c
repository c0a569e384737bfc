/* Starts the journal that the options ask for, and finishes it when the process exits. */
#include "recording.h"

#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void at_exit(int status, void *unused) {
    (void)unused;
    bool has_started = heap_next_number() > 0;
    if (!has_started) return;
    recorder_note_exit(status);
    if (options.print_ticks) {
        dprintf(STDERR_FILENO, "ticks: %" PRIu64 ", allocations: %" PRIu64 "\n", scheduler_ticks(),
                heap_next_number() - 1);
    }
}

bool journal_start(void) {
    on_exit(at_exit, NULL);
    if (options.replay_file) return replay_start();
    return !(options.record_file || options.rewind) || recorder_start();
}
