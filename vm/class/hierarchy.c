/* The subtype relation, in constant time for classes and interfaces. */
#include "vitro/base/world.h"
#include "vitro/class/registry.h"

/* The bucket that holds the interface, or the empty one where it belongs. */
static Class **bucket_of(const InterfaceSet *set, const Class *interface) {
    uint32_t index = interface->number & set->mask;
    while (set->buckets[index] && set->buckets[index] != interface)
        index = (index + 1) & set->mask;
    return &set->buckets[index];
}

static void add_interface(InterfaceSet *set, Class *interface) {
    Class **bucket = bucket_of(set, interface);
    if (*bucket) return;
    *bucket = interface;
    set->members[set->count++] = interface;
}

static void add_interfaces(InterfaceSet *set, const InterfaceSet *others) {
    for (uint32_t i = 0; i < others->count; i++)
        add_interface(set, others->members[i]);
}

void class_gather_interfaces(Class *class) {
    InterfaceSet inherited = class->super->all_interfaces;
    class->all_interfaces = inherited;
    if (!class->interface_count) return;
    size_t bound = inherited.count;
    for (int i = 0; i < class->interface_count; i++) {
        bound += class->interfaces[i]->all_interfaces.count + 1;
    }
    size_t bucket_count = 4;
    while (bucket_count < 2 * bound)
        bucket_count *= 2;
    Class **memory = world_allocate((bound + bucket_count) * sizeof(Class *));
    InterfaceSet set = {.members = memory, .buckets = memory + bound, .mask = bucket_count - 1};
    add_interfaces(&set, &inherited);
    for (int i = 0; i < class->interface_count; i++) {
        add_interfaces(&set, &class->interfaces[i]->all_interfaces);
        add_interface(&set, class->interfaces[i]);
    }
    class->all_interfaces = set;
}

void class_place_in_hierarchy(Class *class) {
    class->depth = class->super ? class->super->depth + 1 : 0;
    class->ancestors = world_allocate((class->depth + 1) * sizeof(Class *));
    class->ancestors[class->depth] = class;
    if (class->super) memcpy(class->display, class->super->display, sizeof class->display);
    if (class->depth < DISPLAY_DEPTH) class->display[class->depth] = (uint32_t)(uintptr_t) class;
    if (!class->super) return;
    memcpy(class->ancestors, class->super->ancestors, class->depth * sizeof(Class *));
    class_gather_interfaces(class);
}

bool class_is_subtype(const Class *class, const Class *target) {
    while (class != target && target->component) {
        if (!class->component) return false;
        class = class->component;
        target = target->component;
    }
    if (class == target) return true;
    if (!class_is_interface(target)) return class_extends(class, target);
    return class->all_interfaces.count && *bucket_of(&class->all_interfaces, target);
}

Class *class_element(const Class *class) {
    while (class->component)
        class = class->component;
    return (Class *)class;
}
