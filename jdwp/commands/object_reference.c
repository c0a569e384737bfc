/* The ObjectReference command set. */
#include "../thread_ids.h"
#include "commands.h"

COMMAND(object_reference_reference_type) {
    Object *object = read_object(in);
    if (in->error) return in->error;
    write_tagged_class(out, debug_object_class(object));
    return ERROR_NONE;
}

COMMAND(object_reference_get_values) {
    Object *object = read_object(in);
    if (in->error) return in->error;
    return get_field_values(in, out, debug_object_class(object), object);
}

COMMAND(object_reference_set_values) {
    Object *object = read_object(in);
    if (in->error) return in->error;
    return set_field_values(in, debug_object_class(object), object);
}

COMMAND(object_reference_monitor_info) {
    Object *object = read_object(in);
    if (in->error) return in->error;
    int32_t entry_count = 0;
    write_thread(out, debug_monitor_owner(object, &entry_count));
    write_i32(out, entry_count);
    SCOPED_LIST(waiters);
    for (Thread *thread = NULL; (thread = debug_next_thread(thread));) {
        if (debug_awaited_monitor(thread) == object) {
            list_add(&waiters, debug_thread_object(thread));
        }
    }
    write_objects(out, &waiters, write_object);
    return ERROR_NONE;
}

COMMAND(object_reference_invoke_method) {
    Object *object = read_object(in);
    Thread *thread = read_live_thread(in);
    const ClassRecord *named = read_class(in);
    if (in->error) return in->error;
    /* Debuggers pass either the object's class or the one that declares the method, so the method
     * is looked up in the object's class. */
    const ClassRecord *actual = debug_object_class(object);
    const ClassRecord *class = debug_is_subtype(actual, named) ? actual : named;
    return invocation_begin(in, INVOKE_VIRTUAL, thread, class, object);
}

COMMAND(object_reference_disable_collection) {
    Object *object = read_object(in);
    if (in->error) return in->error;
    return debug_change(&(Change){.kind = CHANGE_PIN, .object = debug_object_id(object)}, NULL);
}

COMMAND(object_reference_enable_collection) {
    uint64_t id = id_from_wire(read_u64(in));
    if (in->error || id == 0) return in->error;
    return debug_change(&(Change){.kind = CHANGE_UNPIN, .object = id}, NULL);
}

COMMAND(object_reference_is_collected) {
    Reader object = *in;
    uint64_t id = read_u64(in);
    if (in->error) return in->error;
    if (id == 0) return ERROR_INVALID_OBJECT;
    write_u8(out, read_object(&object) == NULL);
    return ERROR_NONE;
}

COMMAND(object_reference_referring_objects) {
    Object *object = read_object(in);
    int32_t limit = read_i32(in);
    if (in->error) return in->error;
    if (limit < 0) return ERROR_ILLEGAL_ARGUMENT;
    SCOPED_LIST(referrers);
    debug_referrers(object, (uint32_t)limit, &referrers);
    write_objects(out, &referrers, write_tagged_object);
    return ERROR_NONE;
}
