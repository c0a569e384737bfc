#include "vitro/runtime/observer_order.h"

#include <string.h>

#include "vitro/base/world.h"

const Observer *observers[MAXIMUM_OBSERVERS + 1];

static size_t count;
static bool has_first;
static bool has_last;

static void insert(const Observer *observer, size_t position) {
    if (count == MAXIMUM_OBSERVERS) fatal("more than %d observers", MAXIMUM_OBSERVERS);
    memmove((void *)&observers[position + 1], (const void *)&observers[position],
            (count++ - position) * sizeof(void *));
    observers[position] = observer;
}

void observer_add(const Observer *observer) {
    insert(observer, has_last ? count - 1 : count);
}

void observer_set_first(const Observer *observer) {
    if (!has_first) insert(observer, 0);
    observers[0] = observer;
    has_first = true;
}

void observer_set_last(const Observer *observer) {
    insert(observer, count);
    has_last = true;
}
