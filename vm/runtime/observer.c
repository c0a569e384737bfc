#include "vitro/runtime/observer.h"

#include "vitro/base/world.h"

const Observer *observers[MAXIMUM_OBSERVERS + 1];

void observer_add(const Observer *observer) {
    size_t count = 0;
    while (observers[count])
        count++;
    if (count == MAXIMUM_OBSERVERS) fatal("more than %d observers", MAXIMUM_OBSERVERS);
    observers[count] = observer;
}
