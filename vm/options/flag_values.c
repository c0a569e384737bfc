#include "vitro/options/flag_values.h"

#include "parser.h"

#include <stdlib.h>
#include <string.h>

/* Libraries and launchers ask for these to learn how objects are laid out, and which collector's
 * pools to expect. */
typedef struct Fact {
    const char *name;
    FlagType type;
    const char *value;
} Fact;

static const Fact facts[] = {
    {"CompactStrings", FLAG_BOOLEAN, "true"},
    {"ObjectAlignmentInBytes", FLAG_COUNT, "8"},
    {"UseCompressedClassPointers", FLAG_BOOLEAN, "false"},
    {"UseCompressedOops", FLAG_BOOLEAN, "false"},
    {"UseG1GC", FLAG_BOOLEAN, "false"},
    {"UseParallelGC", FLAG_BOOLEAN, "false"},
    {"UseSerialGC", FLAG_BOOLEAN, "true"},
    {"UseShenandoahGC", FLAG_BOOLEAN, "false"},
    {"UseZGC", FLAG_BOOLEAN, "false"},
};

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

const char *flag_name_at(size_t index) {
    static List names = {.outside = true};
    if (names.count == 0) {
        for (size_t i = 0; i < flag_count; i++)
            list_add(&names, (void *)flags[i].name);
        for (size_t i = 0; i < COUNT_OF(facts); i++)
            list_add(&names, (void *)facts[i].name);
        qsort((void *)names.items, names.count, sizeof(void *), compare_names);
    }
    return index < names.count ? names.items[index] : NULL;
}

static const Flag *flag_named(const char *name) {
    for (const Flag *flag = flags; flag < flags + flag_count; flag++) {
        if (strcmp(flag->name, name) == 0) return flag;
    }
    return NULL;
}

/* The published options may have changed since they were parsed. */
static void *field_of(const Flag *flag) {
    char *base =
        flag->offset < sizeof options ? (char *)&options : (char *)&parser_in_use->settings;
    return base + flag->offset;
}

static void append_value(Buffer *text, const Flag *flag) {
    const void *field = field_of(flag);
    if (flag->type == FLAG_BOOLEAN) {
        buffer_format(text, *(const bool *)field ? "true" : "false");
    } else if (flag->type == FLAG_PERCENTAGE) {
        buffer_format(text, "%f", *(const double *)field);
    } else if (flag->type == FLAG_TEXT || flag->type == FLAG_LINES) {
        buffer_format(text, "%s", *(const char *const *)field ?: "");
    } else {
        size_t number = *(const size_t *)field / (flag->type == FLAG_STACK_SIZE ? KILOBYTE : 1);
        buffer_format(text, "%zu", number == SIZE_MAX ? 0 : number);
    }
}

static bool is_manageable(const Flag *flag) {
    return after_prefix(flag->name, "HeapDump");
}

bool flag_value(const char *name, FlagValue *value, Buffer *text) {
    const Flag *flag = flag_named(name);
    if (flag) {
        *value = (FlagValue){flag->type, table_get(&parser_in_use->given_fields, flag->offset),
                             is_manageable(flag)};
        append_value(text, flag);
        return true;
    }
    for (const Fact *fact = facts; fact < facts + COUNT_OF(facts); fact++) {
        if (strcmp(fact->name, name) != 0) continue;
        *value = (FlagValue){.type = fact->type};
        buffer_format(text, "%s", fact->value);
        return true;
    }
    return false;
}

bool flag_append_option(const char *name, Buffer *text) {
    FlagValue value;
    Buffer shown = {.outside = true};
    if (!flag_value(name, &value, &shown)) return false;
    if (value.type == FLAG_BOOLEAN) {
        buffer_format(text, "-XX:%c%s", strcmp(shown.data, "true") == 0 ? '+' : '-', name);
    } else {
        buffer_format(text, "-XX:%s=%s", name, shown.data);
    }
    buffer_clear(&shown);
    return true;
}

bool flag_set(const char *name, const char *text) {
    const Flag *flag = flag_named(name);
    if (!flag || !is_manageable(flag)) return false;
    void *field = field_of(flag);
    if (flag->type == FLAG_TEXT) {
        *(const char **)field = *text ? parser_format(parser_in_use, "%s", text) : NULL;
    } else if (flag->type == FLAG_BOOLEAN) {
        bool is_on = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
        if (!is_on && strcmp(text, "false") != 0 && strcmp(text, "0") != 0) return false;
        *(bool *)field = is_on;
    } else if (!parse_size(text, field)) {
        return false;
    }
    parser_note_given(parser_in_use, flag->offset);
    return true;
}

void flags_append_table(Buffer *text) {
    static const char *const type_names[] = {
        [FLAG_BOOLEAN] = "bool",    [FLAG_NUMBER] = "size_t",     [FLAG_COUNT] = "intx",
        [FLAG_STACK_SIZE] = "intx", [FLAG_PERCENTAGE] = "double", [FLAG_TEXT] = "ccstr",
        [FLAG_LINES] = "ccstrlist",
    };
    buffer_format(text, "[Global flags]\n");
    const char *name;
    for (size_t i = 0; (name = flag_name_at(i)); i++) {
        FlagValue value = {0};
        Buffer shown = {.outside = true};
        flag_value(name, &value, &shown);
        buffer_format(text, "%9s %-40s = %-30s %20s %s\n", type_names[value.type], name, shown.data,
                      value.is_manageable ? "{manageable}" : "{product}",
                      value.is_given ? "{command line}" : "{default}");
        buffer_clear(&shown);
    }
}

void flags_append_line(Buffer *text) {
    const char *name;
    for (size_t i = 0; (name = flag_name_at(i)); i++) {
        const Flag *flag = flag_named(name);
        if (!flag || (!table_get(&parser_in_use->given_fields, flag->offset) &&
                      flag->offset != offsetof(Options, maximum_heap_size))) {
            continue;
        }
        flag_append_option(name, text);
        buffer_format(text, " ");
    }
    buffer_format(text, "\n");
}
