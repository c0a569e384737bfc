/* Checks the constant pool in three passes: the entries' sizes, what they refer to, and the names
 * and descriptors behind that. */
#include "format.h"

#include "vitro/base/world.h"

#include <stdlib.h>

/* The first or the second index in an entry. */
static int reference_in(const FormatCheck *check, int index, int position) {
    const uint8_t *body = check->file.bytes.data + check->file.constant_offsets[index] + 1;
    return read_u16_at(body + position * sizeof(uint16_t));
}

Bytes format_text(const FormatCheck *check, int index) {
    if (format_has(check, index, CONSTANT_CLASS)) index = reference_in(check, index, 0);
    if (!format_has(check, index, CONSTANT_UTF8)) return (Bytes){(const uint8_t *)"", 0};
    return constant_bytes(&check->file, index);
}

static void check_tag(FormatCheck *check, ConstantTag tag) {
    int version = check->file.major_version;
    if (tag == CONSTANT_MODULE || tag == CONSTANT_PACKAGE) {
        REQUIRE(check, version >= VERSION_JAVA_9, "Unknown constant tag %u", tag);
        if (!check->module_tag) check->module_tag = tag;
    } else if (constant_fixed_size(tag) == 0) {
        format_refuse(check, "Unknown constant tag %u", tag);
    } else if (tag >= CONSTANT_METHOD_HANDLE) {
        REQUIRE(check, version >= (tag == CONSTANT_DYNAMIC ? VERSION_JAVA_11 : VERSION_JAVA_7),
                "Class file version does not support constant tag %u", tag);
    }
}

static void find_entries(FormatCheck *check, uint32_t *offsets) {
    ByteReader *in = &check->in;
    int count = check->file.constant_count;
    for (int index = 1; index < count && !format_failed(check); index++) {
        offsets[index] = (uint32_t)(in->at - check->file.bytes.data);
        ConstantTag tag = bytes_take_u8(in);
        if (tag == CONSTANT_UTF8) {
            Bytes text = bytes_take(in, bytes_take_u16(in));
            REQUIRE(check, text_is_modified_utf8(text, check->file.major_version),
                    "Illegal UTF8 string in constant pool");
            continue;
        }
        check_tag(check, tag);
        if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) {
            REQUIRE(check, index + 1 < count, "Invalid constant pool entry %u", index);
            index++;
        }
        bytes_take(in, constant_fixed_size(tag));
    }
}

static void check_reference(FormatCheck *check, int index, int position, ConstantTag tag) {
    int target = reference_in(check, index, position);
    REQUIRE(check, format_has(check, target, tag), "Invalid constant pool index %u", target);
}

static void check_handle_target(FormatCheck *check, int index) {
    HandleReference handle = constant_handle(&check->file, index);
    int target = handle.member_index;
    ConstantTag tag = constant_tag(&check->file, target);
    REQUIRE(check, target > 0 && target < check->file.constant_count,
            "Invalid constant pool index %u", target);
    REQUIRE(check, handle.kind >= HANDLE_GET_FIELD && handle.kind <= HANDLE_INVOKE_INTERFACE,
            "Bad method handle kind at constant pool index %u", index);
    const char *wanted = NULL;
    if (handle.kind <= HANDLE_PUT_STATIC) {
        if (tag != CONSTANT_FIELD) wanted = "a field";
    } else if (handle.kind == HANDLE_INVOKE_INTERFACE) {
        if (tag != CONSTANT_INTERFACE_METHOD) wanted = "an interface method";
    } else if (tag != CONSTANT_METHOD) {
        bool is_direct =
            handle.kind == HANDLE_INVOKE_STATIC || handle.kind == HANDLE_INVOKE_SPECIAL;
        bool allows_interface = is_direct && check->file.major_version >= VERSION_JAVA_8;
        if (tag != CONSTANT_INTERFACE_METHOD || !allows_interface) wanted = "a method";
    }
    if (!wanted) return;
    format_refuse_as(check, FORMAT_ERROR,
                     "Invalid constant pool index %u in class file %.*s (not %s)", target,
                     TEXT_OF(check->class_name), wanted);
}

static void check_references(FormatCheck *check, int index) {
    switch (constant_tag(&check->file, index)) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: check_reference(check, index, 0, CONSTANT_UTF8); break;
    case CONSTANT_FIELD ... CONSTANT_INTERFACE_METHOD:
        check_reference(check, index, 0, CONSTANT_CLASS);
        check_reference(check, index, 1, CONSTANT_NAME_AND_TYPE);
        break;
    case CONSTANT_NAME_AND_TYPE:
        check_reference(check, index, 0, CONSTANT_UTF8);
        check_reference(check, index, 1, CONSTANT_UTF8);
        break;
    case CONSTANT_METHOD_HANDLE: check_handle_target(check, index); break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        check_reference(check, index, 1, CONSTANT_NAME_AND_TYPE);
        if (reference_in(check, index, 0) >= check->bootstrap_count) {
            check->bootstrap_count = reference_in(check, index, 0) + 1;
        }
        break;
    default: break;
    }
}

static void check_name_and_type(FormatCheck *check, int index) {
    for (int position = 1; position >= 0; position--) {
        int part = reference_in(check, index, position);
        if (format_text(check, part).length > 0) continue;
        format_refuse_as(check, FORMAT_ERROR,
                         "Illegal zero length constant pool entry at %d in class %.*s", part,
                         TEXT_OF(check->class_name));
    }
    Bytes name = format_text(check, reference_in(check, index, 0));
    Bytes descriptor = format_text(check, reference_in(check, index, 1));
    if (text_starts_with(descriptor, '(')) {
        format_check_method_name(check, name);
        format_check_method_descriptor(check, name, descriptor);
    } else {
        format_check_field_name(check, name);
        format_check_field_descriptor(check, name, descriptor);
    }
}

static void check_member(FormatCheck *check, int index, ConstantTag tag) {
    int name_and_type = reference_in(check, index, 1);
    int name_index = reference_in(check, name_and_type, 0);
    Bytes name = format_text(check, name_index);
    Bytes descriptor = format_text(check, reference_in(check, name_and_type, 1));
    bool is_value = tag == CONSTANT_FIELD || tag == CONSTANT_DYNAMIC;
    if (is_value == text_starts_with(descriptor, '(')) {
        const char *kind = tag == CONSTANT_FIELD ? "Field" : "Method";
        format_refuse_descriptor(check, tag == CONSTANT_DYNAMIC ? "CONSTANT_Dynamic" : kind, name,
                                 descriptor);
    }
    REQUIRE(check,
            tag != CONSTANT_METHOD || !text_starts_with(name, '<') || bytes_are(name, "<init>"),
            "Bad method name at constant pool index %u", name_index);
}

static void check_handle_name(FormatCheck *check, int index) {
    HandleReference handle = constant_handle(&check->file, index);
    if (handle.kind <= HANDLE_PUT_STATIC || handle.kind == HANDLE_INVOKE_INTERFACE) return;
    int name_index = reference_in(check, reference_in(check, handle.member_index, 1), 0);
    bool makes_object = handle.kind == HANDLE_NEW_INVOKE_SPECIAL;
    REQUIRE(check, bytes_are(format_text(check, name_index), "<init>") == makes_object,
            "Bad %s name at constant pool index %u", makes_object ? "constructor" : "method",
            name_index);
}

static void check_texts(FormatCheck *check, int index) {
    static const uint8_t unnamed[] = "type";
    ConstantTag tag = constant_tag(&check->file, index);
    switch (tag) {
    case CONSTANT_CLASS: format_check_class_name(check, format_text(check, index)); break;
    case CONSTANT_NAME_AND_TYPE: check_name_and_type(check, index); break;
    case CONSTANT_FIELD ... CONSTANT_INTERFACE_METHOD:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: check_member(check, index, tag); break;
    case CONSTANT_METHOD_HANDLE: check_handle_name(check, index); break;
    case CONSTANT_METHOD_TYPE:
        format_check_method_descriptor(check, (Bytes){unnamed, sizeof unnamed - 1},
                                       format_text(check, reference_in(check, index, 0)));
        break;
    default: break;
    }
}

void format_check_constants(FormatCheck *check) {
    int count = check->file.constant_count = bytes_take_u16(&check->in);
    REQUIRE(check, count > 0, "Illegal constant pool size %u", count);
    uint32_t *offsets = calloc(count + 1, sizeof *offsets);
    if (!offsets) fatal("no memory to check a class file");
    check->file.constant_offsets = offsets;
    find_entries(check, offsets);
    /* A module descriptor is refused for its access flags, which come next. */
    if (check->module_tag) {
        check->file.constant_count = 0;
        return;
    }
    for (int index = 1; index < count && !format_failed(check); index++) {
        check_references(check, index);
    }
    for (int index = 1; index < count && !format_failed(check); index++)
        check_texts(check, index);
}
