/* Reads a -XX: option by the table in flags.c. */
#include "parser.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How many mistyped letters a name may have and still get a suggestion. */
#define MAXIMUM_TYPOS 2

/* One option, taken apart. */
typedef struct FlagUse {
    char sign;         /* '+', '-' or NUL */
    const char *text;  /* all after the sign, which is what the messages show */
    const char *name;  /* the text before any '=' */
    const char *value; /* NULL without an '=' */
} FlagUse;

static const Flag *find_flag(const char *name) {
    for (size_t i = 0; i < flag_count; i++) {
        if (strcmp(flags[i].name, name) == 0) return &flags[i];
    }
    return NULL;
}

static bool is_listed(Parser *parser, const char *names, const char *name) {
    return !strchr(name, ' ') && strstr(names, parser_format(parser, " %s ", name));
}

static bool is_similar(const char *left, const char *right, int typos) {
    while (*left && tolower((unsigned char)*left) == tolower((unsigned char)*right)) {
        left++;
        right++;
    }
    if (!*left && !*right) return true;
    if (typos == 0) return false;
    return (*left && is_similar(left + 1, right, typos - 1)) ||
           (*right && is_similar(left, right + 1, typos - 1)) ||
           (*left && *right && is_similar(left + 1, right + 1, typos - 1));
}

static void refuse_unknown(Parser *parser, const FlagUse *use) {
    if (parser->settings.ignore_unrecognized) return;
    const char *hint = "";
    for (size_t i = 0; i < flag_count && !*hint; i++) {
        if (!is_similar(use->name, flags[i].name, MAXIMUM_TYPOS)) continue;
        bool is_boolean = flags[i].type == FLAG_BOOLEAN;
        hint = parser_format(parser, "\nDid you mean '%s%s%s'?", is_boolean ? "(+/-)" : "",
                             flags[i].name, is_boolean ? "" : "=<value>");
    }
    parser_refuse(parser, parser->errors, "Unrecognized VM option '%s'%s", use->text, hint);
}

static void refuse_use(Parser *parser, const FlagUse *use, const char *complaint) {
    if (parser->settings.ignore_unrecognized) return;
    parser_refuse(parser, parser->errors, "%s VM option '%s'", complaint, use->text);
}

/* Whether the option has a sign or a value, as its type demands. */
static bool check_form(Parser *parser, const FlagUse *use, bool is_boolean) {
    if (is_boolean && !use->sign)
        refuse_use(parser, use, "Missing +/- setting for");
    else if (!is_boolean && use->sign)
        refuse_use(parser, use, "Unexpected +/- setting in");
    else if (is_boolean == (use->value != NULL))
        refuse_use(parser, use, "Improperly specified");
    else
        return true;
    return false;
}

static bool read_stack_size(Parser *parser, const FlagUse *use, size_t *size) {
    const size_t limit = MAXIMUM_STACK_SIZE / KILOBYTE;
    bool is_negative = use->value[0] == '-';
    size_t kilobytes = 0;
    if (!parse_size(use->value + is_negative, &kilobytes)) return false;
    if (is_negative || kilobytes > limit) {
        fprintf(parser->errors, "intx %s=%s%zu is outside the allowed range [ 0 ... %zu ]\n",
                use->name, is_negative ? "-" : "", kilobytes, limit);
        return false;
    }
    *size = kilobytes * KILOBYTE;
    return true;
}

static bool read_percentage(const char *text, double *percentage) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= 0 && number <= 100)) return false;
    *percentage = number;
    return true;
}

static bool set_flag(Parser *parser, const Flag *flag, const FlagUse *use) {
    void *field = (char *)&parser->settings + flag->offset;
    if (!use->value) {
        *(bool *)field = use->sign == '+';
        return true;
    }
    switch (flag->type) {
    case FLAG_NUMBER: return parse_size(use->value, field);
    case FLAG_STACK_SIZE: return read_stack_size(parser, use, field);
    case FLAG_PERCENTAGE: return read_percentage(use->value, field);
    default:
        if (!*use->value) return false;
        *(const char **)field = use->value;
        return true;
    }
}

void parse_flag(Parser *parser, const char *text) {
    FlagUse use = {0};
    if (*text == '+' || *text == '-') use.sign = *text++;
    size_t name_length = strcspn(text, "=");
    use.text = text;
    use.name = parser_format(parser, "%.*s", (int)name_length, text);
    use.value = text[name_length] ? text + name_length + 1 : NULL;

    const Flag *flag = find_flag(use.name);
    if (flag) {
        if (check_form(parser, &use, flag->type == FLAG_BOOLEAN) && !set_flag(parser, flag, &use))
            refuse_use(parser, &use, "Improperly specified");
    } else if (is_listed(parser, inert_boolean_flags, use.name)) {
        check_form(parser, &use, true);
    } else if (is_listed(parser, inert_valued_flags, use.name)) {
        check_form(parser, &use, false);
    } else {
        refuse_unknown(parser, &use);
    }
}
