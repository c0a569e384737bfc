#include "vitro/history/revisit.h"

#include "snapshot.h"
#include "vitro/base/table.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/thread/thread.h"

typedef struct Saved {
    uint64_t tick;
    uint64_t journal_position;
    Snapshot *snapshot;
} Saved;

static Buffer checkpoints = {.outside = true};

static Saved *at(size_t index) {
    return (Saved *)checkpoints.data + index;
}

size_t revisit_count(void) {
    return checkpoints.length / sizeof(Saved);
}

void revisit_save(void) {
    Saved saved = {scheduler_ticks(), journal_position(), snapshot_take(NULL)};
    buffer_append(&checkpoints, &saved, sizeof saved);
}

uint64_t revisit_first(void) {
    return at(0)->tick;
}

void revisit_thin(void) {
    size_t kept = 0;
    for (size_t i = 0; i < revisit_count(); i++) {
        if (i % 2 == 0) {
            *at(kept++) = *at(i);
        } else {
            snapshot_free(at(i)->snapshot);
        }
    }
    checkpoints.length = kept * sizeof(Saved);
}

bool revisit_is_full(void) {
    return snapshots_memory() > options.rewind_memory;
}

static size_t count_before(uint64_t tick) {
    size_t count = revisit_count();
    while (count > 0 && at(count - 1)->tick >= tick)
        count--;
    return count;
}

uint64_t revisit_before(uint64_t tick) {
    size_t count = count_before(tick);
    return count ? at(count - 1)->tick : 0;
}

void revisit_restore_before(uint64_t tick) {
    size_t count = count_before(tick);
    for (size_t i = count; i < revisit_count(); i++)
        snapshot_free(at(i)->snapshot);
    checkpoints.length = count * sizeof(Saved);
    snapshot_restore(at(count - 1)->snapshot);
    journal_replay_from(at(count - 1)->journal_position);
}
