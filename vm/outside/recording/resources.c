/* The JDK's files that a recording carries: stores each once, and finds it again in the replay. */
#include "recording.h"

#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/recorder.h"
#include "vitro/recording/resource.h"

static Buffer unstored = {.outside = true};
static Table known = {.outside = true}; /* the Bytes of those in the file, by their name's symbol */

static void remember(Resource resource) {
    Bytes *contents = store_allocate(sizeof *contents);
    *contents = resource.contents;
    table_put(&known, (uintptr_t)symbol_of(resource.name), contents);
}

bool resources_load(Bytes resources) {
    for (Resource resource; resource_take(&resources, &resource);)
        remember(resource);
    return resources.length == 0;
}

Buffer *resources_unstored(void) {
    return &unstored;
}

/* A debugger's evaluation may need a class that the recorded run never did. */
static Bytes find_unrecorded(const char *name, Bytes (*read)(const char *name)) {
    if (journal_mode == JOURNAL_SCRATCH) return options.java_home ? read(name) : (Bytes){0};
    if (journal_peek() == ENTRY_NONE) replay_run_out();
    journal_diverged("it needs %s, which the recorded run did not read", name);
}

Bytes outside_resource(const char *name, Bytes (*read)(const char *name)) {
    if (!recording_is_portable()) return read(name);
    const Bytes *contents = table_get(&known, (uintptr_t)symbol_of(name));
    if (contents) return *contents;
    if (options.replay_file) return find_unrecorded(name, read);
    Resource resource = {name, read(name)};
    remember(resource);
    resource_write(&unstored, resource);
    return resource.contents;
}
