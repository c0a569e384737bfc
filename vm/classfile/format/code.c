/* Checks a Code attribute's frame: its sizes and tables. The instructions are the verifier's. */
#include "format.h"

enum { MAXIMUM_CODE_LENGTH = 65535 };

static void check_handlers(FormatCheck *check) {
    ByteReader *in = &check->in;
    int count = bytes_take_u16(in);
    bytes_expect(in, count * EXCEPTION_HANDLER_SIZE);
    for (int row = 0; row < count && !format_failed(check); row++) {
        uint16_t start = bytes_take_u16(in);
        uint16_t end = bytes_take_u16(in);
        uint16_t target = bytes_take_u16(in);
        uint16_t type = bytes_take_u16(in);
        REQUIRE(check, start < end && end <= check->member.code_length,
                "Illegal exception table range");
        REQUIRE(check, target < check->member.code_length, "Illegal exception table handler");
        REQUIRE(check, type == 0 || format_has(check, type, CONSTANT_CLASS),
                "Catch type in exception table has bad constant type");
    }
}

static void check_line_numbers(FormatCheck *check, uint32_t length) {
    uint32_t count = bytes_take_u16(&check->in);
    REQUIRE(check, length == sizeof(uint16_t) + count * LINE_NUMBER_SIZE,
            "LineNumberTable attribute has wrong length");
    Bytes rows = bytes_take(&check->in, count * LINE_NUMBER_SIZE);
    for (size_t at = 0; at < rows.length; at += LINE_NUMBER_SIZE) {
        REQUIRE(check, read_u16_at(rows.data + at) < check->member.code_length,
                "Invalid pc in LineNumberTable");
    }
}

static void check_variable(FormatCheck *check, VariableRow row, const char *table,
                           bool is_generic) {
    uint32_t code_length = check->member.code_length;
    REQUIRE(check, row.start < code_length, "Invalid start_pc %u in %s", row.start, table);
    REQUIRE(check, row.length <= code_length - row.start, "Invalid length %u in %s", row.length,
            table);
    REQUIRE(check, format_has(check, row.name_index, CONSTANT_UTF8),
            "Name index %u in %s has bad constant type", row.name_index, table);
    REQUIRE(check, format_has(check, row.type_index, CONSTANT_UTF8),
            "Signature index %u in %s has bad constant type", row.type_index, table);
    Bytes name = format_text(check, row.name_index);
    Bytes type = format_text(check, row.type_index);
    format_check_field_name(check, name);
    if (!is_generic) format_check_field_descriptor(check, name, type);
    bool is_wide = !is_generic && (bytes_are(type, "J") || bytes_are(type, "D"));
    REQUIRE(check, row.slot + is_wide < check->member.max_locals, "Invalid index %u in %s",
            row.slot, table);
}

static void check_variable_table(FormatCheck *check, uint32_t length, bool is_generic) {
    const char *table = is_generic ? "LocalVariableTypeTable" : "LocalVariableTable";
    uint32_t count = bytes_take_u16(&check->in);
    REQUIRE(check, length == sizeof(uint16_t) + count * LOCAL_VARIABLE_SIZE, "%s has wrong length",
            table);
    Bytes rows = bytes_take(&check->in, count * LOCAL_VARIABLE_SIZE);
    for (size_t at = 0; at < rows.length && !format_failed(check); at += LOCAL_VARIABLE_SIZE) {
        check_variable(check, variable_row_at(rows.data + at), table, is_generic);
        list_add(is_generic ? &check->member.generic_variables : &check->member.variables,
                 (void *)(rows.data + at));
    }
}

static void check_variables(FormatCheck *check, uint32_t length) {
    check_variable_table(check, length, false);
}

static void check_generic_variables(FormatCheck *check, uint32_t length) {
    check_variable_table(check, length, true);
}

/* Enters the rows in `seen`, and refuses one that is there twice. */
static void check_distinct(FormatCheck *check, const List *rows, Table *seen, const char *table) {
    for (uint32_t i = 0; i < rows->count; i++) {
        VariableRow row = variable_row_at(rows->items[i]);
        REQUIRE(check, !table_get(seen, variable_row_identity(row)),
                "Duplicated %s attribute entry for '%.*s'", table,
                TEXT_OF(format_text(check, row.name_index)));
        table_put(seen, variable_row_identity(row), rows->items[i]);
    }
}

static void check_variables_agree(FormatCheck *check) {
    const List *generic_rows = &check->member.generic_variables;
    if (check->member.variables.count == 0 || check->file.major_version < VERSION_JAVA_5) return;
    Table plain = {.outside = true};
    Table generic = {.outside = true};
    check_distinct(check, &check->member.variables, &plain, "LocalVariableTable");
    for (uint32_t i = 0; i < generic_rows->count; i++) {
        VariableRow row = variable_row_at(generic_rows->items[i]);
        if (table_get(&plain, variable_row_identity(row))) continue;
        format_refuse_as(check, FORMAT_ERROR,
                         "LVTT entry for '%.*s' in class file %.*s does not match any LVT entry",
                         TEXT_OF(format_text(check, row.name_index)), TEXT_OF(check->class_name));
    }
    check_distinct(check, generic_rows, &generic, "LocalVariableTypeTable");
    table_clear(&plain);
    table_clear(&generic);
}

static const AttributeRule code_rules[] = {
    {"LineNumberTable", NULL, NULL, 0, check_line_numbers},
    {"LocalVariableTable", NULL, NULL, 0, check_variables},
    {"StackMapTable", "Multiple StackMapTable attributes", NULL, 0, NULL},
    {"LocalVariableTypeTable", NULL, NULL, 0, check_generic_variables},
    {0},
};

void format_check_code(FormatCheck *check, uint32_t length) {
    ByteReader *in = &check->in;
    const uint8_t *start = in->at;
    REQUIRE(check, !(check->member.access & (ACCESS_NATIVE | ACCESS_ABSTRACT)),
            "Code attribute in native or abstract methods");
    bytes_take_u16(in); /* max_stack */
    check->member.max_locals = bytes_take_u16(in);
    uint32_t code_length = check->member.code_length = bytes_take_u32(in);
    REQUIRE(check, check->member.argument_slots <= check->member.max_locals,
            "Arguments can't fit into locals");
    REQUIRE(check, code_length > 0 && code_length <= MAXIMUM_CODE_LENGTH,
            "Invalid method Code length %u", code_length);
    bytes_take(in, code_length);
    check_handlers(check);

    check->member.variables.count = check->member.generic_variables.count = 0;
    format_check_attributes(check, code_rules, "Invalid code attribute name index %u");
    REQUIRE(check, length == (size_t)(in->at - start), "Code segment has wrong length");
    check_variables_agree(check);
}
