/* The world's allocator: a free list for each size class, and a pointer to bump when that list is
 * empty. All of its state lies at the start of its own area, so a checkpoint restores it together
 * with the blocks. */
#include "base.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"

#include <stdarg.h>
#include <string.h>

/* Sizes go up by GRAIN to SMALL_LIMIT, and then in STEPS steps to each doubling. */
enum {
    GRAIN = 16,
    SMALL_LIMIT_SHIFT = 9,
    SMALL_LIMIT = 1 << SMALL_LIMIT_SHIFT,
    SMALL_CLASSES = SMALL_LIMIT / GRAIN,
    STEPS_SHIFT = 2,
    STEPS = 1 << STEPS_SHIFT,
    CLASS_COUNT = SMALL_CLASSES + STEPS * (32 - SMALL_LIMIT_SHIFT),
};

#define LARGEST_BLOCK (2 * GIGABYTE)

/* Precedes each block. */
typedef struct Header {
    uint32_t size; /* as asked for */
    uint32_t is_in_use;
} Header;

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct Blocks {
    char *top; /* where the next header goes */
    char *end;
    FreeBlock *free[CLASS_COUNT];
} Blocks;

typedef struct SizeClass {
    size_t index;
    size_t block_size; /* with the header */
} SizeClass;

static Blocks *blocks;

void blocks_create(Area area) {
    blocks = (Blocks *)area.start;
    blocks->top = area.start + align_up(sizeof(Blocks), GRAIN) + GRAIN - sizeof(Header);
    blocks->end = area.start + area.size;
}

Area world_used_blocks(void) {
    return (Area){(char *)blocks, (size_t)(blocks->top - (char *)blocks)};
}

static SizeClass size_class_of(size_t size) {
    if (size > LARGEST_BLOCK) fatal("cannot allocate %zu bytes of metadata", size);
    size_t block_size = align_up(size + sizeof(Header), GRAIN);
    if (block_size <= SMALL_LIMIT) return (SizeClass){block_size / GRAIN - 1, block_size};

    size_t doubling = 63 - (size_t)__builtin_clzll(block_size - 1);
    size_t step_shift = doubling - STEPS_SHIFT;
    size_t step = ((block_size - 1) >> step_shift) - STEPS;
    return (SizeClass){SMALL_CLASSES + (doubling - SMALL_LIMIT_SHIFT) * STEPS + step,
                       align_up(block_size, (size_t)1 << step_shift)};
}

static Header *header_of(void *block) {
    return (Header *)block - 1;
}

static void *take_block(SizeClass size_class) {
    FreeBlock *block = blocks->free[size_class.index];
    if (block) {
        blocks->free[size_class.index] = block->next;
        return block;
    }
    if (size_class.block_size > (size_t)(blocks->end - blocks->top)) {
        fatal("the %zu MB for classes, code and threads are used up",
              (size_t)(blocks->end - (char *)blocks) / MEGABYTE);
    }
    char *fresh = blocks->top + sizeof(Header);
    blocks->top += size_class.block_size;
    return fresh;
}

void *world_allocate(size_t size) {
    void *block = take_block(size_class_of(size));
    *header_of(block) = (Header){(uint32_t)size, true};
    /* Even a block that was never allocated may hold data, left from before a checkpoint was
     * restored. */
    return memset(block, 0, size);
}

void *world_reallocate(void *block, size_t size) {
    if (!block) return world_allocate(size);
    size_t old_size = header_of(block)->size;
    if (size_class_of(size).index == size_class_of(old_size).index) {
        if (size > old_size) memset((char *)block + old_size, 0, size - old_size);
        header_of(block)->size = (uint32_t)size;
        return block;
    }
    void *moved = memcpy(world_allocate(size), block, smaller_size(size, old_size));
    world_free(block);
    return moved;
}

void world_free(void *block) {
    if (!block) return;
    Header *header = header_of(block);
    if (header->is_in_use != true) fatal("world_free was given a block that is not in use");
    header->is_in_use = false;
    if (header->size >= MEGABYTE) area_discard((Area){block, header->size});

    FreeBlock **list = &blocks->free[size_class_of(header->size).index];
    ((FreeBlock *)block)->next = *list;
    *list = block;
}

void world_free_variable(void *variable) {
    world_free(*(void **)variable);
}

char *world_format(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return text.data;
}
