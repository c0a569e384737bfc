/* The store: memory beside the world that is never freed. */
#include "vitro/area.h"
#include "vitro/world.h"

#define CHUNK_SIZE (16 * MEGABYTE)

static Area unused;

void *store_allocate(size_t size) {
    size = align_up(size, sizeof(uint64_t));
    if (UNLIKELY(size >= unused.size)) unused = area_reserve(larger_size(size, CHUNK_SIZE));
    void *block = unused.start;
    unused.start += size;
    unused.size -= size;
    return block;
}
