/* Checks a table of attributes against the rules for its place. */
#include "format.h"

static int find_rule(const FormatCheck *check, const AttributeRule *rules, Bytes name) {
    for (int i = 0; rules[i].name; i++) {
        if (!bytes_are(name, rules[i].name)) continue;
        return attribute_is_known(name, check->file.major_version) ? i : -1;
    }
    return -1;
}

static void apply_rule(FormatCheck *check, const AttributeRule *rule, bool is_repeated,
                       uint32_t length) {
    REQUIRE(check, !is_repeated || !rule->if_repeated, "%s", rule->if_repeated);
    REQUIRE(check, !rule->if_missized || length == rule->size, rule->if_missized, length);
    if (!rule->check_body || format_failed(check)) return;
    const uint8_t *body = check->in.at;
    rule->check_body(check, length);
    check->in.at = body;
}

uint32_t format_check_attributes(FormatCheck *check, const AttributeRule *rules,
                                 const char *if_unnamed) {
    uint32_t seen = 0;
    int count = bytes_take_u16(&check->in);
    for (int i = 0; i < count && !format_failed(check); i++) {
        int name_index = bytes_take_u16(&check->in);
        uint32_t length = bytes_take_u32(&check->in);
        REQUIRE(check, format_has(check, name_index, CONSTANT_UTF8), if_unnamed, name_index);
        int rule = find_rule(check, rules, format_text(check, name_index));
        if (rule >= 0) {
            apply_rule(check, &rules[rule], seen >> rule & 1, length);
            seen |= 1U << rule;
        }
        bytes_take(&check->in, length);
    }
    return seen;
}

void format_check_signature(FormatCheck *check, uint32_t length) {
    (void)length;
    int index = bytes_take_u16(&check->in);
    REQUIRE(check, format_has(check, index, CONSTANT_UTF8),
            "Invalid Signature attribute at constant pool index %u", index);
}

uint32_t format_check_class_list(FormatCheck *check, const char *if_no_class) {
    int count = bytes_take_u16(&check->in);
    bytes_expect(&check->in, count * sizeof(uint16_t));
    for (int i = 0; i < count && !format_failed(check); i++) {
        int index = bytes_take_u16(&check->in);
        REQUIRE(check, format_has(check, index, CONSTANT_CLASS), if_no_class, index);
    }
    return (1 + count) * sizeof(uint16_t);
}
