/* Tracks which parts of the world are written, so that taking or restoring a checkpoint can skip
 * the rest. The world is made read-only, and the first write to each granule faults. */
#include "base.h"
#include "vitro/base/world.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

/* The size of a huge page, so that protecting a granule never splits one. */
#define GRANULE_SIZE (2 * MEGABYTE)

static Area watchable;
static bool *is_written; /* for each granule */
static bool is_watching;
static struct sigaction other_action;

void writes_create(Area area) {
    watchable = area;
}

static size_t granule_count(void) {
    return align_up(watchable.size, GRANULE_SIZE) / GRANULE_SIZE;
}

static bool is_watched(const char *address) {
    return is_watching && (uintptr_t)address - (uintptr_t)watchable.start < watchable.size;
}

static size_t granule_of(const char *address) {
    return (size_t)(address - watchable.start) / GRANULE_SIZE;
}

static void protect(Area area, int protection) {
    if (mprotect(area.start, area.size, protection) != 0) {
        fatal("cannot change the protection of the heap: %s", strerror(errno));
    }
}

bool world_is_unwritten(const char *address) {
    return is_watched(address) && !is_written[granule_of(address)];
}

static void open_granule(size_t granule) {
    size_t offset = granule * GRANULE_SIZE;
    Area area = {watchable.start + offset, smaller_size(GRANULE_SIZE, watchable.size - offset)};
    is_written[granule] = true;
    protect(area, PROT_READ | PROT_WRITE);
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
    if (world_is_unwritten(information->si_addr)) {
        open_granule(granule_of(information->si_addr));
    } else {
        sigaction(signal_number, &other_action, NULL);
    }
}

void world_watch_writes(bool watches) {
    if (!is_written) is_written = (bool *)area_reserve(granule_count()).start;
    memset(is_written, false, granule_count());
    if (watches && !is_watching) {
        struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
        sigaction(SIGSEGV, &action, &other_action);
    }
    if (!watches && is_watching) sigaction(SIGSEGV, &other_action, NULL);
    is_watching = watches;
    protect(watchable, watches ? PROT_READ : PROT_READ | PROT_WRITE);
}
