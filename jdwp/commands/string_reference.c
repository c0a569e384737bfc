/* The StringReference command set. */
#include "commands.h"

COMMAND(string_reference_value) {
    Object *string = read_object_of_kind(in, OBJECT_STRING);
    if (in->error) return in->error;
    write_java_string(out, string);
    return out->length > MAXIMUM_REPLY_SIZE ? ERROR_OUT_OF_MEMORY : ERROR_NONE;
}
