/* The symbol table: open addressing, at most half full. */
#include "vitro/base/symbol.h"

#include "vitro/base/area.h"
#include "vitro/base/world.h"

#include <string.h>

/* Enough for the class library's start-up, which then never waits for the table to grow. */
enum { INITIAL_CAPACITY = 1 << 16 };

static const Symbol **slots;
static size_t capacity;
static size_t count;

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ (hash >> 29);
}

static uint64_t word_at(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word;
}

/* A word at a time; the last word may overlap the one before it. */
static uint32_t hash_text(const char *text, size_t length) {
    uint64_t hash = length;
    uint64_t last = 0;
    if (length >= sizeof last) {
        for (size_t i = 0; i + sizeof last < length; i += sizeof last) {
            hash = mix(hash, word_at(text + i));
        }
        last = word_at(text + length - sizeof last);
    } else {
        for (size_t i = 0; i < length; i++) {
            last = (last | (uint8_t)text[i]) << 8;
        }
    }
    return (uint32_t)mix(mix(hash, last), 0);
}

static void grow(void) {
    const Symbol **old_slots = slots;
    size_t old_capacity = capacity;
    capacity = capacity ? capacity * 2 : INITIAL_CAPACITY;
    slots = (const Symbol **)area_reserve(capacity * sizeof(Symbol *)).start;
    /* Reading a fresh page and then writing it would fault twice. */
    memset((void *)slots, 0, capacity * sizeof(Symbol *));
    if (!old_slots) return;

    for (size_t i = 0; i < old_capacity; i++) {
        if (!old_slots[i]) continue;
        size_t index = old_slots[i]->hash & (capacity - 1);
        while (slots[index]) {
            index = (index + 1) & (capacity - 1);
        }
        slots[index] = old_slots[i];
    }
    area_release((Area){(char *)old_slots, old_capacity * sizeof(Symbol *)});
}

static const Symbol *new_symbol(const char *text, size_t length, uint32_t hash) {
    Symbol *symbol = store_allocate(sizeof(Symbol) + length + 1);
    symbol->hash = hash;
    symbol->length = (uint32_t)length;
    memcpy(symbol->text, text, length);
    return symbol;
}

const Symbol *symbol_intern(const char *text, size_t length) {
    if (UNLIKELY(count * 2 >= capacity)) grow();
    if (length == 0) text = ""; /* an empty Buffer has no data */
    uint32_t hash = hash_text(text, length);
    size_t index = hash & (capacity - 1);
    for (; slots[index]; index = (index + 1) & (capacity - 1)) {
        const Symbol *symbol = slots[index];
        if (symbol->hash != hash || symbol->length != length) continue;
        if (memcmp(symbol->text, text, length) == 0) return symbol;
    }
    count++;
    slots[index] = new_symbol(text, length, hash);
    return slots[index];
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}
