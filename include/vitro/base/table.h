/* Growable containers. A zeroed one is empty, and takes its memory from the world, so restoring a
 * checkpoint restores its contents. Set `outside` to use malloc instead, for contents that must
 * survive that. Clearing a container frees its memory. */
#ifndef VITRO_BASE_TABLE_H
#define VITRO_BASE_TABLE_H

#include "vitro/base/types.h"

#include <stdarg.h>

/* Pointers, in order. */
typedef struct List {
    void **items;
    uint32_t count;
    uint32_t capacity;
    bool outside;
} List;

void list_add(List *list, void *item);
/* Removes the first such item and keeps the others' order. False if there is none. */
bool list_remove(List *list, const void *item);
void list_clear(List *list);

typedef struct TableEntry {
    uint64_t key;
    void *value;
} TableEntry;

/* A hash table from numbers or pointers to non-NULL pointers. */
typedef struct Table {
    TableEntry *entries;
    uint32_t count;
    uint32_t capacity;
    bool outside;
} Table;

void *table_get(const Table *table, uint64_t key);
void table_put(Table *table, uint64_t key, void *value);
/* Returns the value that was removed, or NULL. */
void *table_remove(Table *table, uint64_t key);
/* Returns the entry after `previous`, or the first one for NULL. The order may depend on addresses,
 * so the program must not be able to see it. */
TableEntry *table_next(const Table *table, const TableEntry *previous);
void table_clear(Table *table);

/* Bytes or text. Once anything is appended, a NUL follows the last byte. */
typedef struct Buffer {
    char *data;
    size_t length;
    size_t capacity;
    bool outside;
} Buffer;

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer->data, buffer->length};
}

void buffer_append(Buffer *buffer, const void *data, size_t length);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void buffer_clear(Buffer *buffer);

#endif
