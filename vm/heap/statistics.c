/* Measures the spaces, counts and times collections, and prints -Xlog:gc's lines. */
#include "spaces.h"

#include "vitro/heap/upcalls.h"
#include "vitro/outside/log.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#include <inttypes.h>
#include <unistd.h>

static size_t used_size(Space space) {
    if (space == SPACE_EDEN) return region_size(eden_region());
    return region_size(space == SPACE_SURVIVOR ? heap->survivors : heap->old);
}

Space heap_space_of(const Object *object) {
    if (!is_young(object)) return SPACE_OLD;
    return (const char *)object >= heap->eden_start ? SPACE_EDEN : SPACE_SURVIVOR;
}

SpaceUsage heap_usage(Space space) {
    SpaceLimits limits = space_limits(space);
    size_t used = used_size(space);
    return (SpaceUsage){used,
                        limits.capacity,
                        limits.maximum,
                        larger_size(heap->peaks[space], used),
                        heap->used_after_collection[space],
                        heap->initial_capacities[space]};
}

static size_t journaled(size_t size) {
    return (size_t)outside_known_number((int64_t)size);
}

SpaceUsage heap_usage_for_program(Space space) {
    SpaceUsage usage = heap_usage(space);
    usage.used = journaled(usage.used);
    usage.capacity = journaled(usage.capacity);
    usage.maximum = journaled(usage.maximum);
    usage.peak = journaled(usage.peak);
    usage.used_after_collection = journaled(usage.used_after_collection);
    usage.initial = recording_version() > 1 ? journaled(usage.initial) : 0;
    return usage;
}

void heap_reset_peak(Space space) {
    heap->peaks[space] = 0;
}

CollectionRecord collection_begin(CollectionKind kind, const char *cause) {
    CollectionRecord record = {
        .kind = kind, .cause = cause, .start_time = outside_monotonic_time()};
    for (Space space = 0; space < SPACE_COUNT; space++) {
        record.used_before[space] = used_size(space);
        heap->peaks[space] = larger_size(heap->peaks[space], used_size(space));
    }
    heap->allocated_bytes += used_size(SPACE_EDEN);
    return record;
}

static void append_message(Buffer *line, const CollectionRecord *record) {
    static const char *const space_names[SPACE_COUNT] = {"Eden", "Survivor", "Old"};
    uint64_t number = heap->totals[COLLECTION_YOUNG].count + heap->totals[COLLECTION_FULL].count;
    buffer_format(line, "GC(%" PRIu64 ") Pause %s (%s)", number,
                  record->kind == COLLECTION_YOUNG ? "Young" : "Full", record->cause);
    for (Space space = 0; space < SPACE_COUNT; space++) {
        SpaceUsage usage = heap_usage(space);
        buffer_format(line, " %s: %zuK->%zuK(%zuK)", space_names[space],
                      record->used_before[space] / KILOBYTE, usage.used / KILOBYTE,
                      usage.capacity / KILOBYTE);
    }
    buffer_format(line, " %.3fms",
                  (double)(record->end_time - record->start_time) / NANOSECONDS_PER_MILLISECOND);
}

static bool describe(void *context, Buffer *line) {
    const CollectionRecord *record = context;
    log_append_decorations(line, LOG_COLLECTIONS, record->end_time - heap->creation_time);
    append_message(line, record);
    buffer_format(line, "\n");
    return true;
}

static void write_to_logs(const CollectionRecord *record) {
    Buffer message = {.outside = true};
    append_message(&message, record);
    log_write(LOG_COLLECTIONS, message.data);
    buffer_clear(&message);
}

/* A replay prints the recorded line, whatever its own sizes are. */
static void print_line(CollectionRecord *record) {
    Buffer line = {0};
    if (outside_bytes(describe, record, &line)) outside_print(STDOUT_FILENO, "%s", line.data);
    buffer_clear(&line);
}

void collection_end(CollectionRecord *record) {
    record->end_time = outside_monotonic_time();
    if (heap->is_logging) print_line(record);
    if (log_has_output(LOG_COLLECTIONS)) write_to_logs(record);
    for (Space space = 0; space < SPACE_COUNT; space++) {
        if (space == SPACE_OLD && record->kind == COLLECTION_YOUNG) continue;
        heap->used_after_collection[space] = used_size(space);
    }
    heap->totals[record->kind].count++;
    heap->totals[record->kind].nanoseconds += record->end_time - record->start_time;
    jdk_note_collection(record);
}

bool heap_is_logging(void) {
    return heap->is_logging;
}

void heap_set_logging(bool is_logging) {
    heap->is_logging = is_logging;
}

uint64_t heap_next_number(void) {
    return allocator ? allocator->next_header >> HEADER_NUMBER_SHIFT : 0;
}

uint64_t heap_allocated_bytes(void) {
    return heap->allocated_bytes + used_size(SPACE_EDEN);
}

CollectionTotals heap_collections(CollectionKind kind) {
    return heap->totals[kind];
}
