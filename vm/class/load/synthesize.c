/* The classes that have no file: those of primitive types and of arrays. */
#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/runtime/describe.h"

typedef struct BasicClasses {
    Class *by_type[TYPE_BOOLEAN + 1]; /* TYPE_OBJECT has Object */
    Class *array_interfaces[2];
} BasicClasses;

static WORLD_STATE(BasicClasses, basic);

Class *class_of_primitive(Type type) {
    return basic->by_type[type];
}

Class *class_of_primitive_array(Type element_type) {
    return basic->by_type[element_type]->array_class;
}

/* The new class shares the package, loader and lifetime of `kin`. */
static Class *allocate_like(const Class *kin, const Symbol *name, Type type) {
    Class *class = world_allocate(sizeof(Class));
    class->name = name;
    class->type = type;
    class->access = (kin->access & ACCESS_PUBLIC) | ACCESS_FINAL | ACCESS_ABSTRACT;
    class->state = CLASS_INITIALIZED;
    class->package = kin->package;
    class->loader = kin->loader;
    class->is_permanent = kin->is_permanent;
    return class;
}

static bool complete(Thread *thread, Class *class) {
    class_place_in_hierarchy(class);
    if (!class_create_mirror(thread, class)) return false;
    class_register(class);
    return true;
}

static const Symbol *array_name(const Class *component) {
    WORLD_SCOPED char *name = NULL;
    if (component->type != TYPE_OBJECT) {
        name = world_format("[%c", component->type);
    } else {
        name = world_format(component->component ? "[%s" : "[L%s;", component->name->text);
    }
    return symbol_of(name);
}

Class *class_array_of(Thread *thread, Class *component) {
    if (component->array_class) return component->array_class;
    Object *component_mirror = component->mirror;
    HOLD(component_mirror);
    Class *class = allocate_like(component, array_name(component), TYPE_OBJECT);
    class->component = component;
    class->element_type = component->type;
    class->element_size = (uint8_t)type_size(component->type);
    class->instance_size = sizeof(Array);
    class->super = basic->by_type[TYPE_OBJECT];
    class->interfaces = basic->array_interfaces;
    class->interface_count = COUNT_OF(basic->array_interfaces);
    if (!complete(thread, class)) return NULL;
    component->array_class = class;
    return class;
}

static bool create_primitive_classes(Thread *thread) {
    for (const char *letter = PRIMITIVE_LETTERS; *letter; letter++) {
        Type type = (Type)*letter;
        const Symbol *name = symbol_of(describe_primitive(type));
        Class *class = allocate_like(basic->by_type[TYPE_OBJECT], name, type);
        basic->by_type[type] = class;
        if (!complete(thread, class)) return false;
        if (type != TYPE_VOID && !class_array_of(thread, class)) return false;
    }
    return true;
}

bool classes_start(Thread *thread) {
    classes_set_logging(options.verbose_class);
    Class *object = BOOT_CLASS(thread, "java/lang/Object");
    if (!object || !BOOT_CLASS(thread, "java/lang/Class")) return false;
    /* Class and its supertypes were loaded before a mirror could be made. */
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (!class_create_mirror(thread, class)) return false;
    }
    basic->by_type[TYPE_OBJECT] = object;
    basic->array_interfaces[0] = BOOT_CLASS(thread, "java/lang/Cloneable");
    basic->array_interfaces[1] = BOOT_CLASS(thread, "java/io/Serializable");
    return !thread->exception && create_primitive_classes(thread) &&
           class_array_of(thread, object) && BOOT_CLASS(thread, "java/lang/String") &&
           BOOT_CLASS(thread, "java/lang/ClassLoader") && BOOT_CLASS(thread, "java/lang/Module");
}
