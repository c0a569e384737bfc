/* The ClassObjectReference command set. */
#include "commands.h"

COMMAND(class_object_reference_reflected_type) {
    Object *class_object = read_object_of_kind(in, OBJECT_CLASS);
    if (in->error) return in->error;
    write_tagged_class(out, debug_reflected_class(class_object));
    return ERROR_NONE;
}
