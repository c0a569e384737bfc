/* What a hunt prints. It all goes to standard error, since standard output is the program's. */
#include "hunt.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A story's line has a moment, a thread, a place and a deed, with tabs between them. */
enum { ALIGNED_COLUMNS = 3 };

static bool is_progress_shown;

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

void report_clear_progress(void) {
    if (is_progress_shown) fputs("\r\033[K", stderr);
    is_progress_shown = false;
}

/* A terminal gets one line that is rewritten, and a log gets a line now and then. */
void report_progress(const Hunt *hunt) {
    const double terminal_period = 0.2;
    const double log_period = 5;
    static double last_time;
    double now = clock_now();
    if (last_time < hunt->start) last_time = hunt->start;
    if (!hunt->is_searching || now - last_time < terminal_period) return;
    bool is_terminal = isatty(STDERR_FILENO);
    if (!is_terminal && now - last_time < log_period) return;
    last_time = now;
    report_clear_progress();
    fprintf(stderr, "vitro: %" PRIu64 " schedule%s in %.0f s%s", hunt->tried, plural(hunt->tried),
            now - hunt->start, is_terminal ? "" : "\n");
    is_progress_shown = is_terminal;
}

void report_note(const char *format, ...) {
    report_clear_progress();
    va_list arguments;
    va_start(arguments, format);
    fputs("vitro: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static void print_lines(const Buffer *text) {
    char *rest = strdup(text->data);
    for (char *line; (line = strsep(&rest, "\n")) && (rest || *line);)
        fprintf(stderr, "  %s\n", printable(line));
}

static void print_story(const Buffer *story) {
    int widths[ALIGNED_COLUMNS] = {0};
    char *titled = format_text("moment\tthread\tat\t\n%s", story->data);
    for (int pass = 0; pass < 2; pass++) {
        char *rest = strdup(titled);
        for (char *line; (line = strsep(&rest, "\n")) && rest;) {
            for (int i = 0; i < ALIGNED_COLUMNS && line; i++) {
                const char *cell = printable(strsep(&line, "\t"));
                if ((int)strlen(cell) > widths[i]) widths[i] = (int)strlen(cell);
                if (pass > 0) fprintf(stderr, "  %-*s", widths[i], cell);
            }
            if (pass > 0) fprintf(stderr, "  %s\n", line ? printable(line) : "");
        }
    }
}

static void print_schedule(const Finding *finding, const Result *recorded) {
    uint64_t count = choice_count(&recorded->choices);
    if (count == 0) {
        fputs("\nIt fails when each thread simply runs until it waits:\n", stderr);
    } else if (count < finding->first_choice_count) {
        fprintf(stderr, "\nOf the schedule's %" PRIu64 " switches, it takes %" PRIu64 ":\n",
                finding->first_choice_count, count);
    } else {
        fprintf(stderr, "\nIt takes %" PRIu64 " switch%s:\n", count, count == 1 ? "" : "es");
    }
    print_story(&recorded->story);
}

void report_failure(const Hunt *hunt, const Finding *finding, const Result *recorded) {
    if (finding->kind == FOUND_FAILURE) {
        report_note("schedule %" PRIu64 " fails:", finding->trial_number);
    } else if (finding->trial_number == 0) {
        report_note("the program fails under every schedule, before it starts a thread:");
    } else {
        report_note("the program fails under every schedule (%" PRIu64 " were tried):",
                    hunt->tried);
    }
    print_lines(&recorded->description);
    if (finding->kind == FOUND_FAILURE && recorded->story.length) print_schedule(finding, recorded);
    const char *path = quote_for_shell(hunt->recording);
    fputc('\n', stderr);
    if (finding->is_seed_enough && !hunt->is_build) {
        fprintf(stderr, "It was found with -XX:Schedule=%" PRIu64 ".\n",
                finding->plan.settings.seed);
    }
    fprintf(stderr, "The run is recorded in %s. To replay it, or to debug it:\n", path);
    fprintf(stderr, "    vitro -XX:Replay=%s\n", path);
    fprintf(stderr, "    vitro --debug %s\n", path);
}

void report_unrepeated(const Result *result) {
    report_note("a run failed, but not again under the same schedule, so there is no recording:");
    print_lines(&result->description);
}

void report_no_failure(const Hunt *hunt, bool has_seen_threads) {
    if (!has_seen_threads && hunt->tried > 0) {
        report_note("no failure in 1 schedule: the program starts no thread, so there is no other");
    } else if (hunt->tried == 0) {
        report_note("0 schedules were tried: none came to its end within %g s", hunt->seconds);
    } else {
        report_note("no failure in %" PRIu64 " schedule%s, in %.1f s", hunt->tried,
                    plural(hunt->tried), hunt->searched_seconds);
    }
}
