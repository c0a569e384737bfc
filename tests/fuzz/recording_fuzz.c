/* Takes the input for a recording, and reads all of it as a replay and a summary would. No
 * program runs. */
#include "../../vm/outside/recording/journal_blocks.h"
#include "../../vm/outside/recording/landmarks.h"
#include "../../vm/outside/system.h"
#include "vitro/base/area.h"
#include "vitro/jni/request.h"
#include "vitro/recording/resource.h"
#include "vitro/recording/summary.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { GROWTH = 64, MOST_BLOCKS = 16, MOST_RESOURCES = 3, RAW_MUTATIONS_ONE_IN = 8 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static jmp_buf ended;
static bool is_reading;
static uint64_t ticks;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
_Noreturn void __real_exit(int status);

/* A replay that cannot go on says why, and exits. */
_Noreturn void __wrap_exit(int status) {
    if (is_reading) longjmp(ended, 1);
    __real_exit(status);
}

uint64_t __wrap_scheduler_ticks(void) {
    return ticks;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void touch(Bytes bytes) {
    volatile uLong sum = crc32_z(0, bytes.data, bytes.length);
    (void)sum;
}

static void read_entry(EntryKind kind) {
    static const int number_counts[ENTRY_KINDS] = {
        [ENTRY_NUMBER] = 1,    [ENTRY_INPUT] = 3,         [ENTRY_OVERFLOW] = 2,
        [ENTRY_BUS_ERROR] = 2, [ENTRY_SLICE_TIMEOUT] = 2, [ENTRY_CHANGED_MEMORY] = 1};
    /* The program is taken to be at the tick that the entry says. */
    journal_peek_numbers(&ticks, 1);
    if (kind == ENTRY_REQUEST) {
        Request request = request_replay();
        assert(request.operation < OPERATION_FIRST_QUERY);
        for (int i = 0; i < REQUEST_TEXTS; i++)
            touch(request.texts[i]);
        return;
    }
    journal_take(kind);
    for (int i = 0; i < number_counts[kind]; i++)
        journal_get_number();
    if (kind == ENTRY_BYTES || kind == ENTRY_MEMORY || kind == ENTRY_FACT ||
        kind == ENTRY_CHANGED_MEMORY) {
        touch(journal_get_bytes());
    }
}

static void read_journal(const RecordingFile *file) {
    options.replay_file = "input";
    journal_start_replay(file);
    is_reading = true;
    if (setjmp(ended) == 0) {
        while (journal_peek() != ENTRY_NONE)
            read_entry(journal_peek());
    }
    is_reading = false;
}

static void touch_text(const char *text) {
    if (text) touch((Bytes){(const uint8_t *)text, strlen(text)});
}

static void read_resources(Bytes resources) {
    for (Resource resource; resource_take(&resources, &resource);) {
        touch_text(resource.name);
        touch(resource.contents);
    }
}

static void read_summary(Bytes recording) {
    Summary summary;
    bool is_read = summary_read(recording, &summary);
    assert(is_read != (summary.file.problem[0] != '\0'));
    for (uint32_t i = 0; is_read && i < summary.preamble.command.count; i++)
        touch_text(summary.preamble.command.items[i]);
    for (uint32_t i = 0; is_read && i < summary.failures.count; i++) {
        const Mark *mark = summary.failures.items[i];
        const char *texts[] = {mark_kind_name(mark->kind),
                               mark->thread_name,
                               mark->test,
                               mark->exception,
                               mark->message,
                               mark->place,
                               mark->cause};
        for (size_t text = 0; text < COUNT_OF(texts); text++)
            touch_text(texts[text]);
    }
    summary_free(&summary);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_summary((Bytes){data, size});
    RecordingFile file;
    if (!recording_parse((Bytes){data, size}, READ_ALL, &file)) {
        assert(file.problem[0]);
        return 0;
    }
    Preamble preamble;
    if (preamble_parse(&file, &preamble)) options_restore(preamble.options);
    preamble_free(&preamble);
    landmarks_load(buffer_bytes(&file.landmarks));
    landmarks_unload();
    read_resources(buffer_bytes(&file.resources));
    read_journal(&file);
    recording_free(&file);
    return 0;
}

/* Mutating. A changed byte would only fail its checksum, so blocks are unpacked and packed again.
 */

typedef struct Repacker {
    Buffer file;
    uint32_t count;
    uint32_t victim;
} Repacker;

static void repack(Repacker *repacker, BlockKind kind, Bytes contents) {
    if (contents.length == 0) return;
    uint8_t *copy = memcpy(malloc(contents.length + GROWTH), contents.data, contents.length);
    size_t size = contents.length;
    if (repacker->count == repacker->victim) size = LLVMFuzzerMutate(copy, size, size + GROWTH);
    /* Now and then an entry comes to span two blocks. */
    size_t first = kind == BLOCK_JOURNAL && copy[size - 1] == repacker->victim ? size / 2 : 0;
    if (first > 0) {
        recording_append_block(&repacker->file, repacker->count++, kind, (Bytes){copy, first});
    }
    recording_append_block(&repacker->file, repacker->count++, kind,
                           (Bytes){copy + first, size - first});
    free(copy);
}

/* A seed has megabytes of classes, which would only slow the fuzzer down. */
static Bytes first_resources(Bytes resources) {
    Bytes rest = resources;
    Resource resource;
    for (int count = 0; resource_take(&rest, &resource);) {
        if (++count == MOST_RESOURCES)
            return (Bytes){resources.data, resources.length - rest.length};
    }
    return resources;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    RecordingFile file;
    if (seed % RAW_MUTATIONS_ONE_IN == 0 ||
        !recording_parse((Bytes){data, size}, READ_ALL, &file)) {
        return LLVMFuzzerMutate(data, size, room);
    }
    size_t count = smaller_size(file.journal.length / sizeof(StoredBlock), MOST_BLOCKS);
    Repacker repacker = {{.outside = true}, 0, seed / RAW_MUTATIONS_ONE_IN % (count + BLOCK_MARKS)};
    recording_append_signature(&repacker.file, file.version);
    repack(&repacker, BLOCK_PREAMBLE, buffer_bytes(&file.preamble));
    repack(&repacker, BLOCK_LANDMARKS, buffer_bytes(&file.landmarks));
    repack(&repacker, BLOCK_RESOURCES, first_resources(buffer_bytes(&file.resources)));
    repack(&repacker, BLOCK_MARKS, buffer_bytes(&file.marks));
    for (size_t i = 0; i < count; i++) {
        Buffer contents = {.outside = true};
        recording_expand((StoredBlock *)file.journal.data + i, &contents);
        repack(&repacker, BLOCK_JOURNAL, buffer_bytes(&contents));
        buffer_clear(&contents);
    }
    recording_free(&file);
    size = smaller_size(repacker.file.length, room);
    memcpy(data, repacker.file.data, size);
    buffer_clear(&repacker.file);
    return size;
}
