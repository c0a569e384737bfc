/* Opens the file of -XX:Replay, and says how its replay ends if not as the recorded run did. */
#include "recording.h"

#include "journal_blocks.h"
#include "landmarks.h"
#include "vitro/base/files.h"
#include "vitro/base/release.h"
#include "vitro/outside/recorder.h"
#include "vitro/outside/upcalls.h"
#include "vitro/recording/preamble.h"
#include "vitro/thread/thread.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static RecordingFile file;
static Preamble preamble;
static bool is_on_other_build;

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

/* A JDK of another release is of no use to the replay. */
static bool adopt_release(void) {
    if (preamble.release > INT_MAX || !jdk_release_is_supported((int)preamble.release)) {
        return refuse("it was recorded on JDK %" PRIu64 ", and this Vitro runs JDK " SUPPORTED_JDKS,
                      preamble.release);
    }
    if (jdk_release() != (int)preamble.release) options.java_home = NULL;
    jdk_set_release((int)preamble.release);
    return true;
}

/* Format 1 carries none of the JDK's classes, so it needs the very build that it was made on. */
static bool check_jdk(void) {
    Buffer jdk = {.outside = true};
    if (options.java_home) describe_jdk_build(&jdk);
    is_on_other_build = !jdk.data || strcmp(jdk.data, preamble.jdk) != 0;
    bool is_usable = file.version > 1 || !is_on_other_build;
    if (!is_usable) {
        refuse("it was recorded on JDK %s, and %s%s", preamble.jdk,
               jdk.data ? "this is JDK " : "format 1 needs that JDK", jdk.data ? jdk.data : "");
    }
    buffer_clear(&jdk);
    return is_usable;
}

bool replay_start(void) {
    Bytes bytes = map_file(options.replay_file);
    if (!bytes.data) return refuse("%s", strerror(errno));
    if (!recording_parse(bytes, READ_ALL, &file)) return refuse("%s", file.problem);
    if (!preamble_parse(&file, &preamble) || preamble.slice_ticks > LONGEST_SLICE) {
        return refuse("it is damaged: its preamble cannot be read");
    }
    if (!check_jdk() || !adopt_release()) return false;
    if (!resources_load(buffer_bytes(&file.resources))) {
        return refuse("it is damaged: its classes cannot be read");
    }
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

uint32_t recording_version(void) {
    return file.version ? file.version : RECORDING_VERSION;
}

bool recording_is_portable(void) {
    return (options.record_file || options.replay_file) && recording_version() > 1;
}

bool replay_has_recorded_jdk(void) {
    return !is_on_other_build;
}

Bytes replay_marks(void) {
    return buffer_bytes(&file.marks);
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
