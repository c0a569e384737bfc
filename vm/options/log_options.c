/* -Xlog:SELECTION,...:OUTPUT:DECORATORS:OPTIONS. Of HotSpot's logs, Vitro has two. */
#include "parser.h"

#include <string.h>

static const char *const topic_tags[LOG_TOPICS] = {"gc", "class+load"};

#define DEFAULT_DECORATORS "uptime,level,tags"

static bool selects(const char *selection, LogTopic topic) {
    if (!*selection || after_prefix(selection, "all")) return true;
    if (topic == LOG_CLASS_LOADING && after_prefix(selection, "class*")) return true;
    const char *rest = after_prefix(selection, topic_tags[topic]);
    return rest && (*rest == '\0' || *rest == '*' || *rest == '=');
}

static void select_topics(Parser *parser, const char *whole, char *selections, LogOutput *output) {
    while (selections) {
        const char *selection = strsep(&selections, ",");
        bool is_wanted = !strstr(selection, "=off") && !strstr(selection, "=warning") &&
                         !strstr(selection, "=error");
        bool is_known = false;
        for (LogTopic topic = 0; topic < LOG_TOPICS; topic++) {
            if (!selects(selection, topic)) continue;
            output->topics[topic] = is_wanted;
            is_known = true;
        }
        if (is_wanted && !is_known) {
            parser_warn(parser, "Ignoring '%s' in %s; only gc and class+load are logged", selection,
                        whole);
        }
    }
}

/* A name in quotes may have colons. */
static const char *take_output(char **rest) {
    if (!*rest) return "";
    if (after_prefix(*rest, "file=")) *rest += strlen("file=");
    if (**rest != '"') return strsep(rest, ":");
    ++*rest;
    const char *name = strsep(rest, "\"");
    strsep(rest, ":");
    return name;
}

static void read_rotation(Parser *parser, const char *whole, char *settings, LogOutput *output) {
    for (const char *setting; (setting = strsep(&settings, ",")) && *setting;) {
        const char *count = after_prefix(setting, "filecount=");
        const char *size = after_prefix(setting, "filesize=");
        if (count && parse_size(count, &output->file_count)) continue;
        if (size && parse_size(size, &output->file_size)) continue;
        if (after_prefix(setting, "foldmultilines=")) continue;
        parser_refuse(parser, parser->errors, "Invalid option '%s' in %s", setting, whole);
    }
}

static LogOutput *output_named(Parser *parser, const char *name) {
    enum { DEFAULT_FILE_COUNT = 5 };
    List *outputs = &parser->settings.options.log_outputs;
    for (uint32_t i = 0; i < outputs->count; i++) {
        LogOutput *output = outputs->items[i];
        if (strcmp(output->name, name) == 0) return output;
    }
    LogOutput fresh = {name, DEFAULT_DECORATORS, .file_count = DEFAULT_FILE_COUNT,
                       .file_size = 20 * MEGABYTE};
    list_add(outputs, parser_copy(parser, &fresh, sizeof fresh));
    return outputs->items[outputs->count - 1];
}

/* The logs on standard output are also switched by other options, and by the management beans. */
static void configure_stdout(Parser *parser, const char *whole, char *selections,
                             const char *decorators) {
    Options *parsed = &parser->settings.options;
    LogOutput output = {.topics = {parsed->log_collections, parsed->verbose_class}};
    select_topics(parser, whole, selections, &output);
    parsed->log_collections = output.topics[LOG_COLLECTIONS];
    parsed->verbose_class = output.topics[LOG_CLASS_LOADING];
    if (*decorators) parsed->log_decorators = decorators;
}

void parse_log_option(Parser *parser, const char *whole, const char *text) {
    Options *parsed = &parser->settings.options;
    char *rest = parser_format(parser, "%s", text);
    char *selections = strsep(&rest, ":");
    if (strcmp(selections, "async") == 0) return;
    if (strcmp(selections, "disable") == 0) {
        parsed->log_collections = parsed->verbose_class = false;
        parsed->log_outputs.count = 0;
        return;
    }
    const char *name = take_output(&rest);
    const char *decorators = rest ? strsep(&rest, ":") : "";
    if (!*name || strcmp(name, "stdout") == 0) {
        configure_stdout(parser, whole, selections, decorators);
        return;
    }
    LogOutput *output = output_named(parser, name);
    select_topics(parser, whole, selections, output);
    if (*decorators) output->decorators = decorators;
    read_rotation(parser, whole, rest, output);
}
