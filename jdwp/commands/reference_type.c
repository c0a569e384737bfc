/* The ReferenceType command set. */
#include <string.h>

#include "commands.h"

COMMAND(reference_type_signature) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_signature(out, class);
    return ERROR_NONE;
}

COMMAND(reference_type_signature_with_generic) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_signature(out, class);
    write_class_generic_signature(out, class);
    return ERROR_NONE;
}

COMMAND(reference_type_class_loader) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_object(out, debug_class_loader(class));
    return ERROR_NONE;
}

COMMAND(reference_type_modifiers) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_i32(out, debug_class_modifiers(class));
    return ERROR_NONE;
}

/* What a field and a method have in common. */
typedef struct Member {
    uint32_t number;
    const Symbol *name;
    const Symbol *descriptor;
    uint16_t access;
    Attributes attributes;
} Member;

#define MEMBER_OF(number, info)                                                                    \
    ((Member){number, (info).name, (info).descriptor, (info).access, (info).attributes})

static void write_member(Writer *out, const ClassFile *file, Member member, bool with_generic) {
    const uint32_t synthetic_bits = 0xf0000000;
    bool is_synthetic = (member.access & ACCESS_SYNTHETIC) ||
                        attribute_find(file, member.attributes, "Synthetic").data;
    write_u64(out, member.number);
    write_symbol(out, member.name);
    write_symbol(out, member.descriptor);
    if (with_generic) write_generic_signature(out, file, member.attributes);
    write_i32(out, (int32_t)(member.access | (is_synthetic ? synthetic_bits : 0)));
}

static const ClassRecord *read_prepared_class(Reader *in) {
    const ClassRecord *class = read_class(in);
    if (class && class->file && !(debug_class_status(class) & STATUS_PREPARED)) {
        reader_fail(in, ERROR_CLASS_NOT_PREPARED);
    }
    return class;
}

static DebugError write_fields(Reader *in, Writer *out, bool with_generic) {
    const ClassRecord *class = read_prepared_class(in);
    if (in->error) return in->error;
    const ClassFile *file = class->file;
    int count = file ? file->field_count : 0;
    write_i32(out, count);
    for (int i = 0; i < count; i++) {
        write_member(out, file, MEMBER_OF(class->field_numbers[i], file->fields[i]), with_generic);
    }
    return ERROR_NONE;
}

static DebugError write_methods(Reader *in, Writer *out, bool with_generic) {
    const ClassRecord *class = read_prepared_class(in);
    if (in->error) return in->error;
    const ClassFile *file = class->file;
    int count = file ? file->method_count : 0;
    write_i32(out, count);
    for (int i = 0; i < count; i++) {
        Member method = MEMBER_OF(class->method_numbers[i], file->methods[i]);
        write_member(out, file, method, with_generic);
    }
    return ERROR_NONE;
}

COMMAND(reference_type_fields) {
    return write_fields(in, out, false);
}

COMMAND(reference_type_fields_with_generic) {
    return write_fields(in, out, true);
}

COMMAND(reference_type_methods) {
    return write_methods(in, out, false);
}

COMMAND(reference_type_methods_with_generic) {
    return write_methods(in, out, true);
}

COMMAND(reference_type_get_values) {
    const ClassRecord *class = read_class(in);
    return get_field_values(in, out, class, NULL);
}

/* Reads a class's id. Arrays and primitive types have no class file. */
static const ClassFile *read_class_file(Reader *in) {
    const ClassRecord *class = read_class(in);
    if (class && !class->file) reader_fail(in, ERROR_ABSENT_INFORMATION);
    return class ? class->file : NULL;
}

COMMAND(reference_type_source_file) {
    const ClassFile *file = read_class_file(in);
    if (in->error) return in->error;
    const Symbol *source = classfile_source_file(file);
    if (!source) return ERROR_ABSENT_INFORMATION;
    write_symbol(out, source);
    return ERROR_NONE;
}

/* Decides by name alone, as HotSpot does: Outer$Inner and Outer$1Local are directly nested in
 * Outer, but Outer$1 and Outer$A$B are not. */
static bool is_directly_nested(const Symbol *inner, const Symbol *outer) {
    if (strncmp(inner->text, outer->text, outer->length) != 0) return false;
    const char *rest = inner->text + outer->length;
    if (*rest++ != '$') return false;
    rest += strspn(rest, "0123456789");
    return *rest && !strchr(rest, '$');
}

COMMAND(reference_type_nested_types) {
    const ClassRecord *outer = read_class(in);
    if (in->error) return in->error;
    SCOPED_LIST(visible);
    SCOPED_LIST(nested);
    debug_visible_classes(debug_class_loader(outer), &visible);
    for (uint32_t i = 0; i < visible.count; i++) {
        const ClassRecord *class = visible.items[i];
        if (is_directly_nested(class->name, outer->name)) list_add(&nested, visible.items[i]);
    }
    write_tagged_classes(out, &nested);
    return ERROR_NONE;
}

COMMAND(reference_type_status) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_i32(out, debug_class_status(class));
    return ERROR_NONE;
}

COMMAND(reference_type_interfaces) {
    const ClassRecord *class = read_prepared_class(in);
    if (in->error) return in->error;
    int count = class->file ? class->interface_count : 0;
    write_i32(out, count);
    for (int i = 0; i < count; i++) {
        write_class(out, class->interfaces[i]);
    }
    return ERROR_NONE;
}

COMMAND(reference_type_class_object) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    Object *class_object = debug_class_object(class);
    if (!class_object) return ERROR_INVALID_OBJECT;
    write_object(out, class_object);
    return ERROR_NONE;
}

COMMAND(reference_type_source_debug_extension) {
    const ClassFile *file = read_class_file(in);
    if (in->error) return in->error;
    Bytes extension = attribute_find(file, file->attributes, "SourceDebugExtension");
    if (!extension.data) return ERROR_ABSENT_INFORMATION;
    write_text(out, (const char *)extension.data, extension.length);
    return ERROR_NONE;
}

COMMAND(reference_type_instances) {
    const ClassRecord *class = read_class(in);
    int32_t limit = read_i32(in);
    if (in->error) return in->error;
    if (limit < 0) return ERROR_ILLEGAL_ARGUMENT;
    SCOPED_LIST(instances);
    debug_instances(class, (uint32_t)limit, &instances);
    write_objects(out, &instances, write_tagged_object);
    return ERROR_NONE;
}

COMMAND(reference_type_class_file_version) {
    const ClassFile *file = read_class_file(in);
    if (in->error) return in->error;
    write_i32(out, file->major_version);
    write_i32(out, file->minor_version);
    return ERROR_NONE;
}

COMMAND(reference_type_constant_pool) {
    const ClassFile *file = read_class_file(in);
    if (in->error) return in->error;
    write_i32(out, file->constant_count);
    write_bytes(out, file->constant_pool.data, file->constant_pool.length);
    return ERROR_NONE;
}

COMMAND(reference_type_module) {
    const ClassRecord *class = read_class(in);
    if (in->error) return in->error;
    write_object(out, debug_class_module(class));
    return ERROR_NONE;
}
