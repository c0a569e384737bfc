/* `vitro --ask FILE QUESTION`: answers a question about a recording. */
#include "command.h"

#include "vitro/base/files.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: vitro --ask FILE QUESTION [--json]"

typedef struct Request {
    const char *file;
    Words words; /* the question, and then its own arguments */
    bool wants_json;
} Request;

typedef struct Question {
    const char *name;
    void (*answer)(const Request *request);
} Question;

static void answer_summary(const Request *request) {
    if (request->words.count > 1) errx(USAGE_STATUS, "summary takes no argument\n" USAGE);
    Bytes bytes = map_file(request->file);
    if (!bytes.data) err(EXIT_FAILURE, "cannot read %s", request->file);
    Summary summary;
    if (!summary_read(bytes, &summary)) {
        errx(EXIT_FAILURE, "cannot read %s: %s", request->file, summary.file.problem);
    }
    if (request->wants_json) {
        print_summary_as_json(&summary);
    } else {
        print_summary(&summary);
    }
    summary_free(&summary);
}

static const Question questions[] = {
    {"summary", answer_summary},
};

static Request parse_request(char **arguments) {
    Request request = {0};
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--json") == 0) {
            request.wants_json = true;
        } else if (starts_with(*arguments, "--")) {
            errx(USAGE_STATUS, "unknown option %s\n" USAGE, quote_for_shell(*arguments));
        } else if (!request.file) {
            request.file = *arguments;
        } else {
            words_add(&request.words, *arguments);
        }
    }
    if (request.words.count == 0) errx(USAGE_STATUS, USAGE);
    return request;
}

static const Question *find_question(const char *name) {
    const char *known = "";
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (strcmp(name, questions[i].name) == 0) return &questions[i];
        known = format_text("%s%s%s", known, i ? ", " : "", questions[i].name);
    }
    errx(USAGE_STATUS, "there is no question %s, only: %s", quote_for_shell(name), known);
}

void ask(char **arguments) {
    Request request = parse_request(arguments);
    find_question(request.words.items[0])->answer(&request);
    if (fflush(stdout) != 0) err(EXIT_FAILURE, "cannot write the answer");
}
