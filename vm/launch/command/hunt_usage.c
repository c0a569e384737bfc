/* Reads the arguments of `vitro --hunt`. */
#include "hunt.h"

#include <ctype.h>
#include <err.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define USAGE                                                                                      \
    "usage: vitro --hunt[=SECONDS] [--shard=I/N] [OPTION...] CLASS [ARGUMENT...]\n"                \
    "       vitro --hunt[=SECONDS] [--shard=I/N] [-XX:+DetectRaces] [-XX:Record=FILE] -- "         \
    "COMMAND..."

#define RECORD_OPTION "-XX:Record="

enum { DEFAULT_SECONDS = 60, MOST_SHARDS = 1000000 };

static _Noreturn void refuse(const char *argument, const char *reason) {
    errx(USAGE_STATUS, "%s: %s\n" USAGE, quote_for_shell(argument), reason);
}

static double parse_seconds(const char *argument) {
    const char *text = argument + strlen("--hunt=");
    char *end;
    double seconds = strtod(text, &end);
    if (!isdigit(*text) || *end || !isfinite(seconds) || seconds <= 0) {
        refuse(argument, "the time must be a number of seconds above 0");
    }
    return seconds;
}

/* Some CI systems count their machines from 0 and some from 1. Taking N for 0 serves both. */
static void parse_shard(const char *argument, Hunt *hunt) {
    const char *text = argument + strlen("--shard=");
    char *end;
    uint64_t index = strtoull(text, &end, 10);
    bool has_count = isdigit(*text) && *end == '/' && isdigit(end[1]);
    uint64_t count = has_count ? strtoull(end + 1, &end, 10) : 0;
    if (*end || count == 0 || count > MOST_SHARDS || index > count) {
        refuse(argument, "a shard is I/N, where I goes from 1 to N");
    }
    hunt->shard = index % count;
    hunt->shard_count = count;
}

/* False for an option that is the JVM's. */
static bool take_option(char *option, Hunt *hunt) {
    if (starts_with(option, "-XX:Schedule=") || starts_with(option, "-XX:Replay=") ||
        starts_with(option, "-agentlib:jdwp") || starts_with(option, "-Xrunjdwp") ||
        strcmp(option, "-XX:+Rewind") == 0) {
        refuse(option, "a hunt chooses its own schedules, and leaves a recording to debug");
    } else if (starts_with(option, "--hunt=")) {
        hunt->seconds = parse_seconds(option);
    } else if (starts_with(option, "--shard=")) {
        parse_shard(option, hunt);
    } else if (starts_with(option, RECORD_OPTION)) {
        hunt->recording = option + strlen(RECORD_OPTION);
    } else if (strcmp(option, "-XX:+DetectRaces") == 0) {
        hunt->detects_races = true;
    } else {
        return strcmp(option, "--hunt") == 0;
    }
    return true;
}

/* It would be a pity to learn this only after the failure has been found. */
static void check_recording(Hunt *hunt) {
    for (const char *mark; (mark = strstr(hunt->recording, "%p"));) {
        hunt->recording = format_text("%.*s%d%s", (int)(mark - hunt->recording), hunt->recording,
                                      (int)getpid(), mark + strlen("%p"));
    }
    const char *path = hunt->recording;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!*path || (exists && S_ISDIR(status.st_mode))) refuse(path, "a recording must be a file");
    if (access(exists ? path : dirname(strdup(path)), W_OK) != 0) {
        err(USAGE_STATUS, "cannot record to %s", quote_for_shell(path));
    }
}

Hunt parse_hunt(char **arguments) {
    Hunt hunt = {.seconds = DEFAULT_SECONDS, .shard_count = 1, .recording = "hunt.rec"};
    Words command = {0};
    for (char **end = find_program(arguments); *arguments && arguments < end && !hunt.is_build;
         arguments++) {
        hunt.is_build = strcmp(*arguments, "--") == 0;
        if (hunt.is_build || take_option(*arguments, &hunt)) continue;
        words_add(&command, *arguments);
        if (takes_value(*arguments) && arguments[1]) words_add(&command, *++arguments);
    }
    if (hunt.is_build && command.count > 0) {
        refuse(command.items[0], "a build's JVMs take their options from the build");
    }
    while (*arguments)
        words_add(&command, *arguments++);
    if (command.count == 0) errx(USAGE_STATUS, "there is nothing to run\n" USAGE);
    hunt.command = command.items;
    check_recording(&hunt);
    return hunt;
}
