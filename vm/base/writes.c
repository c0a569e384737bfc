/* Tracks which parts of the world are written, so that taking or restoring a checkpoint can skip
 * the rest. The world is made read-only, and the first write to each granule faults. */
#include "base.h"
#include "vitro/base/world.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

/* Whether a granule has been written since the last call of world_watch_writes, and before it. */
enum { WRITTEN_NOW = 1, WRITTEN_EARLIER = 2 };

static Area watchable;
static uint8_t *granules; /* NULL until tracking begins */
static struct sigaction other_action;

void writes_create(Area area) {
    watchable = area;
}

static size_t granule_count(void) {
    return align_up(watchable.size, GRANULE_SIZE) / GRANULE_SIZE;
}

static bool is_watched(const char *address) {
    return granules && (uintptr_t)address - (uintptr_t)watchable.start < watchable.size;
}

static size_t granule_of(const char *address) {
    return (size_t)(address - watchable.start) / GRANULE_SIZE;
}

static void protect(size_t first, size_t end, int protection) {
    size_t size = smaller_size(end * GRANULE_SIZE, watchable.size) - first * GRANULE_SIZE;
    if (mprotect(watchable.start + first * GRANULE_SIZE, size, protection) != 0) {
        fatal("cannot change the protection of the heap: %s", strerror(errno));
    }
}

bool world_is_unwritten(const char *address) {
    return is_watched(address) && !(granules[granule_of(address)] & WRITTEN_NOW);
}

size_t world_rewritten_bytes(Area area) {
    if (area.size == 0 || !is_watched(area.start)) return 0;
    size_t count = 0;
    for (size_t i = granule_of(area.start); i <= granule_of(area.start + area.size - 1); i++) {
        count += granules[i] == (WRITTEN_NOW | WRITTEN_EARLIER);
    }
    return smaller_size(count * GRANULE_SIZE, area.size);
}

static void open_granule(size_t granule) {
    granules[granule] |= WRITTEN_NOW;
    protect(granule, granule + 1, PROT_READ | PROT_WRITE);
}

void writes_note(Area area) {
    if (!is_watched(area.start)) return;
    for (size_t i = granule_of(area.start); i <= granule_of(area.start + area.size - 1); i++) {
        open_granule(i);
    }
}

/* For a fault that is not ours, restores the previous handler. The faulting instruction then runs
 * again, and that handler gets the signal. */
static void on_fault(int signal_number, siginfo_t *information, void *context) {
    (void)context;
    if (is_watched(information->si_addr)) {
        open_granule(granule_of(information->si_addr));
    } else {
        sigaction(signal_number, &other_action, NULL);
    }
}

static void begin_tracking(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    granules = (uint8_t *)area_reserve(granule_count()).start;
    sigaction(SIGSEGV, &action, &other_action);
    protect(0, granule_count(), PROT_READ);
}

/* Changing the protection takes time for each page, so only what was written is protected again. */
void world_watch_writes(void) {
    if (!granules) begin_tracking();
    for (size_t first = 0; first < granule_count(); first++) {
        size_t end = first;
        while (end < granule_count() && (granules[end] & WRITTEN_NOW)) {
            granules[end++] = WRITTEN_EARLIER;
        }
        if (end > first) protect(first, end, PROT_READ);
        first = end;
    }
}
