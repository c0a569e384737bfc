#include "shapes.h"

#include "../loading.h"

typedef struct Versions {
    const ClassFile *old;
    const ClassFile *new;
} Versions;

/* Returns the text of a Utf8 or Class constant, or NULL for any other index. The format check
 * ignores an attribute that is newer than its class file, so the index may be anything. */
static const Symbol *name_at(const ClassFile *file, int index) {
    ConstantTag tag = constant_tag(file, index);
    return tag == CONSTANT_UTF8 || tag == CONSTANT_CLASS ? constant_symbol(file, index) : NULL;
}

static bool same_name(Versions files, int old_index, int new_index) {
    return name_at(files.old, old_index) == name_at(files.new, new_index);
}

bool files_have_same_supertypes(const ClassFile *old, const ClassFile *new) {
    if (old->super_name != new->super_name) return false;
    if (old->interface_count != new->interface_count) return false;
    for (int i = 0; i < old->interface_count; i++) {
        if (old->interface_names[i] != new->interface_names[i]) return false;
    }
    return true;
}

bool field_is_kept_as(const Field *field, const FieldInfo *info) {
    return field->name == info->name && field->descriptor == info->descriptor &&
           !((field->access ^ info->access) & ACCESS_STATIC);
}

bool file_keeps_field(const ClassFile *file, const Field *field) {
    for (int i = 0; i < file->field_count; i++) {
        if (field_is_kept_as(field, &file->fields[i])) return true;
    }
    return false;
}

static bool same_fields(Versions files) {
    if (files.old->field_count != files.new->field_count) return false;
    for (int i = 0; i < files.old->field_count; i++) {
        const FieldInfo *old = &files.old->fields[i];
        const FieldInfo *new = &files.new->fields[i];
        if (old->name != new->name || old->descriptor != new->descriptor) return false;
        if (old->access != new->access) return false;
    }
    return true;
}

static Bytes attribute_of(const ClassFile *file, const char *name) {
    return attribute_find(file, file->attributes, name);
}

static bool same_nest_host(Versions files) {
    Bytes old = attribute_of(files.old, "NestHost");
    Bytes new = attribute_of(files.new, "NestHost");
    if (old.length != new.length) return false;
    return old.length != sizeof(uint16_t) ||
           same_name(files, read_u16_at(old.data), read_u16_at(new.data));
}

/* Compares an attribute that lists classes. Their order does not matter. */
static bool same_class_list(Versions files, const char *name) {
    Bytes old = attribute_of(files.old, name);
    Bytes new = attribute_of(files.new, name);
    if (old.length != new.length) return false;
    for (size_t at = sizeof(uint16_t); at < old.length; at += sizeof(uint16_t)) {
        const Symbol *listed = constant_symbol(files.old, read_u16_at(old.data + at));
        if (!class_list_contains(files.new, new, listed)) return false;
    }
    return true;
}

static bool same_record(Versions files) {
    const uint8_t *old = attribute_of(files.old, "Record").data;
    const uint8_t *new = attribute_of(files.new, "Record").data;
    if (!old || !new) return old == new;
    int count = read_u16_at(old);
    if (count != read_u16_at(new)) return false;
    for (old += sizeof(uint16_t), new += sizeof(uint16_t); count > 0; count--) {
        RecordComponent first = record_component_next(&old);
        RecordComponent second = record_component_next(&new);
        if (!same_name(files, first.name_index, second.name_index)) return false;
        if (!same_name(files, first.descriptor_index, second.descriptor_index)) return false;
    }
    return true;
}

static bool same_attributes(Versions files) {
    return same_nest_host(files) && same_class_list(files, "NestMembers") &&
           same_class_list(files, "PermittedSubclasses") && same_record(files);
}

Refusal compare_shapes(const ClassFile *old, const ClassFile *new) {
    Versions files = {old, new};
    if (old->name != new->name) return REFUSAL_NAME;
    if (!files_have_same_supertypes(old, new)) return REFUSAL_HIERARCHY;
    if (old->access != new->access) return REFUSAL_CLASS_MODIFIERS;
    if (!same_attributes(files)) return REFUSAL_CLASS_ATTRIBUTE;
    return same_fields(files) ? REFUSAL_NONE : REFUSAL_SCHEMA;
}
