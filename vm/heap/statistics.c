/* Measures the spaces, counts and times collections, and prints -Xlog:gc's lines. */
#include "spaces.h"

#include "vitro/options.h"
#include "vitro/outside.h"

#include <inttypes.h>
#include <unistd.h>

#define NANOSECONDS_PER_SECOND 1e9
#define NANOSECONDS_PER_MILLISECOND 1e6

static size_t used_size(Space space) {
    if (space == SPACE_EDEN) return region_size(eden_region());
    return region_size(space == SPACE_SURVIVOR ? heap->survivors : heap->old);
}

SpaceUsage heap_usage(Space space) {
    SpaceLimits limits = space_limits(space);
    size_t used = used_size(space);
    return (SpaceUsage){used, limits.capacity, limits.maximum,
                        larger_size(heap->peaks[space], used), heap->used_after_collection[space]};
}

void heap_reset_peak(Space space) {
    heap->peaks[space] = 0;
}

CollectionRecord collection_begin(CollectionKind kind, const char *cause) {
    CollectionRecord record = {kind, cause, outside_monotonic_time(), {0}};
    for (Space space = 0; space < SPACE_COUNT; space++) {
        record.used_before[space] = used_size(space);
        heap->peaks[space] = larger_size(heap->peaks[space], used_size(space));
    }
    return record;
}

static void print_line(const CollectionRecord *record, int64_t end_time) {
    static const char *const space_names[SPACE_COUNT] = {"Eden", "Survivor", "Old"};
    uint64_t number = heap->totals[COLLECTION_YOUNG].count + heap->totals[COLLECTION_FULL].count;
    Buffer line = {0};
    buffer_format(&line, "[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s)",
                  (double)(end_time - heap->creation_time) / NANOSECONDS_PER_SECOND, number,
                  record->kind == COLLECTION_YOUNG ? "Young" : "Full", record->cause);
    for (Space space = 0; space < SPACE_COUNT; space++) {
        SpaceUsage usage = heap_usage(space);
        buffer_format(&line, " %s: %zuK->%zuK(%zuK)", space_names[space],
                      record->used_before[space] / KILOBYTE, usage.used / KILOBYTE,
                      usage.capacity / KILOBYTE);
    }
    outside_print(STDOUT_FILENO, "%s %.3fms\n", line.data,
                  (double)(end_time - record->start_time) / NANOSECONDS_PER_MILLISECOND);
    buffer_clear(&line);
}

void collection_end(const CollectionRecord *record) {
    int64_t end_time = outside_monotonic_time();
    if (options.log_collections) print_line(record, end_time);
    for (Space space = 0; space < SPACE_COUNT; space++) {
        if (space == SPACE_OLD && record->kind == COLLECTION_YOUNG) continue;
        heap->used_after_collection[space] = used_size(space);
    }
    heap->totals[record->kind].count++;
    heap->totals[record->kind].nanoseconds += end_time - record->start_time;
}

CollectionTotals heap_collections(CollectionKind kind) {
    return heap->totals[kind];
}
