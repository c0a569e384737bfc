/* Walks the common collections in the order of their iterators. A racing thread may have left one
 * in any state, so every index is checked, and `add` bounds every walk. */
#include "library.h"

#include "vitro/corelib/fields.h"

enum { DEEPEST_TREE = 64 };

static int32_t length_of(const Object *array) {
    return array ? ((const Array *)array)->length : 0;
}

static const Object *element_of(const Object *array, int32_t index) {
    return array_reference((const Array *)array, index);
}

static void add_first(Elements *elements, const Object *array, int32_t count) {
    for (int32_t i = 0; i < count && i < length_of(array); i++) {
        if (!elements->add(elements, element_of(array, i), NULL)) return;
    }
}

/* ---- Lists and queues ---- */

static void visit_array_list(const Object *list, Elements *elements) {
    add_first(elements, REFERENCE_OF(list, "elementData"), FIELD_OF(list, "size").as_int);
}

static void visit_vector(const Object *list, Elements *elements) {
    add_first(elements, REFERENCE_OF(list, "elementData"), FIELD_OF(list, "elementCount").as_int);
}

static void visit_priority_queue(const Object *queue, Elements *elements) {
    add_first(elements, REFERENCE_OF(queue, "queue"), FIELD_OF(queue, "size").as_int);
}

static void visit_whole_array(const Object *array, Elements *elements) {
    add_first(elements, array, INT32_MAX);
}

static void visit_array_without_gaps(const Object *array, Elements *elements) {
    for (int32_t i = 0; i < length_of(array); i++) {
        if (element_of(array, i) && !elements->add(elements, element_of(array, i), NULL)) return;
    }
}

static void visit_deque(const Object *deque, Elements *elements) {
    const Object *array = REFERENCE_OF(deque, "elements");
    int32_t length = length_of(array);
    for (int32_t i = FIELD_OF(deque, "head").as_int; i >= 0 && i < length; i = (i + 1) % length) {
        if (!element_of(array, i) || !elements->add(elements, element_of(array, i), NULL)) return;
    }
}

static void visit_linked_list(const Object *node, Elements *elements) {
    while (node && elements->add(elements, REFERENCE_OF(node, "item"), NULL))
        node = REFERENCE_OF(node, "next");
}

/* A concurrent queue has nodes without an item, and a removed node points to itself. */
static void visit_linked_queue(const Object *node, Elements *elements) {
    for (const Object *previous = NULL; node && node != previous;) {
        const Object *item = REFERENCE_OF(node, "item");
        if (item && !elements->add(elements, item, NULL)) return;
        previous = node;
        node = REFERENCE_OF(node, "next");
    }
}

static void visit_single(const Object *element, Elements *elements) {
    elements->add(elements, element, NULL);
}

static void visit_nothing(const Object *collection, Elements *elements) {
    (void)collection;
    (void)elements;
}

/* A missing second element is a plain Object. */
static void visit_one_or_two(const Object *collection, Elements *elements) {
    const Object *second = REFERENCE_OF(collection, "e1");
    bool wants_more = elements->add(elements, REFERENCE_OF(collection, "e0"), NULL);
    if (wants_more && second && second->class->super) elements->add(elements, second, NULL);
}

/* ---- Maps ---- */

static bool add_entry(Elements *elements, const Object *node) {
    const Object *value = REFERENCE_OF(node, "value");
    return elements->add(elements, REFERENCE_OF(node, "key"),
                         value ? value : REFERENCE_OF(node, "val"));
}

/* A ConcurrentHashMap keeps a crowded bucket's nodes behind a TreeBin, which has no key. */
static void visit_buckets(const Object *table, Elements *elements) {
    for (int32_t i = 0; i < length_of(table); i++) {
        const Object *node = element_of(table, i);
        if (REFERENCE_OF(node, "first")) node = REFERENCE_OF(node, "first");
        for (; node && !REFERENCE_OF(node, "nextTable"); node = REFERENCE_OF(node, "next")) {
            if (!add_entry(elements, node)) return;
        }
    }
}

static void visit_linked_entries(const Object *node, Elements *elements) {
    while (node && add_entry(elements, node))
        node = REFERENCE_OF(node, "after");
}

static bool visit_subtree(const Object *node, Elements *elements, int depth) {
    if (!node || depth > DEEPEST_TREE) return !node;
    return visit_subtree(REFERENCE_OF(node, "left"), elements, depth + 1) &&
           add_entry(elements, node) &&
           visit_subtree(REFERENCE_OF(node, "right"), elements, depth + 1);
}

static void visit_tree(const Object *root, Elements *elements) {
    visit_subtree(root, elements, 0);
}

static void visit_pairs(const Object *table, Elements *elements) {
    for (int32_t i = 0; i + 1 < length_of(table); i += 2) {
        const Object *key = element_of(table, i);
        if (key && !elements->add(elements, key, element_of(table, i + 1))) return;
    }
}

static void visit_map_of_one(const Object *map, Elements *elements) {
    elements->add(elements, REFERENCE_OF(map, "k0"), REFERENCE_OF(map, "v0"));
}

static void visit_singleton_map(const Object *map, Elements *elements) {
    elements->add(elements, REFERENCE_OF(map, "k"), REFERENCE_OF(map, "v"));
}

/* ---- The table ---- */

typedef struct Layout {
    const char *class_name;
    bool is_map;
    const char *field; /* the one that `visit` gets; NULL for the collection itself */
    void (*visit)(const Object *object, Elements *elements); /* NULL if the field is a collection */
} Layout;

#define UTIL "java/util/"

static const Layout layouts[] = {
    {UTIL "ArrayList", false, NULL, visit_array_list},
    {UTIL "Vector", false, NULL, visit_vector},
    {UTIL "PriorityQueue", false, NULL, visit_priority_queue},
    {UTIL "ArrayDeque", false, NULL, visit_deque},
    {UTIL "LinkedList", false, "first", visit_linked_list},
    {UTIL "Arrays$ArrayList", false, "a", visit_whole_array},
    {UTIL "HashSet", false, "map", NULL},
    {UTIL "TreeSet", false, "m", NULL},
    {UTIL "HashMap", true, "table", visit_buckets},
    {UTIL "Hashtable", true, "table", visit_buckets},
    {UTIL "Properties", true, "map", NULL},
    {UTIL "LinkedHashMap", true, "head", visit_linked_entries},
    {UTIL "TreeMap", true, "root", visit_tree},
    {UTIL "ImmutableCollections$List12", false, NULL, visit_one_or_two},
    {UTIL "ImmutableCollections$ListN", false, "elements", visit_whole_array},
    {UTIL "ImmutableCollections$Set12", false, NULL, visit_one_or_two},
    {UTIL "ImmutableCollections$SetN", false, "elements", visit_array_without_gaps},
    {UTIL "ImmutableCollections$Map1", true, NULL, visit_map_of_one},
    {UTIL "ImmutableCollections$MapN", true, "table", visit_pairs},
    {UTIL "Collections$EmptyList", false, NULL, visit_nothing},
    {UTIL "Collections$EmptySet", false, NULL, visit_nothing},
    {UTIL "Collections$EmptyMap", true, NULL, visit_nothing},
    {UTIL "Collections$SingletonList", false, "element", visit_single},
    {UTIL "Collections$SingletonSet", false, "element", visit_single},
    {UTIL "Collections$SingletonMap", true, NULL, visit_singleton_map},
    {UTIL "Collections$UnmodifiableCollection", false, "c", NULL},
    {UTIL "Collections$SynchronizedCollection", false, "c", NULL},
    {UTIL "Collections$UnmodifiableMap", true, "m", NULL},
    {UTIL "Collections$SynchronizedMap", true, "m", NULL},
    {UTIL "Collections$SetFromMap", false, "m", NULL},
    {UTIL "concurrent/ConcurrentHashMap", true, "table", visit_buckets},
    {UTIL "concurrent/ConcurrentHashMap$KeySetView", false, "map", NULL},
    {UTIL "concurrent/ConcurrentLinkedQueue", false, "head", visit_linked_queue},
    {UTIL "concurrent/LinkedBlockingQueue", false, "head", visit_linked_queue},
    {UTIL "concurrent/CopyOnWriteArrayList", false, "array", visit_whole_array},
    {UTIL "concurrent/CopyOnWriteArraySet", false, "al", NULL},
};

static const Layout *layout_of(const Class **class) {
    static Table by_name = {.outside = true};
    for (size_t i = by_name.count; i < COUNT_OF(layouts); i++)
        table_put(&by_name, (uintptr_t)symbol_of(layouts[i].class_name), (void *)&layouts[i]);
    for (; *class; *class = (*class)->super) {
        const Layout *layout = table_get(&by_name, (uintptr_t)(*class)->name);
        if (layout) return layout;
    }
    return NULL;
}

/* A set that wraps a map shows only the map's keys. */
bool visit_elements(const Object *collection, Elements *elements) {
    enum { MOST_WRAPPERS = 8 };
    for (int wrappers = 0; collection && wrappers < MOST_WRAPPERS; wrappers++) {
        const Class *class = collection->class;
        const Layout *layout = layout_of(&class);
        if (!layout) return false;
        if (wrappers == 0) elements->is_map = layout->is_map;
        if (layout->field) {
            const Field *field = class_find_field(class, symbol_of(layout->field), NULL);
            if (!field) return false;
            collection = OBJECT_FIELD(Object *, collection, field->offset);
        }
        if (!layout->visit) continue;
        layout->visit(collection, elements);
        return true;
    }
    return false;
}
