#include "parser.h"

#include "vitro/base/machine.h"
#include "vitro/base/world.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_STACK_SIZE MEGABYTE
#define MINIMUM_STACK_SIZE (136 * KILOBYTE)
#define MINIMUM_INITIAL_HEAP MEGABYTE
#define MINIMUM_MAXIMUM_HEAP (2 * MEGABYTE)
#define SMALL_HEAP_PERCENTAGE 50
#define DEFAULT_HEAP_PERCENTAGE 25
#define DEFAULT_TRACE_DEPTH 1024
#define DEFAULT_SLICE_TICKS 50000
#define DEFAULT_TRACE_LIMIT 100000
#define DEFAULT_REWIND_MEMORY GIGABYTE

/* Options are parsed before the world is made. */
#define EMPTY_LIST ((List){.outside = true})

void parser_start(Parser *parser, FILE *output, FILE *errors) {
    Options defaults = {
        .arguments = EMPTY_LIST,
        .properties = EMPTY_LIST,
        .boot_class_path = EMPTY_LIST,
        .java_agents = EMPTY_LIST,
        .assertion_rules = EMPTY_LIST,
        .log_outputs = EMPTY_LIST,
        .heeds_container = true,
        .maximum_trace_depth = DEFAULT_TRACE_DEPTH,
        .verify = true,
        .show_code_details = true,
        .replace_methods = true,
        .use_compiler = true,
        .slice_ticks = DEFAULT_SLICE_TICKS,
        .trace_limit = DEFAULT_TRACE_LIMIT,
        .rewind_memory = DEFAULT_REWIND_MEMORY,
        .use_perf_data = true,
    };
    *parser = (Parser){
        .settings = {.options = defaults,
                     .direct_memory_size = SIZE_MAX,
                     .small_heap_percentage = SMALL_HEAP_PERCENTAGE,
                     .heap_percentage = DEFAULT_HEAP_PERCENTAGE},
        .output = output,
        .errors = errors,
        .strings = EMPTY_LIST,
        .owned = EMPTY_LIST,
        .given_fields.outside = true,
    };
}

void parser_free(Parser *parser) {
    Options *parsed = &parser->settings.options;
    for (uint32_t i = 0; i < parser->owned.count; i++)
        free(parser->owned.items[i]);
    list_clear(&parser->owned);
    list_clear(&parser->strings);
    list_clear(&parsed->arguments);
    list_clear(&parsed->properties);
    list_clear(&parsed->boot_class_path);
    list_clear(&parsed->java_agents);
    list_clear(&parsed->assertion_rules);
    list_clear(&parsed->log_outputs);
    table_clear(&parser->given_fields);
}

void *parser_copy(Parser *parser, const void *data, size_t size) {
    Buffer copy = {.outside = true};
    buffer_append(&copy, data, size);
    list_add(&parser->owned, copy.data);
    return copy.data;
}

char *parser_format(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) abort();
    va_end(arguments);
    list_add(&parser->owned, text);
    return text;
}

void parser_add_property(Parser *parser, const char *name, const char *value) {
    Property property = {name, value};
    list_add(&parser->settings.options.properties, parser_copy(parser, &property, sizeof property));
}

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    fputs(prefix, stream);
    vfprintf(stream, format, arguments);
    fputc('\n', stream);
    fflush(stream);
}

void parser_refuse(Parser *parser, FILE *stream, const char *format, ...) {
    if (parser->verdict != OPTION_ACCEPTED) return;
    parser->verdict = OPTION_REFUSED;
    va_list arguments;
    va_start(arguments, format);
    print_line(stream, "", format, arguments);
    va_end(arguments);
}

void parser_fail(Parser *parser, const char *format, ...) {
    if (parser->verdict != OPTION_ACCEPTED) return;
    parser->verdict = OPTION_FATAL;
    va_list arguments;
    va_start(arguments, format);
    print_line(parser->output, "Error occurred during initialization of VM\n", format, arguments);
    va_end(arguments);
}

void parser_warn(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(parser->errors, "Vitro warning: ", format, arguments);
    va_end(arguments);
}

void parser_warn_of_no_effect(Parser *parser, const char *option) {
    parser_warn(parser, "Ignoring option %s; Vitro does not support it", option);
}

void parser_note_given(Parser *parser, size_t offset) {
    table_put(&parser->given_fields, offset, parser);
}

const char *after_prefix(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool parse_size(const char *text, size_t *size) {
    if (!isdigit((unsigned char)text[0])) return false;
    bool is_hexadecimal = after_prefix(text, "0x") || after_prefix(text, "0X");
    char *suffix = NULL;
    errno = 0;
    size_t number = strtoull(text, &suffix, is_hexadecimal ? 16 : 10);
    if (errno != 0 || strlen(suffix) > 1) return false;

    size_t unit = 1;
    switch (tolower((unsigned char)*suffix)) {
    case '\0': break;
    case 'k': unit = KILOBYTE; break;
    case 'm': unit = MEGABYTE; break;
    case 'g': unit = GIGABYTE; break;
    case 't': unit = KILOBYTE * GIGABYTE; break;
    default: return false;
    }
    if (number > SIZE_MAX / unit) return false;
    *size = number * unit;
    return true;
}

void parser_add(Parser *parser, const char *option) {
    list_add(&parser->strings, parser_format(parser, "%s", option));
}

/* Returns the text after the word, or NULL if a quote is not closed. */
static const char *read_word(const char *text, Buffer *word) {
    while (*text && !isspace((unsigned char)*text)) {
        if (*text != '\'' && *text != '"') {
            buffer_append(word, text++, 1);
            continue;
        }
        const char *closing = strchr(text + 1, *text);
        if (!closing) return NULL;
        buffer_append(word, text + 1, closing - text - 1);
        text = closing + 1;
    }
    return text;
}

void parser_add_words(Parser *parser, const char *origin, const char *text) {
    while (text && *text) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        Buffer word = {.outside = true};
        text = read_word(text, &word);
        parser_add(parser, word.length > 0 ? word.data : "");
        buffer_clear(&word);
    }
    if (!text) parser_refuse(parser, parser->errors, "Unmatched quote in %s", origin);
}

/* The launcher's own properties are not among the arguments that the user gave. */
static bool is_from_launcher(const char *option) {
    return after_prefix(option, "-Djava.class.path") ||
           after_prefix(option, "-Dsun.java.command") ||
           after_prefix(option, "-Dsun.java.launcher");
}

static void apply_options(Parser *parser) {
    /* This one covers the options before it too. */
    for (uint32_t i = 0; i < parser->strings.count; i++) {
        if (strcmp(parser->strings.items[i], "-XX:+IgnoreUnrecognizedVMOptions") == 0)
            parser->settings.ignore_unrecognized = true;
    }
    for (uint32_t i = 0; i < parser->strings.count && parser->verdict == OPTION_ACCEPTED; i++) {
        char *option = parser->strings.items[i];
        if (!is_from_launcher(option)) list_add(&parser->settings.options.arguments, option);
        const char *flag = after_prefix(option, "-XX:");
        if (flag)
            parse_flag(parser, flag);
        else
            parse_standard_option(parser, option);
    }
}

static size_t share_of(size_t memory, double percentage) {
    size_t megabytes = memory / MEGABYTE;
    return (size_t)((double)megabytes * percentage / 100) * MEGABYTE;
}

/* As on HotSpot, a small machine or container gives a larger share of its memory. */
static size_t default_heap_size(const Settings *settings) {
    const size_t small_heap = 126 * MEGABYTE;
    size_t memory = settings->machine_memory ?: machine_memory(settings->options.heeds_container);
    size_t small_share = share_of(memory, settings->small_heap_percentage);
    if (small_share < small_heap) return small_share;
    size_t share = settings->heap_divisor ? share_of(memory, 100.0 / (double)settings->heap_divisor)
                                          : share_of(memory, settings->heap_percentage);
    return larger_size(share, small_heap);
}

static void settle_heap(Parser *parser) {
    Settings *settings = &parser->settings;
    Options *parsed = &settings->options;
    if (parsed->maximum_heap_size == 0) {
        size_t fitting = world_fit_default_heap(default_heap_size(settings));
        parsed->maximum_heap_size = larger_size(fitting, parsed->initial_heap_size);
    }
    if (parsed->initial_heap_size > parsed->maximum_heap_size)
        parser_fail(parser, "Initial heap size set to a larger value than the maximum heap size");
    if (parsed->maximum_heap_size < MINIMUM_MAXIMUM_HEAP)
        parser_fail(parser, "Too small maximum heap");
    if (parsed->initial_heap_size > 0 && parsed->initial_heap_size < MINIMUM_INITIAL_HEAP)
        parser_fail(parser, "Too small initial heap");
}

/* Some options reach the class library as properties. */
static void settle_properties(Parser *parser) {
    const Settings *settings = &parser->settings;
    if (settings->direct_memory_size != SIZE_MAX)
        parser_add_property(parser, "sun.nio.MaxDirectMemorySize",
                            parser_format(parser, "%zu", settings->direct_memory_size));
    if (settings->largest_cached_integer > 0)
        parser_add_property(parser, "java.lang.Integer.IntegerCache.high",
                            parser_format(parser, "%zu", settings->largest_cached_integer));
}

static void settle_stack(Parser *parser) {
    Options *parsed = &parser->settings.options;
    if (parsed->stack_size == 0) parsed->stack_size = DEFAULT_STACK_SIZE;
    if (parsed->stack_size < MINIMUM_STACK_SIZE)
        parser_refuse(parser, parser->output,
                      "\nThe Java thread stack size specified is too small. Specify at least %zuk",
                      MINIMUM_STACK_SIZE / KILOBYTE);
}

static void settle_history(Parser *parser) {
    Options *parsed = &parser->settings.options;
    if (parsed->show_time || parsed->stop_at_exit) parsed->rewind = true;
}

static void check_combinations(Parser *parser) {
    const Options *parsed = &parser->settings.options;
    if (parsed->trace_file && !parsed->trace_pattern)
        parser_refuse(parser, parser->errors,
                      "-XX:TraceFile needs -XX:Trace=PATTERN, which says what to trace");
    if (parsed->slice_ticks == 0 || parsed->slice_ticks > LONGEST_SLICE)
        parser_refuse(parser, parser->errors, "-XX:SliceTicks must be from 1 to %d", LONGEST_SLICE);
    if (parsed->start_moment && !(parsed->replay_file && parsed->jdwp))
        parser_refuse(parser, parser->errors, "-XX:StartAt is for vitro --debug");
    const char *seed = parsed->schedule;
    if (seed && (strspn(seed, "0123456789") != strlen(seed) || !parse_size(seed, &(size_t){0})))
        parser_refuse(parser, parser->errors, "-XX:Schedule takes a whole number from 0 up");
    if (parsed->record_file && parsed->replay_file)
        parser_refuse(parser, parser->errors, "-XX:Record and -XX:Replay cannot be used together");
}

Acceptance parser_finish(Parser *parser) {
    apply_options(parser);
    settle_stack(parser);
    settle_heap(parser);
    settle_properties(parser);
    settle_history(parser);
    check_combinations(parser);
    return parser->verdict;
}
