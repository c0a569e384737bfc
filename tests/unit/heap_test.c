/* The collectors, on made-up classes, against a model of the object graph. */
#include "vitro/base/world.h"
#include "vitro/class/class.h"
#include "vitro/heap/handle.h"
#include "vitro/heap/heap.h"
#include "vitro/options/options.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define HEAP_SIZE (4 * MEGABYTE)

enum { ROOTS = 64, LONG_ARRAY = 70000 };

/* Each reference has the number of the object that it should point to beside it. */
typedef struct Node {
    Object object;
    Object *next;
    uint64_t next_number;
} Node;

static const uint32_t node_offsets[] = {offsetof(Node, next)};
static Class node_class = {.instance_size = sizeof(Node), .references = {1, node_offsets}};
static Class array_class = {
    .component = &node_class, .element_type = TYPE_OBJECT, .element_size = sizeof(Object *)};

static Object *new_node(void) {
    return heap_new_object(NULL, &node_class);
}

static void link_nodes(Object *from, Object *to) {
    heap_store(&((Node *)from)->next, to);
    ((Node *)from)->next_number = to ? object_number(to) : 0;
}

static void assert_links_hold(const Object *object) {
    enum { CHECKED_LINKS = 20 };
    for (int i = 0; object && i < CHECKED_LINKS; i++) {
        const Node *node = (const Node *)object;
        assert_ptr_equal(object->class, &node_class);
        assert_int_equal(node->next ? object_number(node->next) : 0, node->next_number);
        object = node->next;
    }
}

static void collect_young_generation(void) {
    uint64_t count = heap_collections(COLLECTION_YOUNG).count;
    while (heap_collections(COLLECTION_YOUNG).count == count) {
        new_node();
    }
}

static void a_changing_graph_survives(void **state) {
    (void)state;
    enum { ROUNDS = 1000000, ROUNDS_PER_FULL_COLLECTION = 300000 };
    Object *roots[ROOTS] = {0};
    HOLD_ALL(roots, ROOTS);
    Array *old = heap_new_array(NULL, &array_class, LONG_ARRAY);
    HOLD(old);
    unsigned seed = 3;
    for (int round = 1; round <= ROUNDS; round++) {
        Object *node = new_node();
        Object **root = &roots[rand_r(&seed) % ROOTS];
        int32_t index = rand_r(&seed) % (LONG_ARRAY / 10) * 10;
        Object *element = ARRAY_ELEMENTS(Object *, old)[index];
        assert_links_hold(element);
        switch (rand_r(&seed) % 16) {
        case 0: link_nodes(node, *root); break;
        case 1: array_set_reference(old, index, *root); break;
        case 2: link_nodes(element ? element : node, *root); break;
        default: break;
        }
        *root = node;
        if (round % ROUNDS_PER_FULL_COLLECTION == 0) heap_collect_fully("test");
    }
    assert_true(heap_collections(COLLECTION_YOUNG).count > 20);
}

static void survivors_are_promoted_in_the_end(void **state) {
    (void)state;
    heap_collect_fully("test");
    Handle handle = handle_create(new_node());
    collect_young_generation();
    assert_int_equal(heap_usage(SPACE_SURVIVOR).used + heap_usage(SPACE_OLD).used, sizeof(Node));
    for (int i = 0; i < 10; i++) {
        collect_young_generation();
    }
    assert_int_equal(heap_usage(SPACE_SURVIVOR).used, 0);
    assert_int_equal(heap_usage(SPACE_OLD).used, sizeof(Node));
    handle_release(handle);
}

static void weak_handles_follow_or_clear(void **state) {
    (void)state;
    Handle strong = handle_create(new_node());
    Handle kept = handle_create_weak(*strong);
    Handle lost = handle_create_weak(new_node());
    collect_young_generation();
    assert_null(*lost);
    heap_collect_fully("test");
    assert_non_null(*kept);
    assert_ptr_equal(*kept, *strong);
    handle_release(strong);
    heap_collect_fully("test");
    assert_null(*kept);
}

static void a_variable_may_be_held_twice(void **state) {
    (void)state;
    Object *first = new_node();
    HOLD(first);
    new_node();
    Object *second = new_node();
    HOLD(second);
    HOLD_AS(again, &second, 1);
    link_nodes(first, second);
    heap_collect_fully("test");
    assert_ptr_equal(((Node *)first)->next, second);
}

static void a_full_heap_refuses_and_recovers(void **state) {
    (void)state;
    Object *chain = NULL;
    HOLD(chain);
    size_t filled = 0;
    for (Object *node; (node = new_node()); filled += sizeof(Node)) {
        link_nodes(node, chain);
        chain = node;
    }
    assert_in_range(filled, HEAP_SIZE / 10 * 9, HEAP_SIZE);
    assert_null(heap_new_array(NULL, &array_class, LONG_ARRAY));
    chain = NULL;
    Array *array = heap_new_array(NULL, &array_class, LONG_ARRAY);
    for (int i = 0; i < LONG_ARRAY; i++) {
        assert_null(ARRAY_ELEMENTS(Object *, array)[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changing_graph_survives),
        cmocka_unit_test(survivors_are_promoted_in_the_end),
        cmocka_unit_test(weak_handles_follow_or_clear),
        cmocka_unit_test(a_variable_may_be_held_twice),
        cmocka_unit_test(a_full_heap_refuses_and_recovers),
    };
    options.maximum_heap_size = HEAP_SIZE;
    world_create(HEAP_SIZE);
    heap_create();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
