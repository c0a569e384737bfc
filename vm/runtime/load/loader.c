/* Class loaders, and loading a class by name (JVMS 5.3). */
#include <string.h>

#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/monitor.h"

Loader *loader_of(Object *class_loader) {
    if (!class_loader) return loader_boot();
    Loader *loader = OBJECT_VM_WORD(Loader *, class_loader);
    if (loader) return loader;
    loader = world_allocate(sizeof(Loader));
    loader->kind = jdk_loader_kind(class_loader);
    loader->object = loader_is_permanent(loader) ? handle_create(class_loader)
                                                 : handle_create_weak(class_loader);
    OBJECT_VM_WORD(Loader *, class_loader) = loader;
    return loader;
}

bool loader_check_unique(Thread *thread, Loader *loader, const Symbol *name) {
    Class *first = table_get(&loader->classes, key_of(name));
    if (!first) return true;
    throw_new(thread, LINKAGE_ERROR, "loader %s attempted duplicate %s definition for %s. (%s)",
              describe_loader(loader), describe_kind(first), class_external_name(first),
              describe_place_and_parent(first));
    return false;
}

static bool has_recorded(const Loader *loader, const Class *class) {
    return table_get(&loader->classes, key_of(class->name)) == class;
}

static bool may_record(Thread *thread, Loader *loader, const Class *class) {
    return loader_check_unique(thread, loader, class->name) &&
           constraints_admit(thread, loader, class);
}

bool loader_record(Thread *thread, Loader *loader, Class *class) {
    if (has_recorded(loader, class)) return true;
    if (!may_record(thread, loader, class)) return false;
    if (!class->is_permanent) {
        /* This runs Java code, which may fail, or let another thread record the name first. */
        jdk_keep_class(thread, loader_object(loader), class);
        if (thread->exception) return false;
        if (has_recorded(loader, class)) return true;
        if (!may_record(thread, loader, class)) return false;
    }
    table_put(&loader->classes, key_of(class->name), class);
    constraints_bind(loader, class);
    return true;
}

static Class *load_array(Thread *thread, Loader *loader, const Symbol *name) {
    ArrayName array = parse_array_name(name);
    Class *class = array.element ? class_try_load(thread, loader, array.element) : array.primitive;
    for (size_t i = 0; class && i < array.dimensions; i++)
        class = class_array_of(thread, class);
    return class;
}

static Class *load_boot_class(Thread *thread, const Symbol *name) {
    BootFile found = {0};
    if (!boot_path_find(name, &found)) return NULL;
    ClassDefinition definition = {
        .loader = loader_boot(),
        .name = name,
        .bytes = found.file ? found.file->bytes : buffer_bytes(&found.bytes),
        .source = found.source,
    };
    Class *class = class_define_file(thread, &definition, found.file);
    buffer_clear(&found.bytes);
    if (class || !class_find_loaded(loader_boot(), name)) return class;
    /* Another thread, or a transformer, has loaded it meanwhile. */
    thread->exception = NULL;
    return class_find_loaded(loader_boot(), name);
}

static Class *ask_loader(Thread *thread, Loader *loader, const Symbol *name) {
    Class *class = class_find_loaded(loader, name);
    if (class) return class;
    class = jdk_load_class(thread, loader_object(loader), name);
    if (!class || class->name != name || class->type != TYPE_OBJECT) return NULL;
    Object *mirror = class->mirror;
    HOLD(mirror);
    return loader_record(thread, loader, class) ? class : NULL;
}

static Class *load_user_class(Thread *thread, Loader *loader, const Symbol *name) {
    Object *object = loader_object(loader);
    if (loader->kind == LOADER_REFLECTION) {
        return class_try_load(thread, loader_of(jdk_loader_parent(object)), name);
    }
    HOLD(object);
    if (jdk_loader_is_parallel(object)) return ask_loader(thread, loader, name);
    monitor_enter(thread, object, NULL);
    Class *class = thread->exception ? NULL : ask_loader(thread, loader, name);
    monitor_exit(thread, object);
    return class;
}

Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name) {
    Class *class = table_get(&loader->classes, key_of(name));
    if (class) return class;
    if (name->text[0] == '[') return load_array(thread, loader, name);
    if (loader == loader_boot()) return load_boot_class(thread, name);
    return load_user_class(thread, loader, name);
}

Class *class_load(Thread *thread, Loader *loader, const Symbol *name) {
    Class *class = class_try_load(thread, loader, name);
    if (class) return class;
    if (!thread->exception) {
        throw_new(thread, NO_CLASS_ERROR, "%s", name->text);
    } else if (exception_is(thread, "java/lang/ClassNotFoundException")) {
        throw_wrapping(thread, NO_CLASS_ERROR, "%s", name->text);
    }
    return NULL;
}

Class *class_load_descriptor(Thread *thread, Loader *loader, const char *descriptor) {
    Type type = type_of_descriptor(descriptor);
    if (type != TYPE_OBJECT) return class_of_primitive(type);
    size_t length = (size_t)(descriptor_skip(descriptor) - descriptor);
    if (descriptor[0] == '[') return class_load(thread, loader, symbol_intern(descriptor, length));
    return class_load(thread, loader, symbol_intern(descriptor + 1, length - 2));
}
