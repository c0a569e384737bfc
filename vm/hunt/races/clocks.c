/* Vector clocks, and the edges of happens-before.
 *
 * A release mostly replaces what was released at that position before, since the thread has just
 * acquired that. It then only shares the thread's vector. An acquire mostly learns nothing new, and
 * one comparison shows that. So neither usually depends on the number of threads. */
#include "races.h"

#include "vitro/base/area.h"
#include "vitro/base/world.h"

#include <stdlib.h>

enum { GATE_BITS = 18 };

/* What has been released at a position. Positions that hash alike share one. */
typedef struct Gate {
    Times *times; /* NULL if nothing has */
    uint32_t time;
    uint16_t actor; /* of the latest release; `times` lacks that actor's own time */
    /* Whether `times` is more than that actor knew. Otherwise, to know of that release is to know
     * it all. */
    bool is_merged;
} Gate;

static Gate *gates;
static List actors = {.outside = true};
static Times no_times = {.users = 1};

static Times *share(Times *times) {
    times->users++;
    return times;
}

static void drop(Times *times) {
    if (times && --times->users == 0) free(times);
}

/* Makes the vector the caller's alone, with room for that many actors. */
static Times *make_own(Times *times, uint32_t count) {
    if (times->users == 1 && times->count >= count) return times;
    if (count < times->count) count = times->count;
    Times *own = calloc(1, sizeof *own + count * sizeof(uint32_t));
    if (!own) fatal("no memory is left for -XX:+DetectRaces");
    memcpy(own->of, times->of, times->count * sizeof(uint32_t));
    own->users = 1;
    own->count = count;
    drop(times);
    return own;
}

static Times *merge(Times *times, const Times *other, uint16_t actor, uint32_t time) {
    bool is_other_same = times == other;
    times = make_own(times, other->count > actor ? other->count : actor + 1U);
    for (uint32_t i = 0; !is_other_same && i < other->count; i++) {
        if (other->of[i] > times->of[i]) times->of[i] = other->of[i];
    }
    if (time > times->of[actor]) times->of[actor] = time;
    return times;
}

Actor *actor_create(const Thread *thread) {
    if (!gates) gates = (Gate *)area_reserve(sizeof(Gate) << GATE_BITS).start;
    if (actors.count == MOST_ACTORS) return NULL;
    Actor *actor = store_allocate(sizeof *actor);
    list_add(&actors, actor);
    *actor = (Actor){.index = (uint16_t)actors.count,
                     .thread_number = thread->number,
                     .time = 1,
                     .known = share(&no_times),
                     .name.outside = true,
                     .owned_locks.outside = true,
                     .are_locks_stale = true};
    return actor;
}

Actor *actor_at(uint16_t index) {
    return index <= actors.count ? actors.items[index - 1] : NULL;
}

static Gate *gate_at(const Object *object, size_t position) {
    uint64_t start = object_number(object) * HASH_MULTIPLIER >> (64 - GATE_BITS);
    return &gates[(start + position) % (1 << GATE_BITS)];
}

static bool knows_all(const Actor *actor, const Gate *gate) {
    if (!gate->times) return true;
    if (!actor_knows(actor, gate->actor, gate->time)) return false;
    for (uint16_t i = 1; gate->is_merged && i < gate->times->count; i++) {
        if (gate->times->of[i] && !actor_knows(actor, i, gate->times->of[i])) return false;
    }
    return true;
}

void actor_acquire(Actor *actor, const Object *object, size_t position) {
    const Gate *gate = gate_at(object, position);
    if (!knows_all(actor, gate)) {
        actor->known = merge(actor->known, gate->times, gate->actor, gate->time);
    }
}

/* The clock stops at its limit, where later accesses then count as known. */
void actor_release(Actor *actor, const Object *object, size_t position) {
    Gate *gate = gate_at(object, position);
    gate->is_merged = !knows_all(actor, gate);
    if (gate->is_merged) {
        gate->times = merge(gate->times, actor->known, gate->actor, gate->time);
    } else if (gate->times != actor->known) {
        drop(gate->times);
        gate->times = share(actor->known);
    }
    gate->actor = actor->index;
    gate->time = actor->time;
    actor->time += actor->time < UINT32_MAX;
}
