#include "timeline.h"

#include "vitro/base/area.h"
#include "vitro/base/table.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"

#include <stdio.h>
#include <string.h>

/* The gap between two checkpoints may be this fraction of their distance from the program. Going
 * back by some time then takes a replay of not much more than that time. */
enum { DISTANCE_PER_GAP = 3, DISTANCE_PER_GAP_WHEN_FULL = 1 };
/* The present leaves this fraction of the memory free, for checkpoints taken in the past. */
enum { MEMORY_PER_VISIT = 4 };

static Buffer checkpoints = {.outside = true};

static size_t count(void) {
    return checkpoints.length / sizeof(Checkpoint);
}

static Checkpoint *at(size_t index) {
    return (Checkpoint *)checkpoints.data + index;
}

static size_t count_before(Moment moment) {
    size_t low = 0;
    size_t high = count();
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (moment_compare(at(middle)->moment, moment) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Checkpoint *timeline_first(void) {
    return count() ? at(0) : NULL;
}

const Checkpoint *timeline_last(void) {
    return count() ? at(count() - 1) : NULL;
}

const Checkpoint *timeline_at(Moment moment) {
    size_t index = count_before(moment);
    return index < count() && moment_compare(at(index)->moment, moment) == 0 ? at(index) : NULL;
}

const Checkpoint *timeline_before(Moment moment) {
    size_t index = count_before(moment);
    return index ? at(index - 1) : NULL;
}

const Checkpoint *timeline_before_tick(uint64_t tick) {
    size_t index = count() - 1;
    while (index > 0 && at(index)->moment.tick >= tick) {
        index--;
    }
    return at(index);
}

const Checkpoint *timeline_era_after(Moment moment) {
    for (size_t i = count_before(moment); i < count(); i++) {
        if (at(i)->starts_era && moment_compare(at(i)->moment, moment) > 0) return at(i);
    }
    return NULL;
}

static void drop(size_t index) {
    snapshot_free(at(index)->snapshot);
    checkpoints.length -= sizeof(Checkpoint);
    memmove(at(index), at(index + 1), (count() - index) * sizeof(Checkpoint));
}

void timeline_drop_last(void) {
    drop(count() - 1);
}

/* Whether dropping the checkpoint would leave a gap that is still narrow enough. */
static bool is_dispensable(size_t index, uint64_t now, uint64_t distance_per_gap) {
    if (at(index)->starts_era) return false;
    uint64_t start = at(index - 1)->moment.tick;
    uint64_t end = at(index + 1)->moment.tick;
    if (start <= now && now <= end) return false;
    uint64_t to_now = now > end ? now - end : start - now;
    uint64_t to_present = timeline_last()->moment.tick - end;
    return end - start <= smaller_size(to_now, to_present) / distance_per_gap;
}

static void thin(uint64_t now, uint64_t distance_per_gap) {
    for (size_t i = count() - 1; i > 1; i--) {
        if (is_dispensable(i - 1, now, distance_per_gap)) drop(i - 1);
    }
}

/* One copy of the world is needed however short the history is, so it does not count. */
static bool is_too_big(void) {
    size_t reserved = history_is_past() ? 0 : options.rewind_memory / MEMORY_PER_VISIT;
    size_t copies = snapshots_memory() - snapshot_size(timeline_last()->snapshot);
    return copies + journal_memory() > options.rewind_memory - reserved;
}

bool timeline_is_overfull(void) {
    if (count() == 0 || options.replay_file) return false;
    uint64_t growth = journal_position() - timeline_last()->journal_position;
    return growth > options.rewind_memory / MEMORY_PER_VISIT;
}

static void warn_of_first_loss(void) {
    static bool has_warned;
    if (has_warned) return;
    has_warned = true;
    fprintf(stderr,
            "vitro: history has filled its %zu MB, so the oldest part is dropped from now on; "
            "-XX:RewindMemory=SIZE gives it more\n",
            options.rewind_memory / MEGABYTE);
}

static void forget_oldest(void) {
    while (is_too_big() && count() > 2) {
        warn_of_first_loss();
        drop(0);
        journal_forget_before(at(0)->journal_position);
    }
}

/* In the past no history may be lost, so only checkpoints that a replay can make again are dropped:
 * first those after the program's position, and then the oldest. */
static void give_up_replayable(Moment now) {
    for (size_t i = count() - 1; i > count_before(now) && is_too_big(); i--) {
        if (!at(i)->starts_era) drop(i);
    }
    for (size_t i = 1; i + 1 < count_before(now) && is_too_big();) {
        if (at(i)->starts_era) {
            i++;
        } else {
            drop(i);
        }
    }
}

static void bound_memory(Moment now) {
    if (is_too_big()) thin(now.tick, DISTANCE_PER_GAP_WHEN_FULL);
    if (history_is_past()) {
        give_up_replayable(now);
    } else {
        forget_oldest();
    }
}

void timeline_add(Moment now, bool starts_era) {
    bool exists = timeline_at(now) != NULL;
    if (exists && !starts_era) return;
    size_t index = count_before(now);
    const Snapshot *later = index < count() ? at(index)->snapshot : NULL;
    Checkpoint checkpoint = {now, journal_position(), snapshot_take(later), starts_era};
    if (exists) drop(index);
    buffer_append(&checkpoints, &checkpoint, sizeof checkpoint);
    memmove(at(index + 1), at(index), (count() - 1 - index) * sizeof(Checkpoint));
    *at(index) = checkpoint;
    thin(now.tick, DISTANCE_PER_GAP);
    bound_memory(now);
}
