/* The ThreadGroupReference command set. */
#include "commands.h"

COMMAND(thread_group_reference_name) {
    Object *group = read_object_of_kind(in, OBJECT_THREAD_GROUP);
    if (in->error) return in->error;
    write_java_string(out, debug_group_name(group));
    return ERROR_NONE;
}

COMMAND(thread_group_reference_parent) {
    Object *group = read_object_of_kind(in, OBJECT_THREAD_GROUP);
    if (in->error) return in->error;
    write_object(out, debug_group_parent(group));
    return ERROR_NONE;
}

COMMAND(thread_group_reference_children) {
    Object *group = read_object_of_kind(in, OBJECT_THREAD_GROUP);
    if (in->error) return in->error;
    SCOPED_LIST(threads);
    for (Thread *thread = NULL; (thread = debug_next_thread(thread));) {
        Object *object = debug_thread_object(thread);
        if (debug_thread_group(object) == group) list_add(&threads, object);
    }
    write_objects(out, &threads, write_object);
    SCOPED_LIST(subgroups);
    debug_subgroups(group, &subgroups);
    write_objects(out, &subgroups, write_object);
    return ERROR_NONE;
}
