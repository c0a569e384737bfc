/* The ArrayType command set. */
#include "../threads.h"
#include "commands.h"

COMMAND(array_type_new_instance) {
    const ClassRecord *class = read_class(in);
    int32_t length = read_i32(in);
    if (in->error) return in->error;
    Change change = {.kind = CHANGE_NEW_ARRAY, .class = class->number, .index = length};
    Object *array = NULL;
    DebugError error = debug_change(&change, &array);
    write_tagged_object(out, array);
    threads_release_unless_stopped();
    return error;
}
