/* What the commands that get and set static and instance fields share. */
#include "commands.h"

static DebugField read_reachable_field(Reader *in, const ClassRecord *class, bool has_object) {
    DebugField field = read_field(in, class);
    if (!in->error && !has_object && !(field.info->access & ACCESS_STATIC)) {
        reader_fail(in, ERROR_INVALID_FIELDID);
    }
    return field;
}

DebugError get_field_values(Reader *in, Writer *out, const ClassRecord *class, Object *object) {
    int32_t count = read_count(in, ID_SIZE);
    write_i32(out, count);
    for (int32_t i = 0; i < count; i++) {
        DebugField field = read_reachable_field(in, class, object != NULL);
        if (in->error) break;
        write_value(out, debug_field_value(object, field));
    }
    return in->error;
}

DebugError set_field_values(Reader *in, const ClassRecord *class, Object *object) {
    Change change = {.kind = CHANGE_SET_FIELD, .object = debug_object_id(object)};
    for (int32_t left = read_count(in, ID_SIZE); left > 0; left--) {
        DebugField field = read_reachable_field(in, class, change.object != 0);
        if (in->error) break;
        Type type = type_of_descriptor(field.info->descriptor->text);
        PlainValue value = read_untagged_value(in, type);
        if (in->error) break;
        change.member = field.number;
        change.data = bytes_of_value(&value);
        DebugError error = debug_change(&change, NULL);
        if (error) return error;
    }
    return in->error;
}
