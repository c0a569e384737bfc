/* The classes that have no file: those of primitive types and of arrays. */
#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/runtime/describe.h"

typedef struct ArraySupertypes {
    Class *interfaces[2];
} ArraySupertypes;

static WORLD_STATE(ArraySupertypes, array_supertypes);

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
    class->super = class_of_primitive(TYPE_OBJECT);
    class->interfaces = array_supertypes->interfaces;
    class->interface_count = COUNT_OF(array_supertypes->interfaces);
    if (!complete(thread, class)) return NULL;
    component->array_class = class;
    return class;
}

static bool create_primitive_classes(Thread *thread) {
    for (const char *letter = PRIMITIVE_LETTERS; *letter; letter++) {
        Type type = (Type)*letter;
        const Symbol *name = symbol_of(describe_primitive(type));
        Class *class = allocate_like(class_of_primitive(TYPE_OBJECT), name, type);
        class_register_primitive(type, class);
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
    class_register_primitive(TYPE_OBJECT, object);
    array_supertypes->interfaces[0] = BOOT_CLASS(thread, "java/lang/Cloneable");
    array_supertypes->interfaces[1] = BOOT_CLASS(thread, "java/io/Serializable");
    return !thread->exception && create_primitive_classes(thread) &&
           class_array_of(thread, object) && BOOT_CLASS(thread, "java/lang/String") &&
           BOOT_CLASS(thread, "java/lang/ClassLoader") && BOOT_CLASS(thread, "java/lang/Module");
}
