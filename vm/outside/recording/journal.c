#include "vitro/outside/journal.h"
#include "vitro/outside/late_journal.h"

#include "journal_blocks.h"
#include "recording.h"
#include "vitro/base/world.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Blocks are mostly sealed between slices, and much sooner than this. */
    LARGEST_OPEN_BLOCK = 16 * 1024 * 1024,
    DIGIT_BITS = 7,
    MORE_DIGITS = 0x80,
    LONGEST_NUMBER = 10,
    TICK_CHECK_MASK = 0x7f,
};

typedef struct Block {
    uint64_t position;
    Buffer bytes;
} Block;

JournalMode journal_mode;

static Block open_block = {.bytes.outside = true};
static List sealed_blocks = {.outside = true};
static void (*block_sink)(Bytes block);
static bool keeps_blocks;

static const RecordingFile *replayed_file;
static Block expanded_block = {.bytes.outside = true};
static const Block *read_block = &expanded_block;
static size_t read_offset;

static bool is_in_past;
static uint64_t present_position;
static JournalMode mode_before_scratch;

void journal_start_recording(void (*sink)(Bytes block), bool keeps) {
    block_sink = sink;
    keeps_blocks = keeps;
    journal_mode = JOURNAL_RECORDING;
}

void journal_keep_from_now(void) {
    journal_start_recording(block_sink, true);
}

void journal_start_replay(const RecordingFile *file) {
    replayed_file = file;
    expanded_block.position = expanded_block.bytes.length = read_offset = 0;
    journal_mode = JOURNAL_REPLAYING;
}

/* Writing. */

size_t journal_unsealed_size(void) {
    return open_block.bytes.length;
}

void journal_seal(void) {
    size_t size = open_block.bytes.length;
    if (size == 0) return;
    if (block_sink) block_sink((Bytes){(const uint8_t *)open_block.bytes.data, size});
    if (keeps_blocks) {
        Block *block = malloc(sizeof *block + size);
        if (!block) fatal("no memory is left for the journal");
        char *copy = memcpy(block + 1, open_block.bytes.data, size);
        *block = (Block){open_block.position, {.data = copy, .length = size}};
        list_add(&sealed_blocks, block);
    }
    open_block.position += size;
    open_block.bytes.length = 0;
    if (size > LARGEST_OPEN_BLOCK) buffer_clear(&open_block.bytes);
}

/* Whether the entry starts with the tick's low bits, to catch divergence. Inputs and rare failures
 * hold the whole tick instead. Memory entries hold none, since the interpreter does not store its
 * tick count before it reads memory. */
static bool has_tick_check(EntryKind kind) {
    return kind == ENTRY_NUMBER || kind == ENTRY_BYTES || kind == ENTRY_REQUEST ||
           kind == ENTRY_WAIT || kind == ENTRY_FACT;
}

void journal_begin(EntryKind kind) {
    if (open_block.bytes.length > LARGEST_OPEN_BLOCK) journal_seal();
    journal_put_number(kind);
    if (has_tick_check(kind)) journal_put_number(scheduler_ticks() & TICK_CHECK_MASK);
}

void journal_put_number(uint64_t number) {
    Buffer *bytes = &open_block.bytes;
    if (LIKELY(number < MORE_DIGITS && bytes->length + 1 < bytes->capacity)) {
        bytes->data[bytes->length++] = (char)number;
        return;
    }
    uint8_t digits[LONGEST_NUMBER];
    size_t count = 0;
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        digits[count++] = (uint8_t)(number | MORE_DIGITS);
    }
    digits[count++] = (uint8_t)number;
    buffer_append(bytes, digits, count);
}

void journal_put_bytes(Bytes bytes) {
    journal_put_number(bytes.data ? bytes.length + 1 : 0);
    if (bytes.data) buffer_append(&open_block.bytes, bytes.data, bytes.length);
}

/* Finding the block that holds a position. */

static int compare_position(uint64_t position, uint64_t start, size_t size) {
    if (position < start) return -1;
    return position - start >= size;
}

static int compare_sealed(const void *position, const void *item) {
    const Block *block = *(const Block *const *)item;
    return compare_position(*(const uint64_t *)position, block->position, block->bytes.length);
}

static int compare_stored(const void *position, const void *item) {
    const StoredBlock *block = item;
    return compare_position(*(const uint64_t *)position, block->position, block->size);
}

static const Block *block_in_memory(uint64_t position) {
    if (position >= open_block.position) return &open_block;
    const Block **found =
        (const Block **)bsearch(&position, (void *)sealed_blocks.items, sealed_blocks.count,
                                sizeof(void *), compare_sealed);
    if (!found) fatal("a replay starts in a part of the journal that was dropped");
    return *found;
}

static const StoredBlock *stored_block_at(uint64_t position) {
    const Buffer *blocks = &replayed_file->journal;
    return bsearch(&position, blocks->data, blocks->length / sizeof(StoredBlock),
                   sizeof(StoredBlock), compare_stored);
}

static void expand(const StoredBlock *stored) {
    if (!recording_expand(stored, &expanded_block.bytes)) journal_diverged("a block is damaged");
}

static const Block *block_in_file(uint64_t position) {
    const StoredBlock *stored = stored_block_at(position);
    expanded_block.position = stored ? stored->position : position;
    expanded_block.bytes.length = 0;
    if (stored) expand(stored);
    return &expanded_block;
}

static void seek(uint64_t position) {
    read_block = replayed_file ? block_in_file(position) : block_in_memory(position);
    read_offset = position - read_block->position;
}

/* Reading. */

static void join_next_stored_block(void) {
    const StoredBlock *stored =
        replayed_file ? stored_block_at(read_block->position + read_block->bytes.length) : NULL;
    if (!stored) replay_run_out();
    expand(stored);
}

static const uint8_t *take_bytes(size_t length) {
    while (length > read_block->bytes.length - read_offset) {
        join_next_stored_block();
    }
    read_offset += length;
    return (const uint8_t *)read_block->bytes.data + read_offset - length;
}

static bool has_come_to_crash(void) {
    size_t start = read_offset++;
    bool is_due = journal_get_number() <= scheduler_ticks();
    uint32_t thread_number = (uint32_t)journal_get_number();
    if (is_due) replay_note_crash(thread_number, journal_get_bytes());
    read_offset = start;
    return is_due;
}

EntryKind journal_peek(void) {
    if (read_offset == read_block->bytes.length) seek(read_block->position + read_offset);
    if (read_offset == read_block->bytes.length) return ENTRY_NONE;
    EntryKind kind = (uint8_t)read_block->bytes.data[read_offset];
    if (kind == ENTRY_NONE || kind >= ENTRY_KINDS) journal_diverged("an entry is of no known kind");
    return kind == ENTRY_CRASH && has_come_to_crash() ? ENTRY_NONE : kind;
}

void journal_peek_numbers(uint64_t *numbers, size_t count) {
    size_t start = read_offset++;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = journal_get_number();
    }
    read_offset = start;
}

void journal_take(EntryKind kind) {
    static const char *const names[] = {
        [ENTRY_NUMBER] = "a number from outside",
        [ENTRY_BYTES] = "bytes from outside",
        [ENTRY_MEMORY] = "off-heap memory",
        [ENTRY_REQUEST] = "a JNI call",
        [ENTRY_WAIT] = "a wait",
        [ENTRY_INPUT] = "the end of a slice",
        [ENTRY_FACT] = "cleared references",
        [ENTRY_OVERFLOW] = "a stack overflow",
        [ENTRY_BUS_ERROR] = "a bus error",
        [ENTRY_SLICE_TIMEOUT] = "the early end of a slice",
        [ENTRY_CRASH] = "a crash",
        [ENTRY_CHANGED_MEMORY] = "off-heap memory that has changed",
    };
    EntryKind next = journal_peek();
    if (next == ENTRY_NONE) replay_run_out();
    if (next != kind)
        journal_diverged("it comes to %s, but %s was recorded", names[kind], names[next]);
    read_offset++;
    if (has_tick_check(kind) && journal_get_number() != (scheduler_ticks() & TICK_CHECK_MASK)) {
        journal_diverged("it comes to %s at another tick than was recorded", names[kind]);
    }
}

uint64_t journal_get_number(void) {
    uint64_t number = 0;
    for (int shift = 0; shift < LONGEST_NUMBER * DIGIT_BITS; shift += DIGIT_BITS) {
        uint8_t digit = *take_bytes(1);
        number |= (uint64_t)(digit & ~MORE_DIGITS) << shift;
        if (!(digit & MORE_DIGITS)) return number;
    }
    journal_diverged("a number is too long");
}

Bytes journal_get_bytes(void) {
    uint64_t length = journal_get_number();
    return length ? (Bytes){take_bytes(length - 1), length - 1} : (Bytes){NULL, 0};
}

void journal_get_memory(void *place, size_t size) {
    Bytes recorded = journal_get_bytes();
    if (!recorded.data || recorded.length != size) {
        journal_diverged("%zu bytes are read, not %zu", size, recorded.length);
    }
    memcpy(place, recorded.data, size);
}

void journal_put_rare_failure(EntryKind kind, uint64_t place) {
    if (journal_mode != JOURNAL_RECORDING) return;
    journal_begin(kind);
    journal_put_number(scheduler_ticks());
    journal_put_number(place);
}

bool journal_take_rare_failure(EntryKind kind, uint64_t place) {
    uint64_t recorded[2];
    EntryKind next = journal_peek();
    /* The attempt may be the access that crashed, which leaves no entry of its own. */
    if (next == ENTRY_NONE && replay_has_met_crash()) replay_run_out();
    if (next != kind) return false;
    journal_peek_numbers(recorded, COUNT_OF(recorded));
    if (recorded[0] != scheduler_ticks() || recorded[1] != place) return false;
    journal_take(kind);
    journal_get_number();
    journal_get_number();
    return true;
}

void journal_check_fact(const char *what, Bytes fact) {
    if (!fact.data) fact.data = (const uint8_t *)"";
    if (journal_mode == JOURNAL_RECORDING) {
        journal_begin(ENTRY_FACT);
        journal_put_bytes(fact);
    } else if (journal_mode == JOURNAL_REPLAYING) {
        journal_take(ENTRY_FACT);
        Bytes recorded = journal_get_bytes();
        if (!recorded.data || recorded.length != fact.length ||
            memcmp(recorded.data, fact.data, fact.length) != 0) {
            journal_diverged("%s is not as it was recorded", what);
        }
    }
}

static bool has_diverged;

bool journal_has_diverged(void) {
    return has_diverged;
}

void journal_diverged(const char *format, ...) {
    has_diverged = true;
    va_list arguments;
    va_start(arguments, format);
    dprintf(STDERR_FILENO,
            "vitro: the replay has diverged from the recorded run at tick %" PRIu64 ": ",
            scheduler_ticks());
    vdprintf(STDERR_FILENO, format, arguments);
    dprintf(STDERR_FILENO, "\n");
    va_end(arguments);
    exit(EXIT_FAILURE);
}

/* Moving in time. */

static uint64_t end_position(void) {
    return open_block.position + open_block.bytes.length;
}

uint64_t journal_position(void) {
    return replayed_file || is_in_past ? read_block->position + read_offset : end_position();
}

void journal_replay_from(uint64_t position) {
    if (!is_in_past) present_position = journal_position();
    is_in_past = true;
    journal_mode = JOURNAL_REPLAYING;
    seek(position);
}

void journal_resume_live(void) {
    if (replayed_file && is_in_past) seek(present_position);
    is_in_past = false;
    journal_mode = replayed_file ? JOURNAL_REPLAYING : JOURNAL_RECORDING;
}

void journal_set_scratch(bool is_scratch) {
    if (is_scratch == (journal_mode == JOURNAL_SCRATCH)) return;
    if (is_scratch) mode_before_scratch = journal_mode;
    journal_mode = is_scratch ? JOURNAL_SCRATCH : mode_before_scratch;
}

bool journal_is_first_pass(void) {
    return !is_in_past && journal_mode != JOURNAL_SCRATCH;
}

void journal_forget_before(uint64_t position) {
    uint32_t dropped = 0;
    for (; dropped < sealed_blocks.count; dropped++) {
        Block *block = sealed_blocks.items[dropped];
        if (block->position + block->bytes.length > position) break;
        if (is_in_past && block == read_block) break;
        free(block);
    }
    if (dropped == 0) return;
    sealed_blocks.count -= dropped;
    memmove((void *)sealed_blocks.items, (void *)(sealed_blocks.items + dropped),
            sealed_blocks.count * sizeof(void *));
}

size_t journal_memory(void) {
    const Block *oldest = sealed_blocks.count ? sealed_blocks.items[0] : &open_block;
    return end_position() - oldest->position;
}
