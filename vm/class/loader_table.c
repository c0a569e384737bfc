#include "vitro/class/loader_table.h"

#include "vitro/base/world.h"

static WORLD_STATE(Loader, boot_loader);

Loader *loader_boot(void) {
    return boot_loader;
}

Object *loader_object(const Loader *loader) {
    return loader->object ? *loader->object : NULL;
}

ArrayName parse_array_name(const Symbol *name) {
    ArrayName parsed = {.dimensions = strspn(name->text, "[")};
    const char *element = name->text + parsed.dimensions;
    size_t length = name->length - parsed.dimensions;
    if (parsed.dimensions > ARRAY_DIMENSION_LIMIT) return parsed;
    if (length == 1 && strchr("ZBCSIJFD", element[0])) {
        parsed.primitive = class_of_primitive((Type)element[0]);
    } else if (length > 2 && element[0] == 'L' && element[1] != '[' && element[length - 1] == ';') {
        parsed.element = symbol_intern(element + 1, length - 2);
    }
    return parsed;
}

Class *class_find_loaded(const Loader *loader, const Symbol *name) {
    if (name->text[0] != '[') return table_get(&loader->classes, key_of(name));
    ArrayName array = parse_array_name(name);
    Class *class = array.element ? class_find_loaded(loader, array.element) : array.primitive;
    for (size_t i = 0; class && i < array.dimensions; i++)
        class = class->array_class;
    return class;
}
