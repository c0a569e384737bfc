/* The options that do not begin with -XX: */
#include "parser.h"

#include <string.h>

typedef struct Use Use;

typedef enum Spelling {
    WHOLE,       /* the name alone */
    PREFIX,      /* the name, then any text */
    COLON_AFTER, /* the name alone, or with a colon and any text */
} Spelling;

typedef struct StandardOption {
    const char *name;
    Spelling spelling;
    void (*apply)(Parser *parser, const Use *use);
    const char *text; /* `text` and `number` are for `apply` to interpret */
    size_t number;
} StandardOption;

struct Use {
    const StandardOption *option;
    const char *whole;
    const char *value; /* what follows the name, and its colon */
};

#define FIELD(name) offsetof(Options, name)

static void *field_of(Parser *parser, const Use *use) {
    return (char *)&parser->settings.options + use->option->number;
}

static void no_effect(Parser *parser, const Use *use) {
    (void)parser;
    (void)use;
}

static void turn_on(Parser *parser, const Use *use) {
    *(bool *)field_of(parser, use) = true;
}

static void turn_off(Parser *parser, const Use *use) {
    *(bool *)field_of(parser, use) = false;
}

static void warn_removed(Parser *parser, const Use *use) {
    parser_warn(parser, "Ignoring option %s; support was removed in %s", use->whole,
                use->option->text);
}

static void refuse_removed(Parser *parser, const Use *use) {
    parser_refuse(parser, parser->output, "%s is no longer a supported option.", use->option->name);
}

/* Sizes */

static void set_heap_size(Parser *parser, const Use *use) {
    size_t *size = field_of(parser, use);
    parser_note_given(parser, use->option->number);
    bool may_be_zero = use->option->number == FIELD(initial_heap_size);
    if (!parse_size(use->value, size) || (*size == 0 && !may_be_zero))
        parser_refuse(parser, parser->errors, "Invalid %s size: %s", use->option->text, use->whole);
}

static void set_stack_size(Parser *parser, const Use *use) {
    size_t size = 0;
    parser_note_given(parser, FIELD(stack_size));
    if (!parse_size(use->value, &size))
        parser_refuse(parser, parser->errors, "Invalid thread stack size: %s", use->whole);
    else if (size > MAXIMUM_STACK_SIZE)
        parser_refuse(parser, parser->errors,
                      "Invalid thread stack size: %s\n"
                      "The specified size exceeds the maximum representable size.",
                      use->whole);
    else
        parser->settings.options.stack_size = (size + KILOBYTE - 1) / KILOBYTE * KILOBYTE;
}

/* Assertions */

static void add_assertion_rule(Parser *parser, const Use *use) {
    static const char package_suffix[] = "...";
    Options *parsed = &parser->settings.options;
    AssertionRule rule = {.enabled = use->option->number};
    if (!*use->value) {
        parsed->user_assertions = rule.enabled;
        return;
    }
    size_t length = strlen(use->value);
    size_t suffix_length = strlen(package_suffix);
    rule.is_package =
        length >= suffix_length && strcmp(use->value + length - suffix_length, package_suffix) == 0;
    if (rule.is_package) length -= suffix_length;
    rule.name = parser_format(parser, "%.*s", (int)length, use->value);
    list_add(&parsed->assertion_rules, parser_copy(parser, &rule, sizeof rule));
}

/* Modules and properties */

#define MODULE_PREFIX "jdk.module."

static const char *const series_names[SERIES_COUNT] = {
    [SERIES_ADD_MODULES] = "addmods",    [SERIES_ADD_READS] = "addreads",
    [SERIES_ADD_EXPORTS] = "addexports", [SERIES_ADD_OPENS] = "addopens",
    [SERIES_PATCH_MODULE] = "patch",     [SERIES_NATIVE_ACCESS] = "enable.native.access",
};

static void extend_series(Parser *parser, ModuleSeries series, const char *value) {
    unsigned index = parser->series_lengths[series]++;
    char *name = parser_format(parser, MODULE_PREFIX "%s.%u", series_names[series], index);
    parser_add_property(parser, name, value);
}

static void add_to_series(Parser *parser, const Use *use) {
    if (use->option->number == SERIES_PATCH_MODULE && !strchr(use->value, '='))
        parser_refuse(parser, parser->output, "Missing '=' in --patch-module specification");
    extend_series(parser, (ModuleSeries)use->option->number, use->value);
}

static void set_module_property(Parser *parser, const Use *use) {
    parser_add_property(parser, parser_format(parser, MODULE_PREFIX "%s", use->option->text),
                        use->value);
}

static bool names_property(const char *text, const char *name) {
    const char *rest = after_prefix(text, name);
    return rest && (*rest == '\0' || *rest == '.');
}

/* Whether only a module option may set it. */
static bool is_reserved_property(const char *name) {
    const char *rest = after_prefix(name, MODULE_PREFIX);
    if (!rest) return false;
    for (size_t series = 0; series < SERIES_COUNT; series++) {
        if (names_property(rest, series_names[series])) return true;
    }
    if (jdk_is(JDK_25) && names_property(rest, "illegal.native.access")) return true;
    return names_property(rest, "path") || names_property(rest, "upgrade.path") ||
           names_property(rest, "limitmods");
}

static void add_property(Parser *parser, const char *name, const char *value) {
    Options *parsed = &parser->settings.options;
    if (after_prefix(name, "com.sun.management") && !parsed->management_agent) {
        parsed->management_agent = true;
        extend_series(parser, SERIES_ADD_MODULES, "jdk.management.agent");
    }
    parser_add_property(parser, name, value);
}

static void define_property(Parser *parser, const Use *use) {
    size_t length = strcspn(use->value, "=");
    const char *name = parser_format(parser, "%.*s", (int)length, use->value);
    const char *value = use->value[length] ? use->value + length + 1 : "";
    if (is_reserved_property(name))
        parser_warn(parser, "Ignoring -D%s, which is reserved for the module options", name);
    else if (*value && (!strcmp(name, "java.ext.dirs") || !strcmp(name, "java.endorsed.dirs")))
        parser_refuse(parser, parser->output, "%s is not supported.  Use -classpath instead.",
                      use->whole);
    else
        add_property(parser, name, value);
}

static void append_boot_class_path(Parser *parser, const Use *use) {
    char *rest = parser_format(parser, "%s", use->value);
    while (rest) {
        char *entry = strsep(&rest, ":");
        if (*entry) list_add(&parser->settings.options.boot_class_path, entry);
    }
}

/* Agents */

static void add_java_agent(Parser *parser, const Use *use) {
    list_add(&parser->settings.options.java_agents, (void *)use->value);
    extend_series(parser, SERIES_ADD_MODULES, "java.instrument");
}

/* The option's text is the character between the library and its own options. */
static void add_native_agent(Parser *parser, const Use *use) {
    size_t length = strcspn(use->value, use->option->text);
    const char *library = parser_format(parser, "%.*s", (int)length, use->value);
    Use rest = {.value = use->value[length] ? use->value + length + 1 : ""};
    const char *file = basename(library);

    if (!strcmp(library, "instrument") || !strcmp(file, "libinstrument.so"))
        add_java_agent(parser, &rest);
    else if (strcmp(library, "jdwp") != 0 && strcmp(file, "libjdwp.so") != 0)
        parser_fail(parser, "Cannot load the native agent %s: Vitro has no JVMTI", library);
    else if (parser->settings.options.jdwp)
        parser_fail(parser, "Cannot load the JDWP agent twice: check for duplicate jdwp options");
    else
        parser->settings.options.jdwp = rest.value;
}

/* Logging */

static void configure_log(Parser *parser, const Use *use) {
    parse_log_option(parser, use->whole, use->value);
}

static void log_collections_to_file(Parser *parser, const Use *use) {
    parse_log_option(parser, use->whole, parser_format(parser, "gc:file=\"%s\"", use->value));
}

static void warn_not_supported(Parser *parser, const Use *use) {
    parser_warn_of_no_effect(parser, use->whole);
}

/* Later releases */

static void set_finalization(Parser *parser, const Use *use) {
    bool is_disabled = strcmp(use->value, "disabled") == 0;
    parser->settings.options.disable_finalization = is_disabled;
    if (is_disabled || strcmp(use->value, "enabled") == 0) return;
    parser_refuse(parser, parser->errors,
                  "Invalid finalization value '%s', must be 'disabled' or 'enabled'.", use->value);
}

static void set_unsafe_access(Parser *parser, const Use *use) {
    static const char *const modes[] = {"allow", "warn", "debug", "deny"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (strcmp(use->value, modes[i]) != 0) continue;
        parser_add_property(parser, "sun.misc.unsafe.memory.access", modes[i]);
        return;
    }
    parser_refuse(parser, parser->errors,
                  "Value specified to --sun-misc-unsafe-memory-access not recognized: '%s'",
                  use->value);
}

static const StandardOption options_until_21[] = {
    {"-Xnoagent", WHOLE, no_effect, NULL, 0},
};

static const StandardOption options_since_21[] = {
    {"--finalization=", PREFIX, set_finalization, NULL, 0},
};

static const StandardOption options_of_25[] = {
    {"--illegal-native-access=", PREFIX, set_module_property, "illegal.native.access", 0},
    {"--sun-misc-unsafe-memory-access=", PREFIX, set_unsafe_access, NULL, 0},
};

static const StandardOption standard_options[] = {
    {"-Djava.compiler=", PREFIX, no_effect, NULL, 0},
    {"-D", PREFIX, define_property, NULL, 0},
    {"-Xss", PREFIX, set_stack_size, NULL, 0},
    {"-Xms", PREFIX, set_heap_size, "initial heap", FIELD(initial_heap_size)},
    {"-Xmx", PREFIX, set_heap_size, "maximum heap", FIELD(maximum_heap_size)},
    {"-Xmn", PREFIX, set_heap_size, "initial young generation", FIELD(young_size)},

    {"-ea", COLON_AFTER, add_assertion_rule, NULL, true},
    {"-enableassertions", COLON_AFTER, add_assertion_rule, NULL, true},
    {"-da", COLON_AFTER, add_assertion_rule, NULL, false},
    {"-disableassertions", COLON_AFTER, add_assertion_rule, NULL, false},
    {"-esa", WHOLE, turn_on, NULL, FIELD(system_assertions)},
    {"-enablesystemassertions", WHOLE, turn_on, NULL, FIELD(system_assertions)},
    {"-dsa", WHOLE, turn_off, NULL, FIELD(system_assertions)},
    {"-disablesystemassertions", WHOLE, turn_off, NULL, FIELD(system_assertions)},

    {"--add-modules=", PREFIX, add_to_series, NULL, SERIES_ADD_MODULES},
    {"--add-reads=", PREFIX, add_to_series, NULL, SERIES_ADD_READS},
    {"--add-exports=", PREFIX, add_to_series, NULL, SERIES_ADD_EXPORTS},
    {"--add-opens=", PREFIX, add_to_series, NULL, SERIES_ADD_OPENS},
    {"--patch-module=", PREFIX, add_to_series, NULL, SERIES_PATCH_MODULE},
    {"--enable-native-access=", PREFIX, add_to_series, NULL, SERIES_NATIVE_ACCESS},
    {"--limit-modules=", PREFIX, set_module_property, "limitmods", 0},
    {"--module-path=", PREFIX, set_module_property, "path", 0},
    {"--upgrade-module-path=", PREFIX, set_module_property, "upgrade.path", 0},
    {"-Xbootclasspath/a:", PREFIX, append_boot_class_path, NULL, 0},

    {"-javaagent:", PREFIX, add_java_agent, NULL, 0},
    {"-agentlib:", PREFIX, add_native_agent, "=", 0},
    {"-agentpath:", PREFIX, add_native_agent, "=", 0},
    {"-Xrun", PREFIX, add_native_agent, ":", 0},

    {"-verbose", WHOLE, turn_on, NULL, FIELD(verbose_class)},
    {"-verbose:class", WHOLE, turn_on, NULL, FIELD(verbose_class)},
    {"-verbose:gc", WHOLE, turn_on, NULL, FIELD(log_collections)},
    {"-Xloggc:", PREFIX, log_collections_to_file, NULL, 0},
    {"-Xlog", COLON_AFTER, configure_log, NULL, 0},

    {"--enable-preview", WHOLE, turn_on, NULL, FIELD(enable_preview)},
    {"-Xrs", WHOLE, turn_on, NULL, FIELD(reduce_signal_usage)},
    {"-Xverify", WHOLE, turn_on, NULL, FIELD(verify)},
    {"-Xverify:all", WHOLE, turn_on, NULL, FIELD(verify)},
    {"-Xverify:remote", WHOLE, turn_on, NULL, FIELD(verify)},
    {"-Xint", WHOLE, turn_off, NULL, FIELD(use_compiler)},
    {"-Xmixed", WHOLE, turn_on, NULL, FIELD(use_compiler)},
    {"-Xverify:none", WHOLE, turn_off, NULL, FIELD(verify)},

    {"--illegal-access=", PREFIX, warn_removed, "17.0", 0},
    {"-Xprof", WHOLE, warn_removed, "10.0", 0},
    {"-Xbootclasspath", COLON_AFTER, refuse_removed, NULL, 0},
    {"-Xbootclasspath/p", COLON_AFTER, refuse_removed, NULL, 0},

    {"-verbose:", PREFIX, warn_not_supported, NULL, 0},
    {"-Xbatch", WHOLE, no_effect, NULL, 0},
    {"-Xcheck:jni", WHOLE, no_effect, NULL, 0},
    {"-Xcomp", WHOLE, no_effect, NULL, 0},
    {"-Xdebug", WHOLE, no_effect, NULL, 0},
    {"-Xmaxf", PREFIX, no_effect, NULL, 0},
    {"-Xminf", PREFIX, no_effect, NULL, 0},
    {"-Xnoclassgc", WHOLE, no_effect, NULL, 0},
    {"-Xshare:auto", WHOLE, no_effect, NULL, 0},
    {"-Xshare:off", WHOLE, no_effect, NULL, 0},
    {"-Xshare:on", WHOLE, no_effect, NULL, 0},
    /* The hooks of the invocation interface. */
    {"abort", WHOLE, no_effect, NULL, 0},
    {"exit", WHOLE, no_effect, NULL, 0},
    {"vfprintf", WHOLE, no_effect, NULL, 0},
};

/* The option's value in `text`, or NULL if the text is another option. */
static const char *match(const StandardOption *option, const char *text) {
    const char *rest = after_prefix(text, option->name);
    if (!rest || !*rest || option->spelling == PREFIX) return rest;
    return option->spelling == COLON_AFTER && *rest == ':' ? rest + 1 : NULL;
}

static bool apply_one_of(Parser *parser, const char *option, const StandardOption *rows,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        Use use = {&rows[i], option, match(&rows[i], option)};
        if (!use.value) continue;
        use.option->apply(parser, &use);
        return true;
    }
    return false;
}

#define APPLIES(releases, rows)                                                                    \
    (jdk_is(releases) && apply_one_of(parser, option, rows, COUNT_OF(rows)))

/* The `vitro` command looks for these only in its first argument. */
static bool names_a_command(const char *option) {
    static const char *const commands[] = {"--ask", "--debug", "--hunt", "--record"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *rest = after_prefix(option, commands[i]);
        if (rest && (!*rest || *rest == '=')) return true;
    }
    return false;
}

void parse_standard_option(Parser *parser, const char *option) {
    if (APPLIES(ALL_JDKS, standard_options) || APPLIES(UNTIL_21, options_until_21) ||
        APPLIES(SINCE_21, options_since_21) || APPLIES(JDK_25, options_of_25)) {
        return;
    }
    bool is_nonstandard = after_prefix(option, "-X") || after_prefix(option, "_");
    if (is_nonstandard && parser->settings.ignore_unrecognized) return;
    parser_refuse(parser, parser->errors, "Unrecognized option: %s%s", option,
                  names_a_command(option) ? " (it must be the first argument of `vitro`)" : "");
}
