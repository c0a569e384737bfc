/* The ClassType command set. */
#include "commands.h"

COMMAND(class_type_superclass) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_class(out, class_tag(class) == TAG_INTERFACE ? NULL : class->super);
    return ERROR_NONE;
}

COMMAND(class_type_set_values) {
    const ClassRecord *class = read_class(in);
    return set_field_values(in, class, NULL);
}

COMMAND(class_type_invoke_method) {
    const ClassRecord *class = read_class(in);
    Thread *thread = read_live_thread(in);
    return invocation_begin(in, INVOKE_STATIC, thread, class, NULL);
}

COMMAND(class_type_new_instance) {
    const ClassRecord *class = read_class_tagged(in, TAG_CLASS);
    Thread *thread = read_live_thread(in);
    return invocation_begin(in, INVOKE_NEW, thread, class, NULL);
}
