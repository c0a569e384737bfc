/* The ModuleReference command set. */
#include "commands.h"

static Object *read_module(Reader *in) {
    Object *module = debug_find_object(read_u64(in));
    if (!module || !debug_is_module(module)) reader_fail(in, ERROR_INVALID_MODULE);
    return module;
}

COMMAND(module_reference_name) {
    Object *module = read_module(in);
    if (in->error) return in->error;
    write_java_string(out, debug_module_name(module));
    return ERROR_NONE;
}

COMMAND(module_reference_class_loader) {
    Object *module = read_module(in);
    if (in->error) return in->error;
    write_object(out, debug_module_loader(module));
    return ERROR_NONE;
}
