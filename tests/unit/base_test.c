/* The world's allocator, stacks, symbols and containers. */
#include "vitro/base/area.h"
#include "vitro/base/symbol.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void assert_filled(const uint8_t *block, size_t from, size_t to, uint8_t value) {
    while (from < to && block[from] == value) {
        from++;
    }
    assert_true(from >= to);
}

static void blocks_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    enum { BLOCKS = 200, ROUNDS = 5000, LARGEST_SHIFT = 17 };
    uint8_t *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        int i = rand_r(&seed) % BLOCKS;
        size_t size = (size_t)rand_r(&seed) % ((size_t)1 << rand_r(&seed) % LARGEST_SHIFT);
        if (round % 3 == 0) {
            world_free(blocks[i]);
            blocks[i] = NULL;
            sizes[i] = 0;
        }
        blocks[i] = world_reallocate(blocks[i], size);
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        assert_filled(blocks[i], 0, smaller_size(size, sizes[i]), (uint8_t)(i + 1));
        assert_filled(blocks[i], sizes[i], size, 0);
        memset(blocks[i], i + 1, size);
        sizes[i] = size;
    }
}

static void freed_blocks_are_reused(void **state) {
    (void)state;
    world_free(world_allocate(3 * MEGABYTE));
    size_t used = world_used_blocks().size;
    for (int i = 0; i < 10; i++) {
        world_free(world_allocate(3 * MEGABYTE));
    }
    assert_int_equal(world_used_blocks().size, used);
}

static void stacks_are_reused_by_size_or_refused(void **state) {
    (void)state;
    Stack *small = stack_allocate(MEGABYTE);
    stack_release(small);
    Stack *large = stack_allocate(2 * MEGABYTE);
    assert_true(large->area.start > small->area.start + small->area.size);
    assert_ptr_equal(stack_allocate(MEGABYTE), small);
    assert_null(stack_allocate(4096 * GIGABYTE));
}

static void equal_names_are_one_symbol(void **state) {
    (void)state;
    enum { NAMES = 100000 }; /* enough to make the table grow twice */
    const Symbol *first = symbol_of("java/lang/Object");
    for (int i = 0; i < NAMES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%.*s%d", i % 12, "abcdefghijkl", i);
        assert_string_equal(symbol_of(name)->text, name);
        assert_ptr_equal(symbol_of(name), symbol_of(name));
    }
    assert_ptr_equal(symbol_intern("java/lang/Objects", 16), first);
    assert_ptr_equal(symbol_intern(NULL, 0), SYMBOL(""));
}

static void a_table_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 500, ROUNDS = 50000, KEY_SHIFT = 12 };
    void *expected[KEYS] = {0};
    Table table = {0};
    unsigned seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t i = (uint64_t)rand_r(&seed) % KEYS;
        assert_ptr_equal(table_get(&table, i << KEY_SHIFT), expected[i]);
        if (rand_r(&seed) % 2) {
            expected[i] = &expected[round % KEYS];
            table_put(&table, i << KEY_SHIFT, expected[i]);
        } else {
            assert_ptr_equal(table_remove(&table, i << KEY_SHIFT), expected[i]);
            expected[i] = NULL;
        }
    }
    uint32_t count = 0;
    for (TableEntry *entry = table_next(&table, NULL); entry; entry = table_next(&table, entry)) {
        assert_ptr_equal(entry->value, expected[entry->key >> KEY_SHIFT]);
        count++;
    }
    assert_int_equal(count, table.count);
}

static void a_list_keeps_its_order(void **state) {
    (void)state;
    char items[20];
    List list = {.outside = true};
    for (size_t i = 0; i < sizeof items; i++) {
        list_add(&list, &items[i]);
    }
    assert_true(list_remove(&list, &items[3]));
    assert_false(list_remove(&list, &items[3]));
    assert_ptr_equal(list.items[3], &items[4]);
    assert_int_equal(list.count, sizeof items - 1);
    list_clear(&list);
    assert_true(list.outside);
}

static void a_buffer_ends_with_a_nul(void **state) {
    (void)state;
    Buffer buffer = {0};
    buffer_append(&buffer, NULL, 0);
    assert_string_equal(buffer.data, "");
    buffer_format(&buffer, "%200d", 7);
    buffer_append(&buffer, "xyz", 2);
    assert_string_equal(buffer.data + 198, " 7xy");
    assert_int_equal(buffer.length, 202);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(freed_blocks_are_reused),
        cmocka_unit_test(stacks_are_reused_by_size_or_refused),
        cmocka_unit_test(equal_names_are_one_symbol),
        cmocka_unit_test(a_table_agrees_with_an_array),
        cmocka_unit_test(a_list_keeps_its_order),
        cmocka_unit_test(a_buffer_ends_with_a_nul),
    };
    world_create(MEGABYTE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
