/* Reads a -XX: option by the table in flags.c. */
#include "parser.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How many mistyped letters a name may have and still get a suggestion. */
#define MAXIMUM_TYPOS 2
#define LONGEST_NAME 64

/* One option, taken apart. */
typedef struct FlagUse {
    char sign;         /* '+', '-' or NUL */
    const char *text;  /* all after the sign, which is what the messages show */
    const char *name;  /* the text before any '=' */
    const char *value; /* NULL without an '=' */
} FlagUse;

/* What a search by name finds. */
typedef struct Match {
    const char *name; /* NULL if there is no such option */
    FlagType type;
    const Flag *flag; /* NULL for one that has no effect */
} Match;

enum { EXACTLY = -1 };

static bool is_similar(const char *left, const char *right, int typos) {
    if (typos == EXACTLY) return strcmp(left, right) == 0;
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

static const char *find_inert_name(Parser *parser, const char *names, const char *name, int typos) {
    char candidate[LONGEST_NAME + 1];
    for (const char *end; (end = strchr(names, ' ')); names = end + 1) {
        *(char *)mempcpy(candidate, names, end - names) = '\0';
        if (is_similar(name, candidate, typos)) return parser_format(parser, "%s", candidate);
    }
    return NULL;
}

/* Unless `typos` is EXACTLY, case does not count either. */
static Match find_flag(Parser *parser, const char *name, int typos) {
    for (const Flag *flag = flags; flag < flags + flag_count; flag++) {
        if (is_similar(name, flag->name, typos)) return (Match){flag->name, flag->type, flag};
    }
    for (size_t i = 0; i < INERT_GROUPS; i++) {
        if (!jdk_is(inert_flags[i].releases)) continue;
        const char *found = find_inert_name(parser, inert_flags[i].names, name, typos);
        if (found) return (Match){found, inert_flags[i].type, NULL};
    }
    return (Match){0};
}

static const RetiredFlags *find_retired(Parser *parser, const char *name) {
    for (const RetiredFlags *row = retired_flags; row < retired_flags + RETIRED_GROUPS; row++) {
        if (jdk_is(row->releases) && find_inert_name(parser, row->names, name, EXACTLY)) return row;
    }
    return NULL;
}

static const char *suggestion_for(Parser *parser, const char *name) {
    for (int typos = 0; typos <= MAXIMUM_TYPOS; typos++) {
        Match match = find_flag(parser, name, typos);
        if (!match.name || find_retired(parser, match.name)) continue;
        return match.type == FLAG_BOOLEAN
                   ? parser_format(parser, "\nDid you mean '(+/-)%s'?", match.name)
                   : parser_format(parser, "\nDid you mean '%s=<value>'?", match.name);
    }
    return "";
}

static void refuse_unknown(Parser *parser, const FlagUse *use) {
    if (parser->settings.ignore_unrecognized) return;
    parser_refuse(parser, parser->errors, "Unrecognized VM option '%s'%s", use->text,
                  suggestion_for(parser, use->name));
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

static bool read_count(const char *text, size_t *count) {
    size_t number = 0;
    if (strcmp(text, "-1") != 0 && (!parse_size(text, &number) || number > INT32_MAX)) return false;
    *count = number;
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
    parser_note_given(parser, flag->offset);
    if (!use->value) {
        *(bool *)field = use->sign == '+';
        return true;
    }
    switch (flag->type) {
    case FLAG_NUMBER: return parse_size(use->value, field);
    case FLAG_COUNT: return read_count(use->value, field);
    case FLAG_STACK_SIZE: return read_stack_size(parser, use, field);
    case FLAG_PERCENTAGE: return read_percentage(use->value, field);
    case FLAG_LINES: {
        const char **lines = field;
        *lines = *lines ? parser_format(parser, "%s\n%s", *lines, use->value) : use->value;
        return true;
    }
    default:
        if (!*use->value) return false;
        *(const char **)field = use->value;
        return true;
    }
}

/* The value is not used, but a mistake in it is still refused, as HotSpot would refuse it. */
static bool is_inert_value(FlagType type, const char *value) {
    if (type != FLAG_NUMBER) return true;
    size_t size = 0;
    char *end = NULL;
    (void)strtod(value, &end);
    return parse_size(value + (*value == '-'), &size) || (end > value && !*end);
}

/* Whether the flag asks for some output or behaviour, rather than tuning how HotSpot works. */
static bool would_be_missed(const FlagUse *use, FlagType type) {
    static const char *const prefixes[] = {
        "AOTCacheOutput",
        "ArchiveClassesAtExit",
        "CITime",
        "DisplayVMOutputToStderr",
        "Dump",
        "ErrorFileTo",
        "HeapDump",
        "Log",
        "NativeMemoryTracking",
        "Print",
        "ShowMessageBox",
        "StartFlightRecording",
        "Trace",
        "PerfDataSaveToFile",
    };
    if (strcmp(use->name, "StackTraceInThrowable") == 0) return use->sign == '-';
    if (type == FLAG_NUMBER || use->sign == '-' || strcmp(use->name, "PrintWarnings") == 0) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (after_prefix(use->name, prefixes[i])) return true;
    }
    return false;
}

void parse_flag(Parser *parser, const char *text) {
    FlagUse use = {0};
    if (*text == '+' || *text == '-') use.sign = *text++;
    /* Flight Recorder's options may have a colon in place of the equals sign. */
    size_t name_length = strcspn(text, strstr(text, "FlightRecord") ? "=:" : "=");
    use.text = text;
    use.name = parser_format(parser, "%.*s", (int)name_length, text);
    use.value = text[name_length] ? text + name_length + 1 : NULL;

    Match match = find_flag(parser, use.name, EXACTLY);
    const RetiredFlags *retired = find_retired(parser, use.name);
    if (!match.name && !retired && hotspot_has_flag(parser, use.name, &match.type)) {
        match.name = use.name;
    }
    if (retired && retired->removed_in) {
        parser_warn(parser, "Ignoring option %s; support was removed in %s", use.name,
                    retired->removed_in);
    } else if (retired || !match.name) {
        refuse_unknown(parser, &use);
    } else if (check_form(parser, &use, match.type == FLAG_BOOLEAN)) {
        bool is_valid =
            match.flag ? set_flag(parser, match.flag, &use) : is_inert_value(match.type, use.value);
        if (!is_valid) refuse_use(parser, &use, "Improperly specified");
        if (!match.flag && would_be_missed(&use, match.type)) {
            parser_warn_of_no_effect(parser, use.name);
        }
    }
}
