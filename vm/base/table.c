/* Lists, hash tables and buffers. */
#include "vitro/base/table.h"

#include "vitro/base/area.h"
#include "vitro/base/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8, FIRST_BUFFER_CAPACITY = 56 };

static void *resize(void *memory, size_t size, bool outside) {
    if (!outside) return world_reallocate(memory, size);
    memory = realloc(memory, size);
    if (!memory) fatal("cannot allocate %zu bytes", size);
    return memory;
}

static void release(void *memory, bool outside) {
    if (outside) {
        free(memory);
    } else {
        world_free(memory);
    }
}

void list_add(List *list, void *item) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : FIRST_CAPACITY;
        list->items = resize(list->items, list->capacity * sizeof(void *), list->outside);
    }
    list->items[list->count++] = item;
}

bool list_remove(List *list, const void *item) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] != item) continue;
        list->count--;
        memmove(&list->items[i], &list->items[i + 1], (list->count - i) * sizeof(void *));
        return true;
    }
    return false;
}

void list_clear(List *list) {
    release(list->items, list->outside);
    *list = (List){.outside = list->outside};
}

/* Tables probe linearly. An entry is empty when its value is NULL. */

static uint32_t home_index(const Table *table, uint64_t key) {
    uint64_t hash = (key ^ (key >> 32)) * HASH_MULTIPLIER;
    return (uint32_t)(hash >> (64 - __builtin_ctz(table->capacity)));
}

/* The key's entry, or the empty one where it belongs. */
static TableEntry *find_entry(const Table *table, uint64_t key) {
    uint32_t index = home_index(table, key);
    while (table->entries[index].value && table->entries[index].key != key) {
        index = (index + 1) & (table->capacity - 1);
    }
    return &table->entries[index];
}

static void grow_table(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    size_t size = table->capacity * sizeof(TableEntry);
    table->entries = memset(resize(NULL, size, table->outside), 0, size);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value) *find_entry(table, old.entries[i].key) = old.entries[i];
    }
    release(old.entries, old.outside);
}

void *table_get(const Table *table, uint64_t key) {
    return table->count ? find_entry(table, key)->value : NULL;
}

void table_put(Table *table, uint64_t key, void *value) {
    if (table->count >= table->capacity / 8 * 5) grow_table(table);
    TableEntry *entry = find_entry(table, key);
    if (!entry->value) table->count++;
    *entry = (TableEntry){key, value};
}

/* Moves later entries back into the hole, if their search passes through it. */
static void close_hole(Table *table, uint32_t hole) {
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = (hole + 1) & mask; table->entries[i].value; i = (i + 1) & mask) {
        uint32_t home = home_index(table, table->entries[i].key);
        if (((i - home) & mask) < ((i - hole) & mask)) continue;
        table->entries[hole] = table->entries[i];
        hole = i;
    }
    table->entries[hole].value = NULL;
}

void *table_remove(Table *table, uint64_t key) {
    if (table->count == 0) return NULL;
    TableEntry *entry = find_entry(table, key);
    void *value = entry->value;
    if (!value) return NULL;
    close_hole(table, (uint32_t)(entry - table->entries));
    table->count--;
    return value;
}

TableEntry *table_next(const Table *table, const TableEntry *previous) {
    size_t first = previous ? (size_t)(previous - table->entries) + 1 : 0;
    for (size_t i = first; i < table->capacity; i++) {
        if (table->entries[i].value) return &table->entries[i];
    }
    return NULL;
}

void table_clear(Table *table) {
    release(table->entries, table->outside);
    *table = (Table){.outside = table->outside};
}

/* Makes room for that many more bytes and a NUL, and returns where they go. */
static char *make_room(Buffer *buffer, size_t length) {
    size_t needed = buffer->length + length + 1;
    if (needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_BUFFER_CAPACITY;
        buffer->capacity = larger_size(needed, doubled);
        buffer->data = resize(buffer->data, buffer->capacity, buffer->outside);
    }
    return buffer->data + buffer->length;
}

void buffer_append(Buffer *buffer, const void *data, size_t length) {
    char *end = make_room(buffer, length);
    if (length > 0) memcpy(end, data, length);
    end[length] = '\0';
    buffer->length += length;
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0) fatal("cannot format \"%s\"", format);
    vsnprintf(make_room(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    buffer->length += (size_t)length;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

void buffer_clear(Buffer *buffer) {
    release(buffer->data, buffer->outside);
    *buffer = (Buffer){.outside = buffer->outside};
}
