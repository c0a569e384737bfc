/* Finds attributes and annotations in place. */
#include "layout.h"
#include "reader.h"

/* Those that came after the first version and whose contents a VM reads. */
static const struct {
    const char *name;
    int since;
} later_attributes[] = {
    {"Signature", VERSION_JAVA_5},
    {"EnclosingMethod", VERSION_JAVA_5},
    {"LocalVariableTypeTable", VERSION_JAVA_5},
    {"AnnotationDefault", VERSION_JAVA_5},
    {"RuntimeVisibleAnnotations", VERSION_JAVA_5},
    {"RuntimeInvisibleAnnotations", VERSION_JAVA_5},
    {"RuntimeVisibleParameterAnnotations", VERSION_JAVA_5},
    {"RuntimeInvisibleParameterAnnotations", VERSION_JAVA_5},
    {"RuntimeVisibleTypeAnnotations", VERSION_JAVA_5},
    {"RuntimeInvisibleTypeAnnotations", VERSION_JAVA_5},
    {"StackMapTable", VERSION_JAVA_6},
    {"BootstrapMethods", VERSION_JAVA_7},
    {"NestHost", VERSION_JAVA_11},
    {"NestMembers", VERSION_JAVA_11},
    {"Record", VERSION_JAVA_16},
    {"PermittedSubclasses", VERSION_JAVA_17},
};

bool attribute_is_known(Bytes name, int major_version) {
    for (size_t i = COUNT_OF(later_attributes); i-- > 0;) {
        if (later_attributes[i].since <= major_version) break;
        if (bytes_are(name, later_attributes[i].name)) return false;
    }
    return true;
}

Bytes attribute_find(const ClassFile *file, Attributes attributes, const char *name) {
    const uint8_t *at = attributes.first;
    for (int i = 0; i < attributes.count; i++) {
        Attribute attribute = attribute_next(&at);
        Bytes found = constant_bytes(file, attribute.name_index);
        if (bytes_are(found, name) && attribute_is_known(found, file->major_version)) {
            return attribute.body;
        }
    }
    return (Bytes){0};
}

RecordComponent record_component_next(const uint8_t **at) {
    const uint8_t *start = *at;
    *at += 3 * sizeof(uint16_t);
    Attributes attributes = {*at, read_u16_at(start + 2 * sizeof(uint16_t))};
    for (int i = 0; i < attributes.count; i++) {
        attribute_next(at);
    }
    return (RecordComponent){read_u16_at(start), read_u16_at(start + sizeof(uint16_t)), attributes};
}

const Symbol *classfile_source_file(const ClassFile *file) {
    Bytes body = attribute_find(file, file->attributes, "SourceFile");
    return body.data ? constant_symbol(file, read_u16_at(body.data)) : NULL;
}

/* Nothing has checked the contents of annotations, so they are read with care. */

enum { MAXIMUM_ANNOTATION_DEPTH = 32 };

static void skip_element_pairs(ByteReader *in, int depth);

static void skip_element_value(ByteReader *in, int depth) {
    if (depth > MAXIMUM_ANNOTATION_DEPTH) in->is_truncated = true;
    uint8_t tag = bytes_take_u8(in);
    int first = bytes_take_u16(in);
    if (tag == 'e') bytes_take_u16(in);
    if (tag == '@') skip_element_pairs(in, depth + 1);
    for (int i = 0; tag == '[' && i < first && !in->is_truncated; i++) {
        skip_element_value(in, depth + 1);
    }
}

static void skip_element_pairs(ByteReader *in, int depth) {
    int count = bytes_take_u16(in);
    for (int i = 0; i < count && !in->is_truncated; i++) {
        bytes_take_u16(in);
        skip_element_value(in, depth);
    }
}

bool attribute_has_annotation(const ClassFile *file, Attributes attributes,
                              const char *descriptor) {
    Bytes body = attribute_find(file, attributes, "RuntimeVisibleAnnotations");
    if (!body.data) return false;
    ByteReader in = bytes_reader(body);
    int count = bytes_take_u16(&in);
    for (int i = 0; i < count && !in.is_truncated; i++) {
        int type = bytes_take_u16(&in);
        if (constant_tag(file, type) != CONSTANT_UTF8) return false;
        if (bytes_are(constant_bytes(file, type), descriptor)) return true;
        skip_element_pairs(&in, 0);
    }
    return false;
}
