/* `vitro --debug FILE [MOMENT]`: replays to a moment, and waits there for a debugger. */
#include "command.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define USAGE "usage: vitro --debug FILE [MOMENT] [--port PORT]"

typedef struct Opening {
    char *file;
    char *moment;
    const char *port;
} Opening;

static Opening parse_opening(char **arguments) {
    Opening opening = {.port = "5005"};
    for (; *arguments; arguments++) {
        if (starts_with(*arguments, "--port=")) {
            opening.port = *arguments + strlen("--port=");
        } else if (strcmp(*arguments, "--port") == 0 && arguments[1]) {
            opening.port = *++arguments;
        } else if (starts_with(*arguments, "--") || opening.moment) {
            errx(USAGE_STATUS, "cannot take %s\n" USAGE, quote_for_shell(*arguments));
        } else {
            *(opening.file ? &opening.moment : &opening.file) = *arguments;
        }
    }
    char *end;
    if (strtoul(opening.port, &end, 10) > UINT16_MAX || end == opening.port || *end) {
        errx(USAGE_STATUS, "%s is no port\n" USAGE, quote_for_shell(opening.port));
    }
    if (!opening.file) errx(USAGE_STATUS, USAGE);
    return opening;
}

/* Gives the moment's row. A first replay finds it, and refuses a moment that the run lacks. */
static char *find_moment(const Opening *opening) {
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) err(EXIT_FAILURE, "cannot start a replay");
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        ask_replay(opening->file, (char *[]){"moment", opening->moment ?: "failure", NULL});
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char *row = NULL;
    bool has_row = answer && getline(&row, &(size_t){0}, answer) > 0;
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0 || !has_row) exit(WEXITSTATUS(status) ?: EXIT_FAILURE);
    fclose(answer);
    return row;
}

void debug_command(char **arguments) {
    Opening opening = parse_opening(arguments);
    char *row = find_moment(&opening);
    fprintf(stderr, "vitro: going to %s", row);
    run_java((char *[]){
        format_text("-XX:Replay=%s", opening.file),
        format_text("-XX:StartAt=%.*s", (int)strcspn(row, " "), row),
        format_text("-agentlib:jdwp=transport=dt_socket,server=y,address=%s", opening.port),
        "-XX:+ShowTime",
        "-XX:+StopAtExit",
        NULL,
    });
}
