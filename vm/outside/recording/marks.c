/* Collects the marks of a run that is being recorded. */
#include "recording.h"

#include "../system.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/recorder.h"
#include "vitro/thread/thread.h"

static Buffer unstored = {.outside = true};
static int64_t start_time;
static void (*inspector)(void);

static bool is_recording_file(void) {
    return journal_mode == JOURNAL_RECORDING && options.record_file;
}

void marks_start_clock(void) {
    start_time = clock_read(CLOCK_MONOTONIC);
}

void recorder_add_mark(const Mark *mark) {
    if (!is_recording_file()) return;
    Mark placed = *mark;
    placed.tick = scheduler_ticks();
    placed.time = (uint64_t)(clock_read(CLOCK_MONOTONIC) - start_time);
    mark_write(&unstored, &placed);
}

Buffer *marks_unstored(void) {
    return &unstored;
}

void recorder_set_inspector(void (*inspect)(void)) {
    inspector = inspect;
}

void marks_inspect(void) {
    if (inspector && is_recording_file()) inspector();
}
