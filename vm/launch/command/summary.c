/* Prints a recording's summary, for a person or as JSON lines. */
#include "command.h"

#include <argz.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <string.h>
#include <time.h>

#define NANOSECONDS_PER_SECOND 1e9

/* Format 1 has no command line, but its options hold the main class and the arguments. */
static Words command_of(const Preamble *preamble) {
    static const char property[] = "-Dsun.java.command=";
    Words words = {0};
    for (uint32_t i = 0; i < preamble->command.count; i++) {
        char *word = preamble->command.items[i];
        if (!starts_with(word, "-XXaltjvm=")) words_add(&words, word);
    }
    const char *options = (const char *)preamble->options.data;
    for (char *option = NULL;
         words.count == 0 && (option = argz_next(options, preamble->options.length, option));) {
        char *rest = starts_with(option, property) ? strdup(option + strlen(property)) : NULL;
        while (rest)
            words_add(&words, strsep(&rest, " "));
    }
    return words;
}

/* The build, without what only tells one image from another. */
static const char *jdk_version_of(const Preamble *preamble) {
    int length = (int)strcspn(preamble->jdk, " ");
    return length > 0 ? format_text("%.*s", length, preamble->jdk)
                      : format_text("%" PRIu64, preamble->release);
}

/* NULL if the file has none. */
static const char *date_of(const Preamble *preamble, const char *format) {
    char text[64];
    struct tm fields;
    bool is_known = preamble->date > 0 && gmtime_r(&(time_t){(time_t)preamble->date}, &fields) &&
                    strftime(text, sizeof text, format, &fields) > 0;
    return is_known ? strdup(text) : NULL;
}

static double seconds_of(uint64_t nanoseconds) {
    return (double)nanoseconds / NANOSECONDS_PER_SECOND;
}

/* ---- For a person ---- */

static const char *describe_ending(const Summary *summary) {
    switch (summary->end) {
    case END_EXIT: return format_text("exit status %" PRIu64, summary->status);
    case END_CRASH: return "crashed";
    case END_CUT_SHORT: return "killed or cut short";
    default: return "unknown, since format 1 has no marks";
    }
}

static void append_count(Buffer *text, size_t count, const char *noun, const char *rest) {
    if (count > 0) buffer_format(text, "%zu %s%s%s, ", count, noun, count == 1 ? "" : "s", rest);
}

char *describe_outcome(const Summary *summary) {
    Buffer text = {.outside = true};
    append_count(&text, summary->failed, "test", " failed");
    append_count(&text, summary->unfinished, "test", " did not finish");
    append_count(&text, summary->uncaught, "uncaught exception", "");
    append_count(&text, summary->deadlocks, "deadlock", "");
    if (text.length == 0) append_count(&text, summary->passed, "test", " passed");
    buffer_format(&text, "%s", describe_ending(summary));
    return text.data;
}

static void print_row(const char *label, const char *value) {
    if (value) printf("%-10s %s\n", label, value);
}

static void print_indented(const char *text) {
    for (char *rest = format_text("%s", text); rest;)
        printf("    %s\n", printable(strsep(&rest, "\n")));
}

static void print_failure(const Mark *mark) {
    const char *test = printable(mark->test ? mark->test : "a test");
    const char *thread = printable(mark->thread_name ? mark->thread_name : "");
    switch (mark->kind) {
    case MARK_TEST_FAILED: printf("\nFailed: %s\n", test); break;
    case MARK_TEST_STARTED: printf("\nDid not finish: %s\n", test); break;
    case MARK_UNCAUGHT: printf("\nUncaught in thread \"%s\":\n", thread); break;
    case MARK_DEADLOCK: printf("\nDeadlock:\n"); break;
    default: printf("\nCrash:\n"); break;
    }
    if (mark->exception && mark->message) {
        print_indented(format_text("%s: %s", mark->exception, mark->message));
    } else if (mark->exception || mark->message) {
        print_indented(mark->exception ? mark->exception : mark->message);
    }
    if (mark->place) print_indented(format_text("at %s", mark->place));
    if (mark->cause) print_indented(format_text("caused by %s", mark->cause));
}

static const char *join_for_shell(Words words) {
    Buffer line = {.outside = true};
    for (size_t i = 0; i < words.count; i++)
        buffer_format(&line, "%s%s", i ? " " : "", quote_for_shell(words.items[i]));
    return line.data;
}

void print_summary(const Summary *summary) {
    const Preamble *preamble = &summary->preamble;
    const char *jdk = jdk_version_of(preamble);
    if (preamble->processor) jdk = format_text("%s, on %s", jdk, preamble->processor);
    print_row("Command", join_for_shell(command_of(preamble)));
    print_row("Directory", preamble->directory ? printable(preamble->directory) : NULL);
    print_row("JDK", printable(jdk));
    print_row("Date", date_of(preamble, "%F %T UTC"));
    if (summary->end != END_UNKNOWN) {
        const char *bound = summary->end == END_CUT_SHORT ? "at least " : "";
        print_row("Duration", format_text("%s%.2f s", bound, seconds_of(summary->duration)));
    }
    print_row("Outcome", describe_outcome(summary));
    if (summary->passed + summary->failed + summary->skipped + summary->unfinished > 0) {
        print_row("Tests", format_text("%zu passed, %zu failed, %zu skipped", summary->passed,
                                       summary->failed, summary->skipped));
    }
    for (uint32_t i = 0; i < summary->failures.count; i++)
        print_failure(summary->failures.items[i]);
}

/* ---- As JSON lines ---- */

static json_object *json_text(const char *text) {
    return text ? json_object_new_string(standard_utf8(text)) : NULL;
}

static json_object *json_seconds(uint64_t nanoseconds) {
    double seconds = seconds_of(nanoseconds);
    return json_object_new_double_s(seconds, format_text("%.3f", seconds));
}

static void print_json_line(json_object *line) {
    puts(json_object_to_json_string_ext(line,
                                        JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(line);
}

static void add_outcome(json_object *line, const Summary *summary) {
    static const char *const endings[] = {
        [END_EXIT] = "exit", [END_CRASH] = "crash", [END_CUT_SHORT] = "cut short"};
    json_object_object_add(line, "seconds", json_seconds(summary->duration));
    json_object_object_add(line, "outcome",
                           json_text(summary_has_failed(summary) ? "failed" : "passed"));
    json_object_object_add(line, "ending", json_text(endings[summary->end]));
    if (summary->end == END_EXIT) {
        json_object_object_add(line, "status", json_object_new_uint64(summary->status));
    }
    json_object_object_add(line, "passed", json_object_new_uint64(summary->passed));
    json_object_object_add(line, "failed", json_object_new_uint64(summary->failed));
    json_object_object_add(line, "skipped", json_object_new_uint64(summary->skipped));
}

static void print_run_as_json(const Summary *summary) {
    const Preamble *preamble = &summary->preamble;
    json_object *command = json_object_new_array();
    Words words = command_of(preamble);
    for (size_t i = 0; i < words.count; i++)
        json_object_array_add(command, json_text(words.items[i]));
    json_object *line = json_object_new_object();
    json_object_object_add(line, "kind", json_text("run"));
    json_object_object_add(line, "format", json_object_new_uint64(summary->file.version));
    json_object_object_add(line, "command", command);
    json_object_object_add(line, "directory", json_text(preamble->directory));
    json_object_object_add(line, "jdk", json_text(jdk_version_of(preamble)));
    json_object_object_add(line, "release", json_object_new_uint64(preamble->release));
    json_object_object_add(line, "processor", json_text(preamble->processor));
    json_object_object_add(line, "date", json_text(date_of(preamble, "%FT%TZ")));
    if (summary->end != END_UNKNOWN) add_outcome(line, summary);
    print_json_line(line);
}

static void print_failure_as_json(const Mark *mark) {
    const char *kind = mark->kind == MARK_TEST_STARTED ? "unfinished" : mark_kind_name(mark->kind);
    json_object *line = json_object_new_object();
    json_object_object_add(line, "kind", json_text(kind));
    json_object_object_add(line, "seconds", json_seconds(mark->time));
    json_object_object_add(line, "thread", json_text(mark->thread_name));
    json_object_object_add(line, "test", json_text(mark->test));
    json_object_object_add(line, "exception", json_text(mark->exception));
    json_object_object_add(line, "message", json_text(mark->message));
    json_object_object_add(line, "place", json_text(mark->place));
    json_object_object_add(line, "cause", json_text(mark->cause));
    print_json_line(line);
}

void print_summary_as_json(const Summary *summary) {
    print_run_as_json(summary);
    for (uint32_t i = 0; i < summary->failures.count; i++)
        print_failure_as_json(summary->failures.items[i]);
}
