#include "request.h"

#include "names.h"
#include "questions/questions.h"
#include "rows.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_NUMBER = 1000 };

typedef struct Question {
    const char *name;
    const char *usage;
    uint32_t fewest_arguments;
    uint32_t most_arguments;
    void (*answer)(char **arguments);
} Question;

static const Question questions[] = {
    {"summary", "", 0, 0, NULL}, /* the command answers it, since it needs no replay */
    {"output", " [REGEX]", 0, 1, answer_output},
    {"exceptions", " [PATTERN]", 0, 1, answer_exceptions},
    {"calls", " PATTERN", 1, 1, answer_calls},
    {"writes", " Class.field", 1, 1, answer_writes},
    {"log", " File.java:LINE EXPRESSION... [--when CONDITION]", 1, ANY_NUMBER, answer_log},
    {"stack", " MOMENT", 1, 1, answer_stack},
    {"why", " MOMENT [EXPRESSION] [--jdk]", 1, 2, answer_why},
    {"heap", " MOMENT FILE.hprof", 2, 2, answer_heap},
    {"moment", " MOMENT", 1, 1, answer_moment},
};

static const char *const option_names[] = {"--json",  "--jdk",    "--from", "--to",
                                           "--limit", "--thread", "--test", "--when"};

Query query = {.arguments.outside = true, .to = UINT64_MAX, .limit = UINT64_MAX};

static bool parse_number(const char *text, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0 && *number <= INT64_MAX;
}

uint64_t parse_moment(const char *text) {
    uint64_t name;
    if (!parse_number(text, &name)) {
        refuse("'%s' is no moment: a moment is the number that starts a row, or that $moment has",
               text);
    }
    return name;
}

static List split_words(const char *text) {
    List words = {.outside = true};
    while (*text) {
        char *colon;
        size_t length = strtoull(text, &colon, 10);
        if (*colon != ':' || length > strlen(colon + 1)) refuse("ask with vitro --ask");
        list_add(&words, strndup(colon + 1, length));
        text = colon + 1 + length;
    }
    list_add(&words, NULL);
    return words;
}

static _Noreturn void refuse_option(const char *name) {
    Nearest nearest = nearest_begin(name);
    for (size_t i = 0; i < COUNT_OF(option_names); i++)
        nearest_offer(&nearest, option_names[i]);
    refuse("unknown option %s%s", name, nearest_advice(&nearest));
}

static void set_option(const char *name, const char *value) {
    if (strcmp(name, "--from") == 0) {
        query.from = parse_moment(value);
    } else if (strcmp(name, "--to") == 0) {
        query.to = parse_moment(value);
    } else if (strcmp(name, "--limit") == 0) {
        if (!parse_number(value, &query.limit)) refuse("--limit takes a number, not '%s'", value);
    } else if (strcmp(name, "--thread") == 0) {
        query.thread = value;
    } else if (strcmp(name, "--test") == 0) {
        query.test = value;
    } else if (strcmp(name, "--when") == 0) {
        if (query.condition) refuse("--when is given twice: join the conditions with &&");
        query.condition = value;
    } else {
        refuse("%s takes no value", name);
    }
}

/* An option's value follows a '=', or is the next word. Returns the option's last word. */
static char **take_option(char **word) {
    char *value = *word;
    const char *name = strsep(&value, "=");
    size_t index = 0;
    while (index < COUNT_OF(option_names) && strcmp(name, option_names[index]) != 0)
        index++;
    if (index == COUNT_OF(option_names)) refuse_option(name);
    if (!value && strcmp(name, "--json") == 0) {
        query.wants_json = true;
    } else if (!value && strcmp(name, "--jdk") == 0) {
        query.shows_jdk = true;
    } else {
        if (!value) value = *++word;
        if (!value) refuse("%s needs a value", name);
        set_option(name, value);
    }
    return word;
}

static const Question *find_question(const char *name) {
    Buffer known = {.outside = true};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (name && strcmp(name, questions[i].name) == 0) return &questions[i];
        buffer_format(&known, "%s%s", i ? ", " : "", questions[i].name);
    }
    if (!name) refuse("a question must follow the file, one of: %s", known.data);
    refuse("there is no question %s, only: %s", name, known.data);
}

static void check(const Question *question) {
    uint32_t count = query.arguments.count;
    if (!question->answer || count < question->fewest_arguments ||
        count > question->most_arguments) {
        refuse("usage: vitro --ask FILE %s%s", question->name, question->usage);
    }
    if (query.condition && question->answer != answer_log) refuse("--when is only for log");
    if (query.from > query.to) refuse("the moment of --from is after that of --to");
}

void query_parse(const char *text) {
    List words = split_words(text);
    const char *name = NULL;
    bool takes_options = true;
    for (char **word = (char **)words.items; *word; word++) {
        if (takes_options && strcmp(*word, "--") == 0) {
            takes_options = false;
        } else if (takes_options && strncmp(*word, "--", 2) == 0) {
            word = take_option(word);
        } else if (!name) {
            name = *word;
        } else {
            list_add(&query.arguments, *word);
        }
    }
    const Question *question = find_question(name);
    check(question);
    list_add(&query.arguments, NULL);
    query.answer = question->answer;
}
