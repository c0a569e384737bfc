/* Snapshots of the world, against plain copies of it. */
#include "../../vm/history/snapshot.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/options/options.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define BLOCK_SIZE (5 * MEGABYTE)

enum { KEPT = 4, MOVES = 200, SEED = 7 };

static char *block;

static void scribble(void) {
    size_t start = (size_t)random() % BLOCK_SIZE;
    size_t length = smaller_size((size_t)random() % (256 * KILOBYTE), BLOCK_SIZE - start);
    if (random() % 4 == 0) {
        area_discard((Area){block + start, length});
    } else {
        memset(block + start, (int)random(), length);
    }
}

static void take_and_restore_at_random(bool follows_writes) {
    static char copies[KEPT][BLOCK_SIZE];
    Snapshot *snapshots[KEPT] = {0};
    srandom(SEED);
    for (int move = 0; move < MOVES; move++) {
        size_t chosen = (size_t)random() % KEPT;
        scribble();
        if (snapshots[chosen] && random() % 2 == 0) {
            snapshot_restore(snapshots[chosen]);
            assert_int_equal(memcmp(block, copies[chosen], BLOCK_SIZE), 0);
        } else {
            if (snapshots[chosen]) snapshot_free(snapshots[chosen]);
            snapshots[chosen] = snapshot_take(snapshots[(chosen + 1) % KEPT]);
            memcpy(copies[chosen], block, BLOCK_SIZE);
        }
        snapshots_follow_writes(follows_writes);
    }
    snapshots_follow_writes(false);
    for (size_t i = 0; i < KEPT; i++) {
        snapshot_free(snapshots[i]);
    }
}

static void a_restored_world_is_as_it_was(void **state) {
    (void)state;
    take_and_restore_at_random(false);
}

static void so_it_is_while_writes_are_followed(void **state) {
    (void)state;
    take_and_restore_at_random(true);
}

static void only_changed_pages_cost_memory(void **state) {
    (void)state;
    memset(block, 1, BLOCK_SIZE);
    Snapshot *first = snapshot_take(NULL);
    size_t memory = snapshots_memory();
    block[0]++;
    Snapshot *second = snapshot_take(NULL);
    assert_in_range(snapshots_memory() - memory, 4 * KILOBYTE, 8 * KILOBYTE);
    snapshot_free(first);
    snapshot_free(second);
    assert_int_equal(snapshots_memory(), memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_is_as_it_was),
        cmocka_unit_test(so_it_is_while_writes_are_followed),
        cmocka_unit_test(only_changed_pages_cost_memory),
    };
    options.maximum_heap_size = 4 * MEGABYTE;
    world_create(options.maximum_heap_size);
    heap_create();
    block = world_allocate(BLOCK_SIZE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
