/* Opens the file of -XX:Replay, and says how its replay ends if not as the recorded run did. */
#include "recording.h"

#include "../system.h"
#include "journal_blocks.h"
#include "landmarks.h"
#include "preamble.h"
#include "vitro/heap/heap.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Preamble preamble;

PRINTF_LIKE(1) static bool refuse(const char *format, ...) {
    Buffer problem = {.outside = true};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&problem, format, arguments);
    va_end(arguments);
    dprintf(STDERR_FILENO, "vitro: cannot replay %s: %s\n", options.replay_file, problem.data);
    buffer_clear(&problem);
    return false;
}

static bool check_jdk(void) {
    Buffer jdk = {.outside = true};
    preamble_describe_jdk(&jdk);
    bool is_same = strcmp(jdk.data, preamble.jdk) == 0;
    if (!is_same) refuse("it was recorded on JDK %s, and this is JDK %s", preamble.jdk, jdk.data);
    buffer_clear(&jdk);
    return is_same;
}

bool replay_start(void) {
    static RecordingFile file;
    Bytes bytes = map_file(options.replay_file);
    if (!bytes.data) return refuse("%s", strerror(errno));
    if (!recording_parse(bytes, &file)) return refuse("%s", file.problem);
    if (!preamble_parse(buffer_bytes(&file.preamble), &preamble)) {
        return refuse("it is damaged: its preamble cannot be read");
    }
    if (!check_jdk()) return false;
    if (!landmarks_load(buffer_bytes(&file.landmarks))) {
        return refuse("it is damaged: its landmarks cannot be read");
    }
    if (!options_restore(preamble.options)) {
        return refuse("it is damaged: its options cannot be read");
    }
    options.slice_ticks = preamble.slice_ticks;
    journal_start_replay(&file);
    return true;
}

const char *tuning_recorded_intrinsics(void) {
    return preamble.intrinsics;
}

void replay_check_progress(uint64_t allocations) {
    uint64_t made = heap_next_number() - 1;
    if (made == allocations) return;
    journal_diverged("it has made %" PRIu64 " objects, not %" PRIu64, made, allocations);
}

void replay_check_pace(bool has_input) {
    static uint64_t input_tick;
    if (!options.replay_file || !journal_is_first_pass()) return;
    if (has_input) input_tick = scheduler_ticks();
    if (scheduler_ticks() > input_tick + 2 * (TICKS_BETWEEN_INPUTS + options.slice_ticks)) {
        journal_diverged("it runs on, and never comes to what was recorded next");
    }
}
