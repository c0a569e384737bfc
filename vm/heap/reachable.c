/* Finds the objects that the program can still reach, without collecting the others. */
#include "roots.h"

#include "vitro/base/world.h"

#include <limits.h>
#include <stdlib.h>

typedef struct Walk {
    uint8_t *marks; /* a bit for each word of the heap's area; only touched pages cost memory */
    List unscanned;
    Table class_handles;
    const Object *target;  /* whose referrers are wanted; or NULL */
    bool refers_to_target; /* the object that is being scanned does */
} Walk;

static size_t word_of(const void *address) {
    return (size_t)((const char *)address - heap->old.start) / WORD_SIZE;
}

static bool is_marked(const Walk *walk, const Object *object) {
    size_t word = word_of(object);
    return walk->marks[word / CHAR_BIT] >> word % CHAR_BIT & 1;
}

static void reach(Object **place, void *context) {
    Walk *walk = context;
    if (!*place) return;
    walk->refers_to_target |= *place == walk->target;
    if (is_marked(walk, *place)) return;
    size_t word = word_of(*place);
    walk->marks[word / CHAR_BIT] |= (uint8_t)(1 << word % CHAR_BIT);
    list_add(&walk->unscanned, *place);
}

static void scan(Walk *walk, Object *object) {
    walk->refers_to_target = false;
    reach(&object->class->mirror, walk);
    object_visit_references(object, reach, walk);
    if (object->class == roots_virtual_thread_class())
        roots_visit_virtual_thread(object, reach, walk);
    if (!object->class->is_mirror_class) return;
    handles_visit_class(&walk->class_handles, mirror_class(object), reach, walk);
    /* Links between classes keep them loaded, but are no references to a debugger. */
    bool refers_to_target = walk->refers_to_target;
    class_visit_dependencies(mirror_class(object), reach, walk);
    walk->refers_to_target = refers_to_target;
}

void heap_walk_referrers(const Object *target, void (*visit)(Object *object, void *context),
                         void *context) {
    Walk walk = {
        .target = target,
        .marks = calloc(word_of(allocator->top) / CHAR_BIT + 1, 1),
        .unscanned.outside = true,
        .class_handles = handles_index_by_class(),
    };
    if (!walk.marks) fatal("no memory is left to search the heap");
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (class_is_permanent(class)) reach(&class->mirror, &walk);
    }
    roots_visit_firm(COLLECTION_FULL, reach, &walk);
    held_visit(reach, &walk);
    while (walk.unscanned.count > 0) {
        Object *object = walk.unscanned.items[--walk.unscanned.count];
        scan(&walk, object);
        if (!target || walk.refers_to_target) visit(object, context);
    }
    table_clear(&walk.class_handles);
    list_clear(&walk.unscanned);
    free(walk.marks);
}

void heap_walk_reachable(void (*visit)(Object *object, void *context), void *context) {
    heap_walk_referrers(NULL, visit, context);
}
