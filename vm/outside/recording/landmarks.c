#include "landmarks.h"

#include "vitro/base/world.h"

#include <endian.h>
#include <string.h>

typedef struct __attribute__((packed)) StoredLandmark {
    uint8_t kind;
    uint8_t tenuring_age;
    uint64_t position; /* big-endian */
} StoredLandmark;

typedef struct Progress {
    size_t passed[TRAIL_COUNT];
} Progress;

static WORLD_STATE(Progress, progress);

static Buffer unstored = {.outside = true};
static Buffer trails[TRAIL_COUNT] = {{.outside = true}, {.outside = true}}; /* of Landmark */

void landmark_record(Landmark landmark) {
    if (journal_mode != JOURNAL_RECORDING || !options.record_file) return;
    StoredLandmark stored = {landmark.kind, landmark.tenuring_age, htobe64(landmark.position)};
    buffer_append(&unstored, &stored, sizeof stored);
}

Buffer *landmarks_unstored(void) {
    return &unstored;
}

static size_t trail_length(Trail trail) {
    return trails[trail].length / sizeof(Landmark);
}

static Landmark landmark_at(Trail trail, size_t index) {
    return ((const Landmark *)trails[trail].data)[index];
}

bool landmarks_load(Bytes block) {
    if (block.length % sizeof(StoredLandmark) != 0) return false;
    for (size_t offset = 0; offset < block.length; offset += sizeof(StoredLandmark)) {
        StoredLandmark stored;
        memcpy(&stored, block.data + offset, sizeof stored);
        if (stored.kind >= LANDMARK_KINDS) return false;
        Landmark landmark = {be64toh(stored.position), stored.kind, stored.tenuring_age};
        Trail trail = landmark.kind == LANDMARK_OVERFLOW ? TRAIL_STACK : TRAIL_HEAP;
        size_t length = trail_length(trail);
        if (length > 0 && landmark_at(trail, length - 1).position > landmark.position) return false;
        buffer_append(&trails[trail], &landmark, sizeof landmark);
    }
    return true;
}

void landmarks_unload(void) {
    for (Trail trail = 0; trail < TRAIL_COUNT; trail++) {
        buffer_clear(&trails[trail]);
    }
}

Landmark landmark_next(Trail trail) {
    if (!tuning_follows_file() || progress->passed[trail] == trail_length(trail)) {
        return (Landmark){.position = UINT64_MAX};
    }
    return landmark_at(trail, progress->passed[trail]);
}

void landmark_pass(Trail trail) {
    progress->passed[trail]++;
}
