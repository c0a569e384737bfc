/* Unsafe's blocks of memory, in the heap or outside it. */
#include <string.h>

#include "addresses.h"
#include "faults.h"
#include "vitro/outside/outside.h"

/* With no base, the offset is an address outside the heap. */
typedef struct Place {
    char *base;
    int64_t offset;
} Place;

static Place place_of(const Slot *base_and_offset) {
    return (Place){(char *)base_and_offset[0].as_object, base_and_offset[1].as_long};
}

static bool copy_plainly(Place from, Place to, size_t size) {
    if (!from.base && !to.base) return offheap_copy(from.offset, to.offset, size);
    if (!from.base) return offheap_read(from.offset, to.base + to.offset, size);
    if (!to.base) return offheap_write(to.offset, from.base + from.offset, size);
    memmove(to.base + to.offset, from.base + from.offset, size);
    return true;
}

/* The library lets a copy start in a primitive array only, but its offset may be the header's. */
static bool copy(Place from, Place to, size_t size) {
    const Object *source = (const Object *)from.base;
    if (!source || !is_read_journaled(source, from.offset, size)) {
        return copy_plainly(from, to, size);
    }
    WORLD_SCOPED char *bytes = world_allocate(size);
    read_through_journal(source, from.offset, bytes, size);
    return copy_plainly((Place){bytes, 0}, to, size);
}

BUILTIN(allocate_memory) {
    return long_value(offheap_reallocate(0, (size_t)arguments[1].as_long));
}

BUILTIN(reallocate_memory) {
    return long_value(offheap_reallocate(arguments[1].as_long, (size_t)arguments[3].as_long));
}

BUILTIN(free_memory) {
    offheap_free(arguments[1].as_long);
    return NO_VALUE;
}

/* this, base, offset, size, value */
BUILTIN(set_memory) {
    Place place = place_of(&arguments[1]);
    size_t size = (size_t)arguments[4].as_long;
    uint8_t value = (uint8_t)arguments[6].as_int;
    if (place.base) {
        memset(place.base + place.offset, value, size);
    } else {
        require_access(thread, offheap_fill(place.offset, value, size));
    }
    return NO_VALUE;
}

/* this, source base and offset, target base and offset, size */
BUILTIN(copy_memory) {
    size_t size = (size_t)arguments[7].as_long;
    require_access(thread, copy(place_of(&arguments[1]), place_of(&arguments[4]), size));
    return NO_VALUE;
}

static void reverse_each_element(char *bytes, size_t size, size_t element_size) {
    for (char *element = bytes; element < bytes + size; element += element_size) {
        for (char *low = element, *high = element + element_size - 1; low < high; low++, high--) {
            char swapped = *low;
            *low = *high;
            *high = swapped;
        }
    }
}

/* As copyMemory0, and then the size of an element. */
BUILTIN(copy_swap_memory) {
    Place from = place_of(&arguments[1]);
    Place to = place_of(&arguments[4]);
    int64_t size = arguments[7].as_long;
    /* Where the two overlap, nothing may be overwritten before it is read. */
    bool backward = from.base == to.base && from.offset < to.offset;
    char chunk[4096];
    bool is_copied = true;
    for (int64_t done = 0; done < size && is_copied;) {
        int64_t length = size - done < (int64_t)sizeof chunk ? size - done : (int64_t)sizeof chunk;
        int64_t start = backward ? size - done - length : done;
        is_copied =
            copy((Place){from.base, from.offset + start}, (Place){chunk, 0}, (size_t)length);
        reverse_each_element(chunk, (size_t)length, (size_t)arguments[9].as_long);
        is_copied &=
            copy_plainly((Place){chunk, 0}, (Place){to.base, to.offset + start}, (size_t)length);
        done += length;
    }
    require_access(thread, is_copied);
    return NO_VALUE;
}

static const BuiltinRow memory_builtins[] = {
    {"allocateMemory0", "(J)J", allocate_memory, ALL_JDKS},
    {"reallocateMemory0", "(JJ)J", reallocate_memory, ALL_JDKS},
    {"freeMemory0", "(J)V", free_memory, ALL_JDKS},
    {"setMemory0", "(Ljava/lang/Object;JJB)V", set_memory, ALL_JDKS},
    {"copyMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJ)V", copy_memory, ALL_JDKS},
    {"copySwapMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJJ)V", copy_swap_memory, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/misc/Unsafe", memory_builtins)
