/* The ClassLoaderReference command set. */
#include "commands.h"

COMMAND(class_loader_reference_visible_classes) {
    Object *loader = read_object_or_null(in); /* null is the boot loader */
    if (in->error) return in->error;
    if (loader && debug_object_kind(loader) != OBJECT_CLASS_LOADER) {
        return ERROR_INVALID_CLASS_LOADER;
    }
    SCOPED_LIST(classes);
    debug_visible_classes(loader, &classes);
    write_tagged_classes(out, &classes);
    return ERROR_NONE;
}
