#include "recording.h"

#include "inputs.h"
#include "journal_blocks.h"
#include "system.h"
#include "vitro/heap.h"
#include "vitro/journal.h"
#include "vitro/loop.h"
#include "vitro/options.h"
#include "vitro/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    USUAL_BLOCK = 256 * 1024,
    FLUSH_MILLISECONDS = 250, /* the most that kill -9 loses */
    IMAGE_SAMPLE = 64 * 1024, /* of lib/modules: part of its index, which any change upsets */
    EXIT_PATIENCE_SECONDS = 2,
};

static int output = -1;
static uint32_t blocks_written;
static uv_timer_t flush_timer;
static sem_t exit_recorded;

static uint64_t allocation_count(void) {
    return (allocator->next_header >> HEADER_NUMBER_SHIFT) - 1;
}

/* Files. */

/* The bytes stay mapped. `data` is NULL, with errno set, if that fails. */
static Bytes map_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return (Bytes){NULL, 0};
    struct stat status = {0};
    fstat(descriptor, &status);
    size_t size = (size_t)status.st_size;
    void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    int error = S_ISDIR(status.st_mode) ? EISDIR : errno;
    close(descriptor);
    errno = error;
    return data == MAP_FAILED ? (Bytes){NULL, 0} : (Bytes){data, size};
}

static Bytes map_jdk_file(const char *name) {
    Buffer path = {.outside = true};
    buffer_format(&path, "%s/%s", options.java_home, name);
    Bytes bytes = map_file(path.data);
    buffer_clear(&path);
    return bytes;
}

/* As "17.0.9+9 (image of 128903984 bytes, 5f3a09c1)". */
static void describe_jdk(Buffer *text) {
    static const char key[] = "JAVA_RUNTIME_VERSION=\"";
    Bytes release = map_jdk_file("release");
    const char *version =
        release.data ? memmem(release.data, release.length, key, strlen(key)) : NULL;
    if (version) {
        version += strlen(key);
        const char *end =
            memchr(version, '"', release.length - (size_t)(version - (char *)release.data));
        if (end) buffer_append(text, version, (size_t)(end - version));
    }
    Bytes image = map_jdk_file("lib/modules");
    size_t sample = image.length < IMAGE_SAMPLE ? image.length : IMAGE_SAMPLE;
    buffer_format(text, " (image of %zu bytes, %08lx)", image.length,
                  crc32_z(0, image.data, sample));
}

/* Recording. */

static void close_output(void) {
    close(output);
    output = -1;
}

static bool write_out(Buffer *bytes) {
    bool is_written = write_fully(output, (Bytes){(const uint8_t *)bytes->data, bytes->length});
    int error = errno;
    buffer_clear(bytes);
    errno = error;
    return is_written;
}

static void store_block(Bytes block) {
    for (size_t done = 0; output >= 0 && done < block.length; done += LARGEST_BLOCK) {
        size_t size = block.length - done < LARGEST_BLOCK ? block.length - done : LARGEST_BLOCK;
        Buffer stored = {.outside = true};
        recording_append_block(&stored, blocks_written++, (Bytes){block.data + done, size});
        if (write_out(&stored)) continue;
        dprintf(STDERR_FILENO, "vitro: the recording %s ends here, and the program goes on: %s\n",
                options.record_file, strerror(errno));
        close_output();
    }
}

/* The first block: the JDK's description and a NUL, and then the options. */
static bool write_preamble(void) {
    Buffer preamble = {.outside = true};
    describe_jdk(&preamble);
    buffer_append(&preamble, "", 1);
    options_save(&preamble);
    Buffer stored = {.outside = true};
    recording_append_signature(&stored);
    recording_append_block(&stored, blocks_written++,
                           (Bytes){(uint8_t *)preamble.data, preamble.length});
    buffer_clear(&preamble);
    return write_out(&stored);
}

static bool open_output(const char *path) {
    const mode_t owner_only = S_IRUSR | S_IWUSR;
    output = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, owner_only);
    struct stat status;
    /* A file that was there already keeps its mode unless it is told otherwise. */
    bool is_open = output >= 0 && fstat(output, &status) == 0 &&
                   (!S_ISREG(status.st_mode) || fchmod(output, owner_only) == 0);
    if (is_open && write_preamble()) return true;
    dprintf(STDERR_FILENO, "vitro: cannot record to %s: %s\n", path, strerror(errno));
    return false;
}

/* A block that ends between slices says so, and can then be replayed to its very end. */
static void end_block(void) {
    if (journal_mode != JOURNAL_RECORDING) return;
    if (loop_is_between_slices() && !thread_current()) {
        inputs_record((Input){.kind = INPUT_PROGRESS, .number = allocation_count()});
    }
    journal_seal();
}

static void on_flush_timer(uv_timer_t *timer) {
    (void)timer;
    end_block();
}

void recording_follow_slice(void) {
    if (journal_mode != JOURNAL_RECORDING) return;
    if (journal_unsealed_size() >= USUAL_BLOCK) end_block();
    if (output < 0 || uv_is_active((uv_handle_t *)&flush_timer)) return;
    if (!flush_timer.loop) uv_timer_init(loop_handle(), &flush_timer);
    uv_timer_start(&flush_timer, on_flush_timer, FLUSH_MILLISECONDS, 0);
}

void journal_note_interference(void) {
    if (output < 0) return;
    journal_seal();
    if (output >= 0) close_output();
    dprintf(STDERR_FILENO, "vitro: the recording %s ends here, where a debugger changes the run\n",
            options.record_file);
}

/* Replaying. */

static bool refuse_replay(const char *problem) {
    dprintf(STDERR_FILENO, "vitro: cannot replay %s: %s\n", options.replay_file, problem);
    return false;
}

static bool adopt_preamble(const Buffer *preamble) {
    const char *end = memchr(preamble->data, '\0', preamble->length);
    if (!end) return refuse_replay("it is damaged: it names no JDK");
    Buffer jdk = {.outside = true};
    describe_jdk(&jdk);
    if (strcmp(jdk.data, preamble->data) != 0) {
        Buffer problem = {.outside = true};
        buffer_format(&problem, "it was recorded on JDK %s, and this is JDK %s", preamble->data,
                      jdk.data);
        return refuse_replay(problem.data);
    }
    buffer_clear(&jdk);
    Bytes saved = {(const uint8_t *)end + 1, preamble->length - strlen(preamble->data) - 1};
    return options_restore(saved) || refuse_replay("it is damaged: its options cannot be read");
}

static bool start_replay(void) {
    static RecordingFile file;
    static Buffer preamble = {.outside = true};
    Bytes bytes = map_file(options.replay_file);
    if (!bytes.data) return refuse_replay(strerror(errno));
    if (!recording_parse(bytes, &file)) return refuse_replay(file.problem);
    if (!recording_expand(&file.blocks[0], &preamble)) {
        return refuse_replay("it is damaged: its first block cannot be decompressed");
    }
    if (!adopt_preamble(&preamble)) return false;
    journal_start_replay(&file);
    return true;
}

void recording_check_progress(uint64_t allocations) {
    if (allocations == allocation_count()) return;
    journal_diverged("it has made %" PRIu64 " objects, not %" PRIu64, allocation_count(),
                     allocations);
}

static void report_end(void) {
    dprintf(STDERR_FILENO,
            "vitro: the recording was cut short, and ends here, at tick %" PRIu64 "\n",
            scheduler_ticks());
}

void recording_reach_end(void) {
    static bool is_reported;
    if (!options.jdwp) recording_run_out();
    if (!is_reported) report_end();
    is_reported = true;
}

void recording_run_out(void) {
    if (!options.replay_file) journal_diverged("it runs past the end of the journal");
    report_end();
    exit(EXIT_FAILURE);
}

/* The end of the process. */

static void finish_output(void) {
    journal_seal();
    if (output >= 0) close_output();
}

void recording_receive_exit(int status) {
    if (journal_mode == JOURNAL_REPLAYING) exit(status);
    finish_output();
    sem_post(&exit_recorded);
}

/* Foreign code has called exit on a carrier, and only the loop may write the journal. */
static void exit_from_carrier(int status) {
    inputs_post((Input){.kind = INPUT_EXIT, .number = (uint32_t)status});
    struct timespec deadline = {time(NULL) + EXIT_PATIENCE_SECONDS, 0};
    sem_timedwait(&exit_recorded, &deadline);
}

static void at_exit(int status, void *unused) {
    (void)unused;
    if (!allocator || !allocator->next_header) return;
    if (output >= 0 && loop_turns_elsewhere()) {
        exit_from_carrier(status);
    } else if (output >= 0) {
        inputs_record((Input){.kind = INPUT_EXIT, .number = (uint32_t)status});
        finish_output();
    }
    if (options.print_ticks) {
        dprintf(STDERR_FILENO, "ticks: %" PRIu64 ", allocations: %" PRIu64 "\n", scheduler_ticks(),
                allocation_count());
    }
}

bool journal_start(void) {
    sem_init(&exit_recorded, 0, 0);
    on_exit(at_exit, NULL);
    if (options.replay_file) return start_replay();
    if (options.record_file && !open_output(options.record_file)) return false;
    if (options.record_file || options.rewind) {
        journal_start_recording(options.record_file ? store_block : NULL, options.rewind);
    }
    return true;
}
