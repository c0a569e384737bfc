/* A snapshot is a table of chunks, and a chunk is a row of pages. Snapshots share chunks, and
 * chunks share pages, so each of the three has a count of its users. */
#include "snapshot.h"

#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/heap.h"
#include "vitro/thread/thread.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PAGE_SIZE = 4096,
    PAGES_PER_CHUNK = sizeof(uintptr_t) * 8, /* a word has a bit for each */
    CHUNK_SIZE = PAGES_PER_CHUNK * PAGE_SIZE,
};

#define SLAB_SIZE MEGABYTE

typedef struct Page {
    union {
        size_t users;
        struct Page *next_free;
    };
    _Alignas(16) char bytes[PAGE_SIZE];
} Page;

typedef struct Chunk {
    size_t users;
    size_t size;    /* in bytes, with its pages */
    uintptr_t used; /* a bit for each page that it has */
    Page *pages[PAGES_PER_CHUNK];
} Chunk;

struct Snapshot {
    size_t users;
    size_t size;
    Table chunks; /* by address */
};

/* The snapshot last taken or restored. The world still equals it where nothing has been written. */
static Snapshot *base;
/* Stands for every page of zeros, such as those of a big array that is yet to be filled. */
static Page zeros;
static Page *free_pages;
static Area unused_slab;
static size_t memory;

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block) fatal("no memory is left for history: lower -XX:RewindMemory");
    memory += size;
    return block;
}

static void release(void *block, size_t size) {
    free(block);
    memory -= size;
}

/* Fresh memory costs more than the copy into it, so pages are reused, and new ones are asked for
 * many at a time. Huge pages cost five times as much where a hypervisor has taken them back. */
static Page *allocate_page(void) {
    memory += sizeof(Page);
    Page *page = free_pages;
    if (page) {
        free_pages = page->next_free;
        return page;
    }
    if (unused_slab.size < sizeof(Page)) {
        unused_slab = area_reserve(SLAB_SIZE);
        madvise(unused_slab.start, unused_slab.size, MADV_POPULATE_WRITE);
    }
    page = (Page *)unused_slab.start;
    unused_slab = (Area){unused_slab.start + sizeof(Page), unused_slab.size - sizeof(Page)};
    return page;
}

static void release_page(Page *page) {
    if (!page || page == &zeros || --page->users > 0) return;
    page->next_free = free_pages;
    free_pages = page;
    memory -= sizeof(Page);
}

static void release_chunk(Chunk *chunk) {
    if (--chunk->users > 0) return;
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        release_page(chunk->pages[i]);
    }
    release(chunk, sizeof *chunk);
}

static size_t table_memory(const Table *table) {
    return table->capacity * sizeof(TableEntry);
}

void snapshot_free(Snapshot *snapshot) {
    if (--snapshot->users > 0) return;
    for (TableEntry *entry = NULL; (entry = table_next(&snapshot->chunks, entry));) {
        release_chunk(entry->value);
    }
    memory -= table_memory(&snapshot->chunks);
    table_clear(&snapshot->chunks);
    release(snapshot, sizeof *snapshot);
}

size_t snapshots_memory(void) {
    return memory;
}

size_t snapshot_size(const Snapshot *snapshot) {
    return snapshot->size;
}

static void add_rewritten_bytes(Area area, void *total) {
    *(size_t *)total += world_rewritten_bytes(area);
}

size_t snapshot_rewritten_bytes(void) {
    size_t total = world_rewritten_bytes(world_used_blocks());
    heap_visit_used(add_rewritten_bytes, &total);
    return total;
}

static void become_base(Snapshot *snapshot) {
    snapshot->users++;
    if (base) snapshot_free(base);
    base = snapshot;
    world_watch_writes();
}

static Chunk *chunk_of(const Snapshot *snapshot, const char *address) {
    return snapshot ? table_get(&snapshot->chunks, (uintptr_t)address) : NULL;
}

static bool holds(const char *address, const Page *page) {
    return memcmp(address, page->bytes, PAGE_SIZE) == 0;
}

/* ---- Taking ---- */

/* `context` is a Table of each chunk's used pages. */
static void mark_used(Area area, void *context) {
    uintptr_t end = (uintptr_t)area.start + area.size;
    for (uintptr_t address = (uintptr_t)area.start; address < end;) {
        uintptr_t chunk = address - address % CHUNK_SIZE;
        size_t first = (address - chunk) / PAGE_SIZE;
        size_t last = (smaller_size(end - chunk, CHUNK_SIZE) - 1) / PAGE_SIZE;
        uintptr_t used = ((uintptr_t)2 << last) - ((uintptr_t)1 << first);
        table_put(context, chunk, (void *)(used | (uintptr_t)table_get(context, chunk)));
        address = chunk + CHUNK_SIZE;
    }
}

/* The caller counts itself among the users of the page that this returns. */
static Page *save_page(const char *address, Page *similar) {
    if (similar && holds(address, similar)) return similar;
    if (holds(address, &zeros)) return &zeros;
    Page *page = allocate_page();
    page->users = 0;
    memcpy(page->bytes, address, PAGE_SIZE);
    return page;
}

static Chunk *save_chunk(const char *address, uintptr_t used, const Chunk *similar) {
    Chunk *known = chunk_of(base, address);
    bool is_unwritten = known && world_is_unwritten(address);
    if (is_unwritten && known->used == used) return known;

    Chunk saved = {.size = sizeof saved, .used = used};
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        if (!(used >> i & 1)) continue;
        const char *bytes = address + i * PAGE_SIZE;
        Page *page = known ? known->pages[i] : NULL;
        bool is_same = page && (is_unwritten || holds(bytes, page));
        saved.pages[i] = is_same ? page : save_page(bytes, similar ? similar->pages[i] : NULL);
    }
    if (known && memcmp((void *)known->pages, (void *)saved.pages, sizeof saved.pages) == 0) {
        return known;
    }
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        if (!saved.pages[i] || saved.pages[i] == &zeros) continue;
        saved.pages[i]->users++;
        saved.size += sizeof(Page);
    }
    return memcpy(allocate(sizeof saved), &saved, sizeof saved);
}

Snapshot *snapshot_take(const Snapshot *similar) {
    Snapshot *snapshot = allocate(sizeof *snapshot);
    *snapshot = (Snapshot){.users = 1, .chunks.outside = true};
    mark_used(world_used_blocks(), &snapshot->chunks);
    heap_visit_used(mark_used, &snapshot->chunks);
    threads_visit_used_stacks(mark_used, &snapshot->chunks);
    for (TableEntry *entry = NULL; (entry = table_next(&snapshot->chunks, entry));) {
        const char *address = (const char *)(uintptr_t)entry->key;
        Chunk *chunk = save_chunk(address, (uintptr_t)entry->value, chunk_of(similar, address));
        chunk->users++;
        snapshot->size += chunk->size;
        entry->value = chunk;
    }
    memory += table_memory(&snapshot->chunks);
    snapshot->size += table_memory(&snapshot->chunks);
    become_base(snapshot);
    return snapshot;
}

/* ---- Restoring ---- */

static void restore_chunk(char *address, const Chunk *chunk) {
    const Chunk *known = world_is_unwritten(address) ? chunk_of(base, address) : NULL;
    if (known == chunk) return;
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        const Page *page = chunk->pages[i];
        if (!page || (known && known->pages[i] == page)) continue;
        char *bytes = address + i * PAGE_SIZE;
        /* Reading is quicker than writing, and leaves an untouched page untouched. */
        if (!holds(bytes, page)) memcpy(bytes, page->bytes, PAGE_SIZE);
    }
}

void snapshot_restore(Snapshot *snapshot) {
    for (TableEntry *entry = NULL; (entry = table_next(&snapshot->chunks, entry));) {
        restore_chunk((char *)(uintptr_t)entry->key, entry->value);
    }
    heap_note_restored();
    become_base(snapshot);
}
