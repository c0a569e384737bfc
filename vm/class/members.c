/* Finds fields and methods by name and descriptor. Nothing here checks access. */
#include "vitro/class/members.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/class/field_offset.h"

/* Up to this many members, a scan is as quick as a hash table. */
enum { SCAN_LIMIT = 12 };

/* An index has twice as many buckets as there are members, or more. A bucket holds a member's
 * position plus one, or 0. */
static uint32_t index_mask(uint32_t member_count) {
    return UINT32_MAX >> (__builtin_clz(member_count) - 1);
}

static uint16_t *index_create(uint32_t member_count) {
    return world_allocate((index_mask(member_count) + 1) * sizeof(uint16_t));
}

static void index_add(uint16_t *index, uint32_t mask, uint32_t hash, int position) {
    while (index[hash & mask])
        hash++;
    index[hash & mask] = (uint16_t)(position + 1);
}

/* Names that differ in their last letter must not make one long run of buckets. */
static uint32_t scatter(uint32_t hash) {
    return (hash * UINT32_C(0x9e3779b9)) >> 15;
}

static uint32_t method_hash(const Symbol *name, const Symbol *descriptor) {
    return scatter(name->hash + 3 * descriptor->hash);
}

static const uint16_t *field_index(Class *class, uint32_t mask) {
    if (class->field_index) return class->field_index;
    class->field_index = index_create(class->field_count);
    for (int i = 0; i < class->field_count; i++) {
        index_add(class->field_index, mask, scatter(class->fields[i].name->hash), i);
    }
    return class->field_index;
}

static const uint16_t *method_index(Class *class, uint32_t mask) {
    if (class->method_index) return class->method_index;
    class->method_index = index_create(class->method_count);
    for (int i = 0; i < class->method_count; i++) {
        const Method *method = class->methods[i];
        index_add(class->method_index, mask, method_hash(method->name, method->descriptor), i);
    }
    return class->method_index;
}

static bool field_matches(const Field *field, const Symbol *name, const Symbol *descriptor) {
    return field->name == name && (!descriptor || field->descriptor == descriptor);
}

static bool method_matches(const Method *method, const Symbol *name, const Symbol *descriptor) {
    return method->name == name && (!descriptor || method->descriptor == descriptor);
}

Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    if (class->field_count <= SCAN_LIMIT) {
        for (int i = 0; i < class->field_count; i++) {
            if (field_matches(&class->fields[i], name, descriptor)) return &class->fields[i];
        }
        return NULL;
    }
    uint32_t mask = index_mask(class->field_count);
    const uint16_t *index = field_index((Class *)class, mask);
    for (uint32_t hash = scatter(name->hash); index[hash & mask]; hash++) {
        Field *field = &class->fields[index[hash & mask] - 1];
        if (field_matches(field, name, descriptor)) return field;
    }
    return NULL;
}

Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    if (class->method_count <= SCAN_LIMIT || !descriptor) {
        for (int i = 0; i < class->method_count; i++) {
            if (method_matches(class->methods[i], name, descriptor)) return class->methods[i];
        }
        return NULL;
    }
    uint32_t mask = index_mask(class->method_count);
    const uint16_t *index = method_index((Class *)class, mask);
    for (uint32_t hash = method_hash(name, descriptor); index[hash & mask]; hash++) {
        Method *method = class->methods[index[hash & mask] - 1];
        if (method_matches(method, name, descriptor)) return method;
    }
    return NULL;
}

/* The way down is known to end in a field, so that shared superinterfaces are not searched again
 * and again. */
static bool interfaces_have_field(const Class *class, const Symbol *name,
                                  const Symbol *descriptor) {
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        if (class_declared_field(class->all_interfaces.members[i], name, descriptor)) return true;
    }
    return false;
}

/* The supertype in which JVMS 5.4.3.2 would find the field next. */
static const Class *next_to_search(const Class *class, const Symbol *name,
                                   const Symbol *descriptor) {
    for (int i = 0; i < class->interface_count; i++) {
        const Class *interface = class->interfaces[i];
        if (class_declared_field(interface, name, descriptor)) return interface;
        if (interfaces_have_field(interface, name, descriptor)) return interface;
    }
    return class->super;
}

Field *class_find_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (; class; class = next_to_search(class, name, descriptor)) {
        Field *field = class_declared_field(class, name, descriptor);
        if (field) return field;
    }
    return NULL;
}

static const Field *declared_field_at(const Class *class, int access, size_t offset) {
    for (int i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        bool covers = offset - field->offset < type_size(field->type);
        if (covers && (field->access & ACCESS_STATIC) == access) return field;
    }
    return NULL;
}

const Field *object_field_at(const Object *object, size_t offset) {
    const Field *field = NULL;
    if (object->class->is_mirror_class) {
        field = declared_field_at(mirror_class(object), ACCESS_STATIC, offset);
    }
    for (const Class *class = object->class; class && !field; class = class->super)
        field = declared_field_at(class, 0, offset);
    return field;
}

bool method_is_polymorphic(const Method *method) {
    const int flags = ACCESS_NATIVE | ACCESS_VARARGS;
    static const char parameters[] = "([Ljava/lang/Object;)";
    return (method->access & flags) == flags && method->owner->has_polymorphic_methods &&
           strncmp(method->descriptor->text, parameters, strlen(parameters)) == 0;
}

Method *class_search_superclasses(const Class *class, const Symbol *name,
                                  const Symbol *descriptor) {
    for (const Class *holder = class; holder; holder = holder->super) {
        Method *method = class_declared_method(holder, name, descriptor);
        if (!method) continue;
        if (holder == class || !class_is_interface(class)) return method;
        return (method->access & (ACCESS_PUBLIC | ACCESS_STATIC)) == ACCESS_PUBLIC ? method : NULL;
    }
    return NULL;
}

static bool is_maximally_specific(const Method *method, const List *candidates) {
    for (uint32_t i = 0; i < candidates->count; i++) {
        const Method *other = candidates->items[i];
        if (other != method && class_is_subtype(other->owner, method->owner)) return false;
    }
    return true;
}

InterfaceSearch class_search_interfaces(const Class *class, const Symbol *name,
                                        const Symbol *descriptor, List *concrete) {
    List candidates = {0};
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        Method *method = class_declared_method(class->all_interfaces.members[i], name, descriptor);
        if (method && can_be_overridden(name, method->access)) list_add(&candidates, method);
    }
    InterfaceSearch search = {0};
    for (uint32_t i = 0; i < candidates.count; i++) {
        Method *method = candidates.items[i];
        if (!is_maximally_specific(method, &candidates)) continue;
        if (!search.any) search.any = method;
        if (method->access & ACCESS_ABSTRACT) continue;
        if (search.concrete_count++ == 0) search.concrete = method;
        if (concrete) list_add(concrete, method);
    }
    list_clear(&candidates);
    return search;
}

Method *class_find_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method *method = class_search_superclasses(class, name, descriptor);
    if (method) return method;
    InterfaceSearch search = class_search_interfaces(class, name, descriptor, NULL);
    return search.concrete_count == 1 ? search.concrete : search.any;
}

bool interface_has_instance_code(const Class *interface) {
    for (int i = 0; i < interface->method_count; i++) {
        if (!(interface->methods[i]->access & (ACCESS_ABSTRACT | ACCESS_STATIC))) return true;
    }
    return false;
}

void class_forget_member_indexes(Class *class) {
    world_free(class->field_index);
    world_free(class->method_index);
    class->field_index = NULL;
    class->method_index = NULL;
}

uint32_t jdk_field_offset(const char *class_name, const char *field_name) {
    Class *class = class_find_loaded(loader_boot(), symbol_of(class_name));
    if (!class) fatal("%s is not loaded, but its field %s is needed", class_name, field_name);
    Field *field = class_find_field(class, symbol_of(field_name), NULL);
    if (!field) fatal("this JDK's %s has no field %s", class_name, field_name);
    return field->offset;
}
