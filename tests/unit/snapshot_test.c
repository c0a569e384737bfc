/* Snapshots of the world, against plain copies of it. */
#include "../../vm/history/snapshot.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/options/options.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define BLOCK_SIZE (5 * MEGABYTE)

enum { KEPT = 4, MOVES = 200, SEED = 7 };

static char *block;
static struct sigaction write_tracking;

/* cmocka installs a handler of its own for SIGSEGV before each test. */
static void restore_write_tracking(void) {
    sigaction(SIGSEGV, &write_tracking, NULL);
}

static void scribble(void) {
    size_t start = (size_t)random() % BLOCK_SIZE;
    size_t length = smaller_size((size_t)random() % (256 * KILOBYTE), BLOCK_SIZE - start);
    if (random() % 4 == 0) {
        area_discard((Area){block + start, length});
    } else {
        memset(block + start, (int)random(), length);
    }
}

static void a_restored_world_is_as_it_was(void **state) {
    (void)state;
    restore_write_tracking();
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
    }
    for (size_t i = 0; i < KEPT; i++) {
        snapshot_free(snapshots[i]);
    }
}

static void only_changed_pages_cost_memory(void **state) {
    (void)state;
    restore_write_tracking();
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

static void only_what_is_written_again_counts_as_rewritten(void **state) {
    (void)state;
    restore_write_tracking();
    memset(block, 2, BLOCK_SIZE);
    Snapshot *snapshot = snapshot_take(NULL);
    assert_true(snapshot_size(snapshot) >= BLOCK_SIZE);
    assert_int_equal(snapshot_rewritten_bytes(), 0);
    memset(block, 3, BLOCK_SIZE);
    assert_true(snapshot_rewritten_bytes() >= BLOCK_SIZE);
    snapshot_free(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_is_as_it_was),
        cmocka_unit_test(only_changed_pages_cost_memory),
        cmocka_unit_test(only_what_is_written_again_counts_as_rewritten),
    };
    options.maximum_heap_size = 4 * MEGABYTE;
    world_create(options.maximum_heap_size);
    heap_create();
    block = world_allocate(BLOCK_SIZE);
    world_watch_writes();
    sigaction(SIGSEGV, NULL, &write_tracking);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
