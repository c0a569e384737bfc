/* The journal in memory: a list of blocks, each holding whole entries. */
#include "vitro/journal.h"

#include "vitro/table.h"
#include "vitro/thread.h"
#include "vitro/world.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 256 * 1024, DIGIT_BITS = 7, MORE_DIGITS = 0x80, LONGEST_NUMBER = 10 };

typedef struct Block {
    uint64_t position;
    Buffer bytes;
} Block;

JournalMode journal_mode;

static List blocks = {.outside = true};
static uint32_t read_block;
static size_t read_offset;

static Block *last_block(void) {
    return blocks.count ? blocks.items[blocks.count - 1] : NULL;
}

static uint64_t end_position(void) {
    const Block *last = last_block();
    return last ? last->position + last->bytes.length : 0;
}

void journal_begin(EntryKind kind) {
    if (!last_block() || last_block()->bytes.length >= BLOCK_SIZE) {
        Block *block = malloc(sizeof *block);
        if (!block) fatal("no memory is left for the journal");
        *block = (Block){end_position(), {.outside = true}};
        list_add(&blocks, block);
    }
    journal_put_number(kind);
}

void journal_put_number(uint64_t number) {
    uint8_t digits[LONGEST_NUMBER];
    size_t count = 0;
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        digits[count++] = (uint8_t)(number | MORE_DIGITS);
    }
    digits[count++] = (uint8_t)number;
    buffer_append(&last_block()->bytes, digits, count);
}

void journal_put_bytes(Bytes bytes) {
    journal_put_number(bytes.data ? bytes.length + 1 : 0);
    if (bytes.data) buffer_append(&last_block()->bytes, bytes.data, bytes.length);
}

static const uint8_t *take_bytes(size_t length) {
    const Block *block = blocks.items[read_block];
    if (length > block->bytes.length - read_offset) journal_diverged("an entry is cut short");
    read_offset += length;
    return (const uint8_t *)block->bytes.data + read_offset - length;
}

EntryKind journal_peek(void) {
    const Block *block = blocks.items[read_block];
    if (read_offset < block->bytes.length) return (EntryKind)block->bytes.data[read_offset];
    if (read_block + 1 == blocks.count) return ENTRY_NONE;
    read_block++;
    read_offset = 0;
    return journal_peek();
}

void journal_take(EntryKind kind) {
    if (journal_peek() != kind) journal_diverged("entry %d is not %d", journal_peek(), kind);
    read_offset++;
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

void journal_diverged(const char *format, ...) {
    fatal("the replay has diverged: %s", format);
}

uint64_t journal_position(void) {
    if (journal_is_live()) return end_position();
    return ((const Block *)blocks.items[read_block])->position + read_offset;
}

void journal_replay_from(uint64_t position) {
    read_block = blocks.count - 1;
    while (((const Block *)blocks.items[read_block])->position > position) {
        read_block--;
    }
    read_offset = position - ((const Block *)blocks.items[read_block])->position;
    journal_mode = JOURNAL_REPLAYING;
}

bool journal_is_first_pass(void) {
    return journal_is_live();
}
