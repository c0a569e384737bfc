/* Loads classes in a scratch copy of the past, where a class loader cannot read files because no
 * foreign code runs. The VM finds what the loader would, and defines it in the loader's name. */
#include "../loading.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/corelib/mirror.h"

/* The class may be one that this loader goes on to define later in history. */
static const ClassFile *find_in_history(const Object *loader, const Symbol *name) {
    const ClassRecord *record;
    for (uint32_t number = class_number_limit(); (record = class_record_by_number(number));
         number++) {
        if (record->name == name && record->loader_object == object_number(loader)) {
            return record->file;
        }
    }
    return NULL;
}

Class *class_load_in_scratch(Thread *thread, Loader *loader, const Symbol *name) {
    ClassDefinition definition = {.loader = loader, .name = name};
    const ClassFile *later = find_in_history(loader_object(loader), name);
    if (later) {
        definition.bytes = later->bytes;
        return class_define(thread, &definition);
    }
    BootFile found = {0};
    if (!builtin_path_find(loader, name, &found)) return NULL;
    definition.bytes = found.file ? found.file->bytes
                                  : (Bytes){(const uint8_t *)found.bytes.data, found.bytes.length};
    Class *class = class_define_file(thread, &definition, found.file);
    buffer_clear(&found.bytes);
    return class;
}
