/* The ArrayReference command set. */
#include "commands.h"

COMMAND(array_reference_length) {
    Object *array = read_object_of_kind(in, OBJECT_ARRAY);
    if (in->error) return in->error;
    write_i32(out, debug_array_length(array));
    return ERROR_NONE;
}

static DebugError check_range(const Object *array, int32_t first, int32_t count) {
    int32_t length = debug_array_length(array);
    if (first < 0 || first >= length) return ERROR_INVALID_INDEX;
    return count < 0 || count > length - first ? ERROR_INVALID_LENGTH : ERROR_NONE;
}

COMMAND(array_reference_get_values) {
    enum { ALL_REMAINING = -1 };
    Object *array = read_object_of_kind(in, OBJECT_ARRAY);
    int32_t first = read_i32(in);
    int32_t count = read_i32(in);
    if (in->error) return in->error;
    if (count == ALL_REMAINING) count = debug_array_length(array) - first;
    DebugError error = check_range(array, first, count);
    if (error) return error;
    Type type = debug_array_element_type(array);
    if ((size_t)count * type_size(type) > MAXIMUM_REPLY_SIZE) return ERROR_OUT_OF_MEMORY;

    bool holds_arrays = debug_object_class(array)->component->component != NULL;
    write_u8(out, holds_arrays ? (uint8_t)OBJECT_ARRAY : (uint8_t)type);
    write_i32(out, count);
    for (int32_t i = first; i < first + count; i++) {
        Value element = debug_array_element(array, i);
        (type == TYPE_OBJECT ? write_value : write_untagged_value)(out, element);
    }
    return ERROR_NONE;
}

static DebugError set_elements(Reader *in, const Object *array, int32_t first, int32_t count) {
    SCOPED_BUFFER(values);
    for (int32_t i = 0; i < count && !in->error; i++) {
        PlainValue value = read_untagged_value(in, debug_array_element_type(array));
        buffer_append(&values, &value, sizeof value);
    }
    if (in->error) return in->error;
    Change change = {
        .kind = CHANGE_SET_ELEMENTS,
        .object = debug_object_id(array),
        .index = first,
        .data = buffer_bytes(&values),
    };
    return debug_change(&change, NULL);
}

COMMAND(array_reference_set_values) {
    enum { PRIMITIVES_AT_ONCE = 65536 };
    Object *array = read_object_of_kind(in, OBJECT_ARRAY);
    int32_t first = read_i32(in);
    Reader values = *in;
    int32_t count = read_i32(in);
    if (in->error) return in->error;
    DebugError error = check_range(array, first, count);
    if (error) return error;
    /* Each value takes 16 bytes in a Change, so a long run of primitives is set in pieces. A
     * primitive cannot be refused, so once the packet is known to hold them all, no piece can fail.
     */
    Type type = debug_array_element_type(array);
    if (type == TYPE_OBJECT) return set_elements(in, array, first, count);
    read_count(&values, type_size(type));
    error = values.error;
    for (int32_t done = 0; done < count && !error; done += PRIMITIVES_AT_ONCE) {
        int32_t left = count - done;
        error = set_elements(in, array, first + done,
                             left < PRIMITIVES_AT_ONCE ? left : PRIMITIVES_AT_ONCE);
    }
    return error;
}
