/* Gathers the options from the launcher, the environment or a recording, and publishes them. */
#include "parser.h"
#include "vitro/options/flag_values.h"
#include "vitro/options/installation.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

Options options;

/* Owns what `options` points to, for as long as the process lasts. */
static Parser launch_parser;
static Parser replay_parser;

Parser *parser_in_use = &launch_parser;

/* The folder `levels` above that of the shared library in which `address` lies, from malloc. */
static char *folder_of_library(const void *address, int levels) {
    Dl_info library;
    if (!address || !dladdr(address, &library)) return NULL;
    return folder_above(library.dli_fname, levels);
}

static char *home_of_launcher(void) {
    return folder_of_library(dlsym(RTLD_DEFAULT, "JLI_Launch"), 1);
}

static char *owned(char *text) {
    if (text) list_add(&launch_parser.owned, text);
    return text;
}

/* The JDK is the one whose launcher loaded Vitro. A program that embeds the VM names it instead. */
static const char *find_java_home(bool is_needed) {
    const char *origin = "the java command";
    const char *home = owned(home_of_launcher());
    if (!home) {
        origin = "JAVA_HOME";
        home = getenv("JAVA_HOME");
    }
    char version[JDK_VERSION_SIZE];
    if (home && is_supported_jdk(home, version)) return home;
    if (!is_needed) return NULL;
    if (home)
        report_unsupported_jdk(home, origin);
    else
        fputs("vitro: set JAVA_HOME to a JDK " SUPPORTED_JDKS " to embed the VM\n", stderr);
    return NULL;
}

void options_note_release(void) {
    char *launched = home_of_launcher();
    const char *home = launched ? launched : getenv("JAVA_HOME");
    char version[JDK_VERSION_SIZE];
    if (home && is_supported_jdk(home, version)) jdk_set_release(installed_release(home, version));
    free(launched);
}

static void add_from_environment(Parser *parser, const char *variable) {
    const char *text = secure_getenv(variable);
    if (!text) return;
    fprintf(parser->errors, "Picked up %s: %s\n", variable, text);
    parser_add_words(parser, variable, text);
}

static void add_from_file(Parser *parser, const char *path) {
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    if (file && getdelim(&text, &capacity, '\0', file) > 0)
        parser_add_words(parser, path, text);
    else if (!file || ferror(file))
        parser_refuse(parser, parser->errors, "Could not open options file '%s'", path);
    free(text);
    if (file) fclose(file);
}

/* Done before parsing, so that a recording holds the options and does not need the file. */
static void expand_option_files(Parser *parser) {
    List given = parser->strings;
    parser->strings = (List){.outside = true};
    for (uint32_t i = 0; i < given.count; i++) {
        const char *path = after_prefix(given.items[i], "-XX:VMOptionsFile=");
        if (path)
            add_from_file(parser, path);
        else
            list_add(&parser->strings, given.items[i]);
    }
    list_clear(&given);
}

static void gather(Parser *parser, const char *const *arguments, size_t count) {
    add_from_environment(parser, "JAVA_TOOL_OPTIONS");
    for (size_t i = 0; i < count; i++)
        parser_add(parser, arguments[i]);
    add_from_environment(parser, "_JAVA_OPTIONS");
    parser_add_words(parser, HUNT_OPTIONS_VARIABLE, secure_getenv(HUNT_OPTIONS_VARIABLE) ?: "");
    expand_option_files(parser);
}

static void print_flags(const Parser *parser) {
    const Settings *settings = &parser->settings;
    Buffer text = {.outside = true};
    for (uint32_t i = 0; settings->print_options && i < parser->strings.count; i++) {
        const char *flag = after_prefix(parser->strings.items[i], "-XX:");
        if (flag) buffer_format(&text, "VM option '%s'\n", flag);
    }
    if (settings->print_given_flags) flags_append_line(&text);
    if (settings->print_all_flags || settings->print_flags_and_exit) flags_append_table(&text);
    if (text.length > 0) fputs(text.data, stdout);
    fflush(stdout);
    buffer_clear(&text);
    if (settings->print_flags_and_exit) exit(EXIT_SUCCESS);
}

bool options_parse(const char *const *arguments, size_t count, bool ignore_unrecognized) {
    Parser *parser = &launch_parser;
    parser_free(parser);
    parser_start(parser, stdout, stderr);
    parser->settings.ignore_unrecognized = ignore_unrecognized;
    parser->java_home = find_java_home(false);
    gather(parser, arguments, count);

    Acceptance verdict = parser_finish(parser);
    if (verdict == OPTION_FATAL) exit(EXIT_FAILURE);
    if (verdict == OPTION_REFUSED) return false;

    options = parser->settings.options;
    options.java_home = find_java_home(!options.replay_file);
    options.library_directory = owned(folder_of_library(&options, 0));
    print_flags(parser);
    return options.java_home || options.replay_file;
}

static bool check_jdk(const char *java_home, Buffer *problem) {
    char version[JDK_VERSION_SIZE];
    if (is_supported_jdk(java_home, version)) {
        jdk_set_release(installed_release(java_home, version));
        return true;
    }
    buffer_format(problem, "Vitro does not run on the JDK %s in %s", version, java_home);
    return false;
}

bool options_check(const char *const *arguments, size_t count, const char *java_home,
                   Buffer *problem) {
    if (!check_jdk(java_home, problem)) return false;
    char *messages = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&messages, &size);
    if (!stream) return true;
    Parser parser;
    parser_start(&parser, stream, stream);
    parser.java_home = java_home;
    gather(&parser, arguments, count);
    /* What has been printed so far only says where options were picked up. */
    size_t start = parser.verdict == OPTION_ACCEPTED ? (size_t)ftell(stream) : 0;
    bool is_accepted = parser_finish(&parser) == OPTION_ACCEPTED;
    parser_free(&parser);
    fclose(stream);
    if (!is_accepted) buffer_format(problem, "Vitro refuses its options:");
    for (char *rest = messages + start, *line; !is_accepted && (line = strsep(&rest, "\n"));) {
        if (*line) buffer_format(problem, " %s", line);
    }
    free(messages);
    return is_accepted;
}

/* The saved form is a run of strings, each with its NUL. The first is the maximum heap size, whose
 * default depends on the machine; the options follow. */
void options_save(Buffer *saved) {
    buffer_format(saved, "%zu%c", options.maximum_heap_size, '\0');
    for (uint32_t i = 0; i < launch_parser.strings.count; i++) {
        const char *option = launch_parser.strings.items[i];
        buffer_append(saved, option, strlen(option) + 1);
    }
}

static void keep_watching_options(Options *restored, const Options *today) {
    restored->java_home = today->java_home;
    restored->library_directory = today->library_directory;
    restored->jdwp = today->jdwp;
    restored->exact_form = today->exact_form;
    restored->use_compiler = today->use_compiler;
    restored->compile_after = today->compile_after;
    restored->discard_compiled_code = today->discard_compiled_code;
    restored->print_compilation = today->print_compilation;
    restored->replace_methods = today->replace_methods;
    restored->print_ticks |= today->print_ticks;
    restored->show_operands = today->show_operands;
    restored->infer_locals = today->infer_locals;
    restored->trace_pattern = today->trace_pattern;
    restored->trace_file = today->trace_file;
    restored->trace_limit = today->trace_limit;
    restored->rewind = today->rewind;
    restored->rewind_memory = today->rewind_memory;
    restored->show_time = today->show_time;
    restored->stop_at_exit = today->stop_at_exit;
    restored->question = today->question;
    restored->start_moment = today->start_moment;
    restored->detect_races |= today->detect_races;
    restored->record_file = NULL;
    restored->replay_file = today->replay_file;
}

/* These sound as if they only watched, but the program could tell. */
static void warn_of_ignored_options(const Options *restored, const Options *today) {
    const char *format = "vitro: %s is ignored: a replay has it only if the recorded run did\n";
    if (today->show_locals_in_stack_traces && !restored->show_locals_in_stack_traces) {
        fprintf(stderr, format, "-XX:+ShowLocalsInStackTraces");
    }
    if (today->schedule && !restored->schedule) fprintf(stderr, format, "-XX:Schedule");
    if (today->log_collections && !restored->log_collections) fprintf(stderr, format, "-Xlog:gc");
}

bool options_restore(Bytes saved) {
    if (saved.length == 0 || saved.data[saved.length - 1] != '\0') return false;
    const char *text = (const char *)saved.data;
    const char *end = text + saved.length;

    Parser *parser = &replay_parser;
    parser_free(parser);
    parser_start(parser, stdout, stderr);
    parser->settings.ignore_unrecognized = true;
    if (!parse_size(text, &parser->settings.options.maximum_heap_size)) return false;
    for (text += strlen(text) + 1; text < end; text += strlen(text) + 1)
        parser_add(parser, text);
    if (parser_finish(parser) != OPTION_ACCEPTED) return false;

    warn_of_ignored_options(&parser->settings.options, &options);
    keep_watching_options(&parser->settings.options, &options);
    options = parser->settings.options;
    parser_in_use = parser;
    if (!options.question) print_flags(parser);
    return true;
}
