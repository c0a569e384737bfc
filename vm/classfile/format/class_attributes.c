/* Checks the attributes of the class itself. */
#include "format.h"

/* Takes an index that is 0 or names a constant with that tag. */
static int take_optional(FormatCheck *check, ConstantTag tag, const char *if_wrong) {
    int index = bytes_take_u16(&check->in);
    REQUIRE(check, index == 0 || format_has(check, index, tag), if_wrong, index);
    return index;
}

static int take_required(FormatCheck *check, ConstantTag tag, const char *if_wrong) {
    int index = take_optional(check, tag, if_wrong);
    REQUIRE(check, index != 0, if_wrong, index);
    return index;
}

static void check_source_file(FormatCheck *check, uint32_t length) {
    (void)length;
    take_required(check, CONSTANT_UTF8, "Invalid SourceFile attribute at constant pool index %u");
}

static void check_class_signature(FormatCheck *check, uint32_t length) {
    (void)length;
    take_required(check, CONSTANT_UTF8, "Invalid constant pool index %u in Signature attribute");
}

/* Gives the row as one number. */
static uint64_t check_inner_class(FormatCheck *check) {
    uint64_t inner =
        take_required(check, CONSTANT_CLASS, "inner_class_info_index %u has bad constant type");
    uint64_t outer =
        take_optional(check, CONSTANT_CLASS, "outer_class_info_index %u has bad constant type");
    REQUIRE(check, !text_starts_with(format_text(check, (int)outer), '['),
            "Outer class is an array class");
    uint64_t name =
        take_optional(check, CONSTANT_UTF8, "inner_name_index %u has bad constant type");
    REQUIRE(check, inner != outer, "Class is both outer and inner class");
    uint16_t flags = bytes_take_u16(&check->in);
    uint16_t access = class_access_of(flags, check->file.major_version) |
                      (flags & (ACCESS_PRIVATE | ACCESS_PROTECTED | ACCESS_STATIC));
    format_check_class_access(check, access);
    return inner << 48 | outer << 32 | name << 16 | access;
}

static void check_inner_classes(FormatCheck *check, uint32_t length) {
    enum { ROW_SIZE = 8 };
    bool is_strict = check->file.major_version >= VERSION_JAVA_5;
    uint32_t count = bytes_take_u16(&check->in);
    bytes_expect(&check->in, count * ROW_SIZE);
    Table seen = {.outside = true};
    for (uint32_t i = 0; i < count && !format_failed(check); i++) {
        uint64_t row = check_inner_class(check);
        REQUIRE(check, !is_strict || !table_get(&seen, row),
                "Duplicate entry in InnerClasses attribute");
        table_put(&seen, row, check);
    }
    table_clear(&seen);
    uint32_t size = sizeof(uint16_t) + count * ROW_SIZE;
    REQUIRE(check, is_strict ? length == size : length >= size,
            "Wrong InnerClasses attribute length");
}

static void check_enclosing_method(FormatCheck *check, uint32_t length) {
    (void)length;
    int index = take_optional(check, CONSTANT_CLASS,
                              "Invalid or out-of-bounds class index in EnclosingMethod attribute");
    REQUIRE(check, index != 0, "Invalid class index in EnclosingMethod attribute");
    take_optional(check, CONSTANT_NAME_AND_TYPE,
                  "Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

static bool is_loadable(ConstantTag tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

static void check_bootstrap_methods(FormatCheck *check, uint32_t length) {
    ByteReader *in = &check->in;
    if (!bytes_expect(in, length)) return;
    const uint8_t *end = in->at + length;
    REQUIRE(check, length >= sizeof(uint16_t), "Invalid BootstrapMethods attribute length %u",
            length);
    int count = bytes_take_u16(in);
    REQUIRE(check, count >= check->bootstrap_count, "Short length on BootstrapMethods");
    for (int row = 0; row < count && !format_failed(check); row++) {
        take_required(check, CONSTANT_METHOD_HANDLE,
                      "bootstrap_method_index %u has bad constant type");
        int argument_count = bytes_take_u16(in);
        REQUIRE(check, argument_count * (ptrdiff_t)sizeof(uint16_t) <= end - in->at,
                "Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value");
        for (int i = 0; i < argument_count && !format_failed(check); i++) {
            int index = bytes_take_u16(in);
            REQUIRE(check, is_loadable(constant_tag(&check->file, index)),
                    "argument_index %u has bad constant type", index);
        }
    }
    REQUIRE(check, in->at == end, "Bad length on BootstrapMethods");
}

static void check_nest_host(FormatCheck *check, uint32_t length) {
    (void)length;
    take_required(check, CONSTANT_CLASS, "Nest-host class_info_index %u has bad constant type");
    REQUIRE(check, !check->has_nest, "Conflicting NestMembers and NestHost attributes");
    check->has_nest = true;
}

static void check_nest_members(FormatCheck *check, uint32_t length) {
    REQUIRE(check, !check->has_nest, "Conflicting NestHost and NestMembers attributes");
    check->has_nest = true;
    uint32_t size =
        format_check_class_list(check, "Nest member class_info_index %u has bad constant type");
    REQUIRE(check, length == size, "Wrong NestMembers attribute length");
}

static void check_permitted_subclasses(FormatCheck *check, uint32_t length) {
    if (check->file.access & ACCESS_FINAL) {
        format_refuse_as(check, FORMAT_ERROR,
                         "PermittedSubclasses attribute in final class file %.*s",
                         TEXT_OF(check->class_name));
    }
    uint32_t size = format_check_class_list(
        check, "Permitted subclass class_info_index %u has bad constant type");
    REQUIRE(check, length == size, "Wrong PermittedSubclasses attribute length");
}

static const AttributeRule component_rules[] = {
    {"Signature", "Multiple Signature attributes for Record component",
     "Invalid Signature attribute length %u in Record component", 2, format_check_signature},
    ANNOTATION_RULES(" for Record component"),
    {0},
};

static void check_record(FormatCheck *check, uint32_t length) {
    const uint8_t *start = check->in.at;
    int count = bytes_take_u16(&check->in);
    for (int i = 0; i < count && !format_failed(check); i++) {
        int name_index = take_required(
            check, CONSTANT_UTF8, "Invalid constant pool index %u for name in Record attribute");
        Bytes name = format_text(check, name_index);
        format_check_field_name(check, name);
        int descriptor_index =
            take_required(check, CONSTANT_UTF8,
                          "Invalid constant pool index %u for descriptor in Record attribute");
        format_check_field_descriptor(check, name, format_text(check, descriptor_index));
        format_check_attributes(check, component_rules, "Invalid Record attribute name index %u");
    }
    REQUIRE(check, length == (size_t)(check->in.at - start), "Record attribute has wrong length");
}

enum { HAS_BOOTSTRAP_METHODS = 1 };

static const AttributeRule class_rules[] = {
    {"BootstrapMethods", "Multiple BootstrapMethods attributes", NULL, 0, check_bootstrap_methods},
    {"SourceFile", "Multiple SourceFile attributes", "Wrong SourceFile attribute length", 2,
     check_source_file},
    {"SourceDebugExtension", "Multiple SourceDebugExtension attributes", NULL, 0, NULL},
    {"InnerClasses", "Multiple InnerClasses attributes", NULL, 0, check_inner_classes},
    {"Synthetic", NULL, "Invalid Synthetic classfile attribute length %u", 0, NULL},
    {"Deprecated", NULL, "Invalid Deprecated classfile attribute length %u", 0, NULL},
    {"Signature", "Multiple Signature attributes", "Wrong Signature attribute length %u", 2,
     check_class_signature},
    {"EnclosingMethod", "Multiple EnclosingMethod attributes",
     "Wrong EnclosingMethod attribute length %u", 4, check_enclosing_method},
    {"NestHost", "Multiple NestHost attributes", "Wrong NestHost attribute length", 2,
     check_nest_host},
    {"NestMembers", "Multiple NestMembers attributes", NULL, 0, check_nest_members},
    {"Record", "Multiple Record attributes", NULL, 0, check_record},
    {"PermittedSubclasses", "Multiple PermittedSubclasses attributes", NULL, 0,
     check_permitted_subclasses},
    ANNOTATION_RULES(""),
    {0},
};

void format_check_class_attributes(FormatCheck *check) {
    uint32_t seen = format_check_attributes(check, class_rules,
                                            "Attribute name has bad constant pool index %u");
    REQUIRE(check, check->bootstrap_count == 0 || (seen & HAS_BOOTSTRAP_METHODS),
            "Missing BootstrapMethods attribute");
}
