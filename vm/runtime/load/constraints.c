/* Loader constraints (JVMS 5.3.4). The loaders that must agree on a name share one Constraint,
 * which no list of loaders hangs on, so a loader that dies takes its part along. */
#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/runtime/describe.h"

typedef struct Constraint {
    Class *class; /* once one of the loaders has loaded it */
    struct Constraint *merged_into;
} Constraint;

static Constraint *find_constraint(Loader *loader, const Symbol *name) {
    Constraint *first = table_get(&loader->constraints, key_of(name));
    Constraint *constraint = first;
    while (constraint && constraint->merged_into)
        constraint = constraint->merged_into;
    if (constraint != first) first->merged_into = constraint;
    return constraint;
}

static Class *required_class(const Constraint *constraint) {
    Class *class = constraint ? constraint->class : NULL;
    return class && !class->is_unloaded ? class : NULL;
}

static Class *class_seen_by(Loader *loader, const Symbol *name) {
    Class *class = class_find_loaded(loader, name);
    return class ? class : required_class(find_constraint(loader, name));
}

static bool impose(Loader *first, Loader *second, const Symbol *name) {
    Class *first_class = class_seen_by(first, name);
    Class *second_class = class_seen_by(second, name);
    if (first_class && second_class) return first_class == second_class;
    Constraint *kept = find_constraint(first, name);
    Constraint *merged = find_constraint(second, name);
    if (!kept) kept = merged ? merged : world_allocate(sizeof(Constraint));
    if (merged && merged != kept) merged->merged_into = kept;
    kept->class = first_class ? first_class : second_class;
    table_put(&first->constraints, key_of(name), kept);
    table_put(&second->constraints, key_of(name), kept);
    return true;
}

const Symbol *constraints_impose(Loader *first, Loader *second, const Symbol *descriptor) {
    if (first == second) return NULL;
    for (const char *at = strchr(descriptor->text, 'L'); at; at = strchr(at, 'L')) {
        const char *start = at + 1;
        at = strchr(start, ';');
        /* Loaders cannot disagree on a class that none of the program's may define. */
        if (is_reserved_name(start)) continue;
        const Symbol *name = symbol_intern(start, (size_t)(at - start));
        if (impose(first, second, name)) continue;
        const char *array = start - 1;
        while (array > descriptor->text && array[-1] == '[')
            array--;
        return *array == '[' ? symbol_intern(array, (size_t)(at + 1 - array)) : name;
    }
    return NULL;
}

bool constraints_admit(Thread *thread, Loader *loader, const Class *class) {
    Class *required = required_class(find_constraint(loader, class->name));
    if (!required || required == class) return true;
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation: loader %s wants to load %s %s. A different %s with the "
              "same name was previously loaded by %s. (%s)",
              describe_loader(loader), describe_kind(class), class_external_name(class),
              describe_kind(required), describe_loader(required->loader),
              describe_place_and_parent(required));
    return false;
}

void constraints_bind(Loader *loader, Class *class) {
    Constraint *constraint = find_constraint(loader, class->name);
    if (constraint) constraint->class = class;
}
