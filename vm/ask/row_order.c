/* A queue of rows in the order of their beginnings. Closed rows wait behind an open one. The bounds
 * are in rows and ticks, not in seconds, so that the order is the same in every replay. */
#include "rows.h"

#include "vitro/thread/thread.h"

enum { MOST_WAITING_ROWS = 10 * 1000, LONGEST_WAIT_TICKS = 100 * 1000 * 1000 };

static Row *first;
static Row *last;
static size_t count;

static bool is_late(const Row *row) {
    return count > MOST_WAITING_ROWS ||
           (row->next && scheduler_ticks() - row->next->tick > LONGEST_WAIT_TICKS);
}

void rows_release_late(void) {
    while (first && (!first->is_open || is_late(first))) {
        Row *row = first;
        first = row->next;
        count--;
        row->is_queued = false;
        if (!row->is_open) row_print(row);
    }
}

void row_open(Row *row) {
    row->is_open = row->is_queued = true;
    row->tick = scheduler_ticks();
    *(first ? &last->next : &first) = row;
    last = row;
    count++;
}

void row_close(Row *row) {
    row->is_open = false;
    bool was_passed_over = !row->is_queued;
    rows_release_late();
    if (was_passed_over) row_print(row);
}
