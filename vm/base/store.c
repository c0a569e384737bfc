/* The store: memory beside the world that is never freed. */
#include "vitro/base/area.h"
#include "vitro/base/world.h"

#include <sanitizer/lsan_interface.h>

#pragma weak __lsan_register_root_region

#define CHUNK_SIZE (16 * MEGABYTE)

static Area unused;

/* Tells LeakSanitizer to scan the chunk, since tables in the store point to memory from malloc. */
static void add_chunk(size_t size) {
    unused = area_reserve(size);
    if (__lsan_register_root_region) __lsan_register_root_region(unused.start, unused.size);
}

void *store_allocate(size_t size) {
    size = align_up(size, sizeof(uint64_t));
    if (UNLIKELY(size >= unused.size)) add_chunk(larger_size(size, CHUNK_SIZE));
    void *block = unused.start;
    unused.start += size;
    unused.size -= size;
    return block;
}
