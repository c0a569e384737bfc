/* Checks the three tables of a class: its interfaces, its fields and its methods. */
#include "format.h"

#include <stdlib.h>

/* What no two rows of a table may share. An interface has no descriptor. */
typedef struct Identity {
    Bytes name;
    Bytes descriptor;
} Identity;

static int compare_bytes(Bytes first, Bytes second) {
    if (first.length != second.length) return first.length < second.length ? -1 : 1;
    return first.length ? memcmp(first.data, second.data, first.length) : 0;
}

static int compare_identities(const void *first, const void *second) {
    const Identity *one = first;
    const Identity *other = second;
    int order = compare_bytes(one->name, other->name);
    return order ? order : compare_bytes(one->descriptor, other->descriptor);
}

static void refuse_duplicate(FormatCheck *check, const char *kind, Identity row) {
    REQUIRE(check, row.descriptor.data, "Duplicate %s name \"%.*s\"", kind, TEXT_OF(row.name));
    if (!row.descriptor.data) return;
    format_refuse(check, "Duplicate %s name \"%.*s\" with signature \"%.*s\"", kind,
                  TEXT_OF(row.name), TEXT_OF(row.descriptor));
}

/* Gives the number of rows. */
static int check_table(FormatCheck *check, const char *kind, Identity (*check_row)(FormatCheck *)) {
    int count = bytes_take_u16(&check->in);
    Buffer memory = {.outside = true};
    for (int i = 0; i < count && !format_failed(check); i++) {
        Identity row = check_row(check);
        buffer_append(&memory, &row, sizeof row);
    }
    Identity *rows = (Identity *)memory.data;
    if (rows && !format_failed(check)) {
        qsort(rows, count, sizeof *rows, compare_identities);
        for (int i = 1; i < count; i++) {
            if (!compare_identities(&rows[i - 1], &rows[i])) refuse_duplicate(check, kind, rows[i]);
        }
    }
    buffer_clear(&memory);
    return count;
}

static Identity check_interface(FormatCheck *check) {
    int index = bytes_take_u16(&check->in);
    REQUIRE(check, format_has(check, index, CONSTANT_CLASS),
            "Interface name has bad constant pool index %u", index);
    Bytes name = format_text(check, index);
    REQUIRE(check, !text_starts_with(name, '['), "Bad interface name");
    return (Identity){.name = name};
}

void format_check_interfaces(FormatCheck *check) {
    int count = check_table(check, "interface", check_interface);
    REQUIRE(check, count == 0 || !bytes_are(check->class_name, "java/lang/Object"),
            "java.lang.Object cannot implement an interface");
}

static Bytes take_text(FormatCheck *check, const char *purpose) {
    int index = bytes_take_u16(&check->in);
    REQUIRE(check, format_has(check, index, CONSTANT_UTF8), purpose, index);
    return format_text(check, index);
}

static ConstantTag constant_tag_for(char letter) {
    switch (letter) {
    case TYPE_LONG: return CONSTANT_LONG;
    case TYPE_FLOAT: return CONSTANT_FLOAT;
    case TYPE_DOUBLE: return CONSTANT_DOUBLE;
    default: return CONSTANT_INTEGER;
    }
}

static void check_constant_value(FormatCheck *check, uint32_t length) {
    (void)length;
    int index = bytes_take_u16(&check->in);
    Bytes descriptor = check->member.descriptor;
    REQUIRE(check, index > 0 && index < check->file.constant_count,
            "Bad initial value index %u in ConstantValue attribute", index);
    REQUIRE(check, !text_starts_with(descriptor, '['), "Unable to set initial value %u", index);
    if (text_starts_with(descriptor, TYPE_OBJECT)) {
        bool is_string = bytes_are(descriptor, "Ljava/lang/String;");
        REQUIRE(check, is_string && format_has(check, index, CONSTANT_STRING),
                "Bad string initial value");
    } else {
        REQUIRE(check, format_has(check, index, constant_tag_for((char)descriptor.data[0])),
                "Inconsistent constant value type");
    }
}

/* An instance field's ConstantValue is ignored, so its rules start at the second. */
static const AttributeRule static_field_rules[] = {
    {"ConstantValue", "Duplicate ConstantValue attribute",
     "Invalid ConstantValue field attribute length %u", 2, check_constant_value},
    {"Synthetic", NULL, "Invalid Synthetic field attribute length %u", 0, NULL},
    {"Deprecated", NULL, "Invalid Deprecated field attribute length %u", 0, NULL},
    {"Signature", "Multiple Signature attributes for field",
     "Wrong size %u for field's Signature attribute", 2, format_check_signature},
    ANNOTATION_RULES(" for field"),
    {0},
};

static Identity check_field(FormatCheck *check) {
    bytes_expect(&check->in, 4 * sizeof(uint16_t));
    uint16_t access = field_access_of(bytes_take_u16(&check->in));
    format_check_field_access(check, access);
    Bytes name = take_text(check, "Invalid constant pool index %u for field name");
    format_check_field_name(check, name);
    Bytes descriptor = take_text(check, "Invalid constant pool index %u for field signature");
    format_check_field_descriptor(check, name, descriptor);
    check->member.descriptor = descriptor;
    format_check_attributes(check,
                            access & ACCESS_STATIC ? static_field_rules : static_field_rules + 1,
                            "Invalid field attribute index %u");
    return (Identity){name, descriptor};
}

void format_check_fields(FormatCheck *check) {
    check_table(check, "field", check_field);
}

static void check_exceptions(FormatCheck *check, uint32_t length) {
    uint32_t size =
        format_check_class_list(check, "Exception name has bad type at constant pool %u");
    REQUIRE(check, length == size, "Exceptions attribute has wrong length");
}

static void check_parameters(FormatCheck *check, uint32_t length) {
    if (length == 1 + bytes_take_u8(&check->in) * 2 * sizeof(uint16_t)) return;
    format_refuse_as(check, FORMAT_ERROR,
                     "Invalid MethodParameters method attribute length %u in class file", length);
}

enum { HAS_CODE = 1 };

static const AttributeRule method_rules[] = {
    {"Code", "Multiple Code attributes", NULL, 0, format_check_code},
    {"Exceptions", "Multiple Exceptions attributes", NULL, 0, check_exceptions},
    {"MethodParameters", "Multiple MethodParameters attributes", NULL, 0, check_parameters},
    {"Synthetic", NULL, "Invalid Synthetic method attribute length %u", 0, NULL},
    {"Deprecated", NULL, "Invalid Deprecated method attribute length %u", 0, NULL},
    {"Signature", "Multiple Signature attributes for method",
     "Invalid Signature attribute length %u", 2, format_check_signature},
    ANNOTATION_RULES(" for method"),
    ANNOTATION_RULE("RuntimeVisibleParameterAnnotations", " for method"),
    ANNOTATION_RULE("RuntimeInvisibleParameterAnnotations", " for method"),
    ANNOTATION_RULE("AnnotationDefault", " for method"),
    {0},
};

static Identity check_method(FormatCheck *check) {
    bytes_expect(&check->in, 4 * sizeof(uint16_t));
    uint16_t flags = bytes_take_u16(&check->in);
    Bytes name = take_text(check, "Illegal constant pool index %u for method name");
    format_check_method_name(check, name);
    Bytes descriptor = take_text(check, "Illegal constant pool index %u for method signature");
    uint16_t access =
        method_access_of(flags, bytes_are(name, "<clinit>"), check->file.major_version);
    format_check_method_access(check, bytes_are(name, "<clinit>") ? access : flags, name);
    int slots = format_check_method_descriptor(check, name, descriptor) + !(access & ACCESS_STATIC);
    REQUIRE(check, slots <= ARGUMENT_SLOT_LIMIT, "Too many arguments in method signature");

    check->member.access = access;
    check->member.argument_slots = slots;
    uint32_t seen =
        format_check_attributes(check, method_rules, "Invalid method attribute name index %u");
    REQUIRE(check, (seen & HAS_CODE) || (access & (ACCESS_NATIVE | ACCESS_ABSTRACT)),
            "Absent Code attribute in method that is not native or abstract");
    return (Identity){name, descriptor};
}

void format_check_methods(FormatCheck *check) {
    check_table(check, "method", check_method);
}
