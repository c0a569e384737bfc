#include "addresses.h"

#include "../support.h"
#include "vitro/corelib/mirror.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

/* For each word that a file's replay has given the program, what the place holds in this process.
 * So a program can still copy a reference or a class from one object to another as a long. */
static WORLD_STATE(Table, actual_words);

/* A map's offsets ascend. */
static bool overlaps_reference(ReferenceMap map, size_t offset, size_t size) {
    for (uint32_t i = 0; i < map.count && map.offsets[i] < offset + size; i++) {
        if (offset < map.offsets[i] + sizeof(Object *)) return true;
    }
    return false;
}

static bool overlaps_vm_word(const Class *class, size_t offset) {
    return offset < sizeof(Object) + sizeof(void *) && class->depth > 0 &&
           jdk_has_vm_word(class->ancestors[1]->name);
}

bool may_hold_address(const Object *object, int64_t offset, size_t size) {
    const Class *class = object->class;
    size_t start = (size_t)offset;
    if (is_added_offset(object, offset)) return false;
    if (offset < (int64_t)sizeof(Object) || start + size > heap_object_size(object)) return true;
    if (class->component) return class->element_type == TYPE_OBJECT && start + size > sizeof(Array);
    if (overlaps_reference(class->references, start, size)) return true;
    if (class->is_mirror_class &&
        overlaps_reference(mirror_class(object)->static_references, start, size)) {
        return true;
    }
    return overlaps_vm_word(class, start);
}

/* Format 1 has no entry for such a read. */
static void read_address(const Object *object, int64_t offset, void *into, size_t size) {
    memmove(into, (const char *)object + offset, size);
    if (recording_version() == 1) return;
    void *actual = NULL;
    bool is_word = size == sizeof actual;
    if (is_word) memcpy(&actual, into, size);
    outside_memory(into, size);
    if (!is_word || !options.replay_file) return;
    uint64_t given;
    memcpy(&given, into, size);
    if (given && actual) table_put(actual_words, given, actual);
}

void read_through_journal(const Object *object, int64_t offset, void *into, size_t size) {
    if (may_hold_address(object, offset, size)) {
        read_address(object, offset, into, size);
    } else {
        memmove(into, object_bytes_at(object, offset), size);
        outside_nan(into, size);
    }
}

void write_address(Object *object, int64_t offset, const void *from, size_t size) {
    void *place = (char *)object + offset;
    uint64_t given = 0;
    if (size == sizeof given) memcpy(&given, from, size);
    void *actual = given ? table_get(actual_words, given) : NULL;
    bool is_null = size == sizeof given && !given;
    if (actual) {
        memcpy(place, (const void *)&actual, size);
    } else if (is_null || !options.replay_file || recording_version() == 1) {
        memmove(place, from, size);
    } else {
        journal_diverged("with Unsafe, the program overwrites a header or a reference in a %s",
                         class_external_name(object->class));
    }
}
