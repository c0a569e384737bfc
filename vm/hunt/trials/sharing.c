/* Learns which places touch a variable that two threads use and one of them writes. Later trials
 * switch threads only at those, and at places that no trial has reached.
 *
 * Variables are kept in a small cache, since a copy pays for each page that it touches. One that is
 * evicted too early is missed in this trial, and caught in one whose threads alternate faster. */
#include "trials.h"

enum { CACHE_BITS = 12, RECENT_PLACES = 5 };

typedef struct Variable {
    uint64_t key;
    uint32_t first_thread;
    bool has_other_thread;
    bool is_written;
    uint8_t place_count;
    uint16_t places[RECENT_PLACES]; /* that touched it before it proved to be shared */
} Variable;

static Variable variables[1 << CACHE_BITS];

static void remember_place(Variable *variable, uint16_t place) {
    for (int i = 0; i < RECENT_PLACES && i < variable->place_count; i++) {
        if (variable->places[i] == place) return;
    }
    variable->places[variable->place_count++ % RECENT_PLACES] = place;
    if (variable->place_count == 2 * RECENT_PLACES) variable->place_count = RECENT_PLACES;
}

void sharing_note(uint32_t thread_number, Pending action, uint8_t *places) {
    uint16_t place = action.place % PLACE_COUNT;
    if (!action.variable) {
        places[place] = PLACE_SHARED;
        return;
    }
    Variable *variable = &variables[action.variable * HASH_MULTIPLIER >> (64 - CACHE_BITS)];
    if (variable->key != action.variable) {
        *variable = (Variable){.key = action.variable, .first_thread = thread_number};
    }
    variable->has_other_thread |= thread_number != variable->first_thread;
    variable->is_written |= action.is_write;
    if (!variable->has_other_thread || !variable->is_written) {
        if (places[place] == PLACE_UNKNOWN) places[place] = PLACE_PRIVATE;
        remember_place(variable, place);
        return;
    }
    places[place] = PLACE_SHARED;
    for (int i = 0; i < RECENT_PLACES && i < variable->place_count; i++)
        places[variable->places[i]] = PLACE_SHARED;
    variable->place_count = 0;
}
