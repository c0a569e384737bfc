/* The list of loaded classes, the numbers of classes and members, and their records in the store.
 *
 * History never forks, so when a replay defines class number N again it is the same class, and its
 * record is already there. Only a scratch copy of the past makes classes that history does not
 * have; they take their numbers from a range that no restored world gives out again. */
#include <inttypes.h>
#include <unistd.h>

#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/class/registry.h"
#include "vitro/outside/log.h"
#include "vitro/outside/outside.h"

enum { FIRST_SCRATCH_NUMBER = 1 << 30 };

typedef struct Numbering {
    List items;    /* number N is at N - 1 */
    Table scratch; /* by number */
} Numbering;

typedef struct Registry {
    Numbering classes;
    Numbering methods;
    Numbering fields;
    Class *primitives[TYPE_BOOLEAN + 1]; /* by Type */
    Class *first;
    Class *last;
    bool is_scratch;
    bool is_logging;
    int64_t log_start; /* the time of -verbose:class's first line */
} Registry;

static WORLD_STATE(Registry, registry);

/* These belong to the store. */
static Table records = {.outside = true}; /* by class number */
static uint32_t next_scratch_number = FIRST_SCRATCH_NUMBER;

static uint32_t assign_number(Numbering *numbering, void *item) {
    if (registry->is_scratch) {
        table_put(&numbering->scratch, next_scratch_number, item);
        return next_scratch_number++;
    }
    list_add(&numbering->items, item);
    return numbering->items.count;
}

static void *find_number(const Numbering *numbering, uint32_t number) {
    if (number >= FIRST_SCRATCH_NUMBER) return table_get(&numbering->scratch, number);
    return number && number <= numbering->items.count ? numbering->items.items[number - 1] : NULL;
}

void classes_enter_scratch(void) {
    registry->is_scratch = true;
}

uint32_t class_number_limit(void) {
    return registry->classes.items.count + 1;
}

Class *class_next(const Class *previous) {
    Class *class = previous ? previous->next : registry->first;
    while (class && class->is_unloaded)
        class = class->next;
    return class;
}

Class *class_by_number(uint32_t number) {
    Class *class = find_number(&registry->classes, number);
    return class && !class->is_unloaded ? class : NULL;
}

Method *method_by_number(uint32_t number) {
    Method *method = find_number(&registry->methods, number);
    return method && !method->owner->is_unloaded ? method : NULL;
}

Field *field_by_number(uint32_t number) {
    Field *field = find_number(&registry->fields, number);
    return field && !field->owner->is_unloaded ? field : NULL;
}

const ClassRecord *class_record_by_number(uint32_t number) {
    return table_get(&records, number);
}

void class_record_version(const Class *class) {
    const ClassRecord **interfaces = store_allocate(class->interface_count * sizeof(ClassRecord *));
    for (int i = 0; i < class->interface_count; i++)
        interfaces[i] = class->interfaces[i]->record;
    uint32_t *field_numbers = store_allocate(class->field_count * sizeof(uint32_t));
    for (int i = 0; i < class->field_count; i++)
        field_numbers[i] = class->fields[i].number;
    uint32_t *method_numbers = store_allocate(class->method_count * sizeof(uint32_t));
    for (int i = 0; i < class->method_count; i++)
        method_numbers[i] = class->methods[i]->number;
    ClassRecord *record = table_get(&records, class->number);
    record->file = class->file;
    record->interfaces = interfaces;
    record->interface_count = class->interface_count;
    record->field_numbers = field_numbers;
    record->method_numbers = method_numbers;
}

void class_rename_record(const Class *class, const Symbol *name) {
    ((ClassRecord *)table_get(&records, class->number))->name = name;
}

static const ClassRecord *create_record(const Class *class) {
    Object *loader = loader_object(class->loader);
    ClassRecord *record = store_allocate(sizeof(ClassRecord));
    *record = (ClassRecord){
        .number = class->number,
        .name = class->name,
        .loader_object = loader ? object_number(loader) : 0,
        .super = class->super ? class->super->record : NULL,
        .component = class->component ? class->component->record : NULL,
        .is_hidden = class->is_hidden,
    };
    table_put(&records, class->number, record);
    class_record_version(class);
    return record;
}

void method_register(Method *method) {
    method->number = assign_number(&registry->methods, method);
}

void field_register(Field *field) {
    Numbering *fields = &registry->fields;
    if (!field->number) {
        field->number = assign_number(fields, field);
    } else if (field->number >= FIRST_SCRATCH_NUMBER) {
        table_put(&fields->scratch, field->number, field);
    } else {
        fields->items.items[field->number - 1] = field;
    }
}

void class_register(Class *class) {
    class->number = assign_number(&registry->classes, class);
    if (class->is_hidden) {
        WORLD_SCOPED char *name =
            world_format("%s+0x%016" PRIx32, class->name->text, class->number);
        class->name = symbol_of(name);
    }
    for (int i = 0; i < class->method_count; i++)
        method_register(class->methods[i]);
    for (int i = 0; i < class->field_count; i++)
        field_register(&class->fields[i]);
    class->record = class_record_by_number(class->number);
    if (!class->record) class->record = create_record(class);
    class->previous = registry->last;
    *(class->previous ? &class->previous->next : &registry->first) = class;
    registry->last = class;
}

void class_register_primitive(Type type, Class *class) {
    registry->primitives[type] = class;
}

Class *class_of_primitive(Type type) {
    return registry->primitives[type];
}

Class *class_of_primitive_array(Type element_type) {
    return registry->primitives[element_type]->array_class;
}

/* Leaves class->next, for a walk that is under way. */
void class_unregister(Class *class) {
    *(class->previous ? &class->previous->next : &registry->first) = class->next;
    *(class->next ? &class->next->previous : &registry->last) = class->previous;
}

const char *class_external_name(const Class *class) {
    WORLD_SCOPED char *name = world_format("%s", class->name->text);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '.';
    }
    /* A hidden class that was refused never got its suffix. */
    const Class *element = class_element(class);
    if (element->is_hidden && element->number) *strrchr(name, '+') = '/';
    return symbol_of(name)->text;
}

bool classes_are_logged(void) {
    return registry->is_logging;
}

void classes_set_logging(bool is_logging) {
    registry->is_logging = is_logging;
}

static void print_loading(const char *message) {
    int64_t now = outside_monotonic_time();
    if (!registry->log_start) registry->log_start = now;
    Buffer decorations = {0};
    log_append_decorations(&decorations, LOG_CLASS_LOADING, now - registry->log_start);
    outside_print(STDOUT_FILENO, "%s%s\n", decorations.data, message);
    buffer_clear(&decorations);
}

void class_log_loading(const Class *class, const char *source) {
    if (!registry->is_logging && !log_has_output(LOG_CLASS_LOADING)) return;
    WORLD_SCOPED char *message =
        world_format("%s source: %s", class_external_name(class), source ?: "__JVM_DefineClass__");
    log_write(LOG_CLASS_LOADING, message);
    if (registry->is_logging) print_loading(message);
}
