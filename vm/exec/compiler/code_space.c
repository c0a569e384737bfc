/* The memory of compiled code. It only grows, and no page is ever writable and executable. */
#include "units.h"

#include "vitro/base/machine.h"

#include <sys/mman.h>

#define LARGEST_SPACE (256 * MEGABYTE)

enum { CODE_ALIGNMENT = 64 };

static Area space;
static size_t used;
static size_t overheads;
static bool is_full;

static void reserve(void) {
    enum { SHARE_OF_A_LIMIT = 8 };
    size_t size = machine_address_space(LARGEST_SPACE * SHARE_OF_A_LIMIT) / SHARE_OF_A_LIMIT;
    char *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) space = (Area){start, size};
}

static bool protect(size_t size, int protection) {
    char *first_page = space.start + used / PAGE_MULTIPLE * PAGE_MULTIPLE;
    return mprotect(first_page, (size_t)(space.start + used + size - first_page), protection) == 0;
}

Code code_space_add(Bytes machine_code, size_t overhead) {
    if (!space.start) reserve();
    size_t size = align_up(machine_code.length, CODE_ALIGNMENT);
    is_full |= used + size + overheads + overhead > space.size;
    if (is_full || !protect(size, PROT_READ | PROT_WRITE)) return NULL;
    char *start = memcpy(space.start + used, machine_code.data, machine_code.length);
    if (!protect(size, PROT_READ | PROT_EXEC)) {
        /* The system forbids it, so there is no earlier code that has lost its page. */
        is_full = true;
        return NULL;
    }
    __builtin___clear_cache(start, start + size);
    used += size;
    overheads += overhead;
    return (Code)(void *)start;
}

bool code_space_is_full(void) {
    return is_full;
}
