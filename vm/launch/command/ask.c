/* `vitro --ask FILE QUESTION`. The summary is read from the file. Any other question goes to a VM
 * that replays it. */
#include "command.h"

#include "vitro/ask/ask.h"
#include "vitro/base/files.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: vitro --ask FILE QUESTION [OPTION...]"

static Summary read_summary(const char *file) {
    Bytes bytes = map_file(file);
    if (!bytes.data) err(EXIT_FAILURE, "cannot read %s", file);
    Summary summary;
    if (!summary_read(bytes, &summary)) {
        errx(EXIT_FAILURE, "cannot read %s: %s", file, summary.file.problem);
    }
    return summary;
}

static void answer_summary(const char *file, char **words) {
    bool wants_json = false;
    for (int others = 0; *words; words++) {
        bool is_json = strcmp(*words, "--json") == 0;
        wants_json |= is_json;
        if (is_json || others++ == 0) continue;
        if (starts_with(*words, "--")) {
            errx(USAGE_STATUS, "unknown option %s\n" USAGE, quote_for_shell(*words));
        }
        errx(USAGE_STATUS, "summary takes no argument\n" USAGE);
    }
    Summary summary = read_summary(file);
    (wants_json ? print_summary_as_json : print_summary)(&summary);
    summary_free(&summary);
    if (fflush(stdout) != 0) err(EXIT_FAILURE, "cannot write the answer");
}

void ask_replay(const char *file, char **words) {
    Buffer option = {.outside = true};
    buffer_format(&option, QUESTION_OPTION);
    for (; *words; words++)
        buffer_format(&option, "%zu:%s", strlen(*words), *words);
    run_java((char *[]){format_text("-XX:Replay=%s", file), option.data, NULL});
}

static char **after_json(char **words) {
    while (*words && strcmp(*words, "--json") == 0)
        words++;
    return words;
}

void ask(char **arguments) {
    char **place = after_json(arguments);
    const char *file = *place;
    if (!file || !*after_json(place + 1)) errx(USAGE_STATUS, USAGE);
    /* The options may stand on both sides of the file. */
    *place = *arguments++;
    if (strcmp(*after_json(arguments) ?: "", "summary") != 0) ask_replay(file, arguments);
    answer_summary(file, arguments);
}
