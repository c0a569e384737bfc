/* A snapshot is a table of chunks, and a chunk a row of pages. Both are counted and shared. */
#include "snapshot.h"

#include "vitro/heap.h"
#include "vitro/table.h"
#include "vitro/thread.h"
#include "vitro/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_SIZE = 4096,
    PAGES_PER_CHUNK = sizeof(uintptr_t) * 8, /* a word has a bit for each */
    CHUNK_SIZE = PAGES_PER_CHUNK * PAGE_SIZE,
};

typedef struct Page {
    size_t users;
    _Alignas(16) char bytes[PAGE_SIZE];
} Page;

typedef struct Chunk {
    size_t users;
    uintptr_t used; /* which pages it has */
    Page *pages[PAGES_PER_CHUNK];
} Chunk;

struct Snapshot {
    size_t users;
    Table chunks; /* by address */
};

/* The one last taken or restored, which the world still is where it has not been written. */
static Snapshot *base;
/* Stands for every page of zeros, such as those of a big array that is yet to be filled. */
static Page zeros;
static size_t memory;
static bool follows_writes;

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

static void release_chunk(Chunk *chunk) {
    if (--chunk->users > 0) return;
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        Page *page = chunk->pages[i];
        if (page && page != &zeros && --page->users == 0) release(page, sizeof *page);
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

void snapshots_follow_writes(bool follows) {
    if (follows != follows_writes) world_watch_writes(follows);
    follows_writes = follows;
}

static void become_base(Snapshot *snapshot) {
    snapshot->users++;
    if (base) snapshot_free(base);
    base = snapshot;
    if (follows_writes) world_watch_writes(true);
}

static Chunk *base_chunk(const char *address) {
    return base ? table_get(&base->chunks, (uintptr_t)address) : NULL;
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

/* Its users are counted later. */
static Page *copy_page(const char *address) {
    if (holds(address, &zeros)) return &zeros;
    Page *page = allocate(sizeof *page);
    page->users = 0;
    memcpy(page->bytes, address, PAGE_SIZE);
    return page;
}

static Chunk *save_chunk(const char *address, uintptr_t used) {
    Chunk *known = base_chunk(address);
    bool is_unwritten = known && world_is_unwritten(address);
    if (is_unwritten && known->used == used) return known;

    Chunk saved = {.used = used};
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        if (!(used >> i & 1)) continue;
        const char *bytes = address + i * PAGE_SIZE;
        Page *page = known ? known->pages[i] : NULL;
        saved.pages[i] = page && (is_unwritten || holds(bytes, page)) ? page : copy_page(bytes);
    }
    if (known && memcmp((void *)known->pages, (void *)saved.pages, sizeof saved.pages) == 0) {
        return known;
    }
    for (size_t i = 0; i < PAGES_PER_CHUNK; i++) {
        if (saved.pages[i]) saved.pages[i]->users++;
    }
    return memcpy(allocate(sizeof saved), &saved, sizeof saved);
}

Snapshot *snapshot_take(void) {
    Snapshot *snapshot = allocate(sizeof *snapshot);
    *snapshot = (Snapshot){.users = 1, .chunks.outside = true};
    mark_used(world_used_blocks(), &snapshot->chunks);
    heap_visit_used(mark_used, &snapshot->chunks);
    threads_visit_used_stacks(mark_used, &snapshot->chunks);
    for (TableEntry *entry = NULL; (entry = table_next(&snapshot->chunks, entry));) {
        Chunk *chunk = save_chunk((const char *)(uintptr_t)entry->key, (uintptr_t)entry->value);
        chunk->users++;
        entry->value = chunk;
    }
    memory += table_memory(&snapshot->chunks);
    become_base(snapshot);
    return snapshot;
}

/* ---- Restoring ---- */

static void restore_chunk(char *address, const Chunk *chunk) {
    const Chunk *known = world_is_unwritten(address) ? base_chunk(address) : NULL;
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
