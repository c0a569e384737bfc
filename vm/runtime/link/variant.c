#include "vitro/runtime/variant.h"

#include "vitro/base/world.h"
#include "vitro/runtime/upcalls.h"

/* A copy of a polymorphic method that takes the arguments of one descriptor. */
typedef struct Variant {
    Method method;
    MethodInfo info;
    struct Variant *next; /* with the same descriptor */
} Variant;

static WORLD_STATE(Table, variants); /* by descriptor */

Method *polymorphic_variant(const Method *method, const Symbol *descriptor) {
    Variant *first = table_get(variants, (uintptr_t)descriptor);
    for (Variant *known = first; known; known = known->next) {
        if (known->method.name == method->name) return &known->method;
    }
    Variant *variant = world_allocate(sizeof *variant);
    *variant = (Variant){*method, *method->info, first};
    variant->info.descriptor = descriptor;
    variant->info.argument_slots =
        (uint16_t)(descriptor_argument_slots(descriptor->text) + !method_is_static(method));
    variant->info.result = type_of_descriptor(descriptor_result(descriptor->text));
    variant->info.flow = NULL;
    variant->method.info = &variant->info;
    variant->method.descriptor = descriptor;
    variant->method.is_hidden = true;
    method_prepare_calls(&variant->method);
    table_put(variants, (uintptr_t)descriptor, variant);
    return &variant->method;
}
