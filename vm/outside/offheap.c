/* Off-heap memory is outside: what the program reads there is journaled, and a replay touches none
 * of it. */
#include "vitro/journal.h"
#include "vitro/outside.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reallocation {
    void *block;
    size_t size;
} Reallocation;

static void *pointer_to(int64_t address) {
    return (void *)(intptr_t)address;
}

static int64_t reallocate(void *context) {
    const Reallocation *wanted = context;
    return (intptr_t)realloc(wanted->block, wanted->size);
}

int64_t offheap_reallocate(int64_t address, size_t size) {
    if (journal_mode == JOURNAL_SCRATCH) return 0;
    return outside_number(reallocate, &(Reallocation){pointer_to(address), size});
}

void offheap_free(int64_t address) {
    if (journal_is_live()) free(pointer_to(address));
}

void offheap_read(int64_t address, void *into, size_t size) {
    if (journal_is_live()) memcpy(into, pointer_to(address), size);
    if (journal_mode == JOURNAL_SCRATCH) memset(into, 0, size);
    if (journal_mode != JOURNAL_OFF) outside_memory(into, size);
}

void offheap_write(int64_t address, const void *from, size_t size) {
    if (journal_is_live()) memcpy(pointer_to(address), from, size);
}

void offheap_fill(int64_t address, uint8_t value, size_t size) {
    if (journal_is_live()) memset(pointer_to(address), value, size);
}

void offheap_copy(int64_t from, int64_t to, size_t size) {
    if (journal_is_live()) memmove(pointer_to(to), pointer_to(from), size);
}
