#include "convention.h"

#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"

#define STORAGE "jdk/internal/foreign/abi/VMStorage"

static Location location_of(const Object *storage) {
    if (!storage) return (Location){.type = NO_STORAGE};
    return (Location){NAMED_FIELD(int8_t, storage, STORAGE, "type"),
                      NAMED_FIELD(uint16_t, storage, STORAGE, "segmentMaskOrSize"),
                      NAMED_FIELD(uint32_t, storage, STORAGE, "indexOrOffset")};
}

static int read_locations(Location *locations, int capacity, const Array *storages) {
    if (storages->length > capacity) fatal("a foreign function has %d values", storages->length);
    for (int32_t i = 0; i < storages->length; i++)
        locations[i] = location_of(array_reference(storages, i));
    return storages->length;
}

void convention_read(Convention *convention, const Object *arguments, const Object *results) {
    convention->argument_count =
        read_locations(convention->arguments, MOST_ARGUMENTS, (const Array *)arguments);
    convention->result_count =
        read_locations(convention->results, MOST_RESULTS, (const Array *)results);
}

uint64_t register_of(Type type, Slot value) {
    switch (type) {
    case TYPE_VOID: return 0;
    case TYPE_LONG:
    case TYPE_DOUBLE: return value.bits;
    case TYPE_FLOAT: return (uint32_t)value.bits;
    default: return (uint64_t)value.as_int;
    }
}

Slot value_in_register(Type type, uint64_t bits) {
    return type_slots(type) == 2 ? (Slot){.bits = bits} : int_value((int32_t)bits);
}
