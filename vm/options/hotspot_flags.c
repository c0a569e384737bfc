/* Asks the JDK's own VM which flags it has. They differ with the update, the vendor and the
 * processor, so no table could have them all. Starting that VM takes some tens of milliseconds,
 * which is why flags.c lists the common ones. */
#include "parser.h"
#include "vitro/options/installation.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A JDK that `vitro --make-jdk` has laid out links to the real one's files. */
static char *real_launcher(Parser *parser) {
    char *modules = realpath(parser_format(parser, "%s/lib/modules", parser->java_home), NULL);
    char *home = modules ? folder_above(modules, 1) : NULL;
    char *launcher = home ? parser_format(parser, "%s/bin/java", home) : NULL;
    free(modules);
    free(home);
    return launcher;
}

/* The environment is left empty, since JAVA_TOOL_OPTIONS could start an agent. */
static pid_t start_listing(char *launcher, int output) {
    char *arguments[] = {launcher,
                         "-XX:+UnlockDiagnosticVMOptions",
                         "-XX:+UnlockExperimentalVMOptions",
                         "-XX:+PrintFlagsFinal",
                         "-XX:-UsePerfData",
                         "-Xmx16m",
                         "-version",
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int error = posix_spawn(&child, launcher, &actions, NULL, arguments, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    return error ? -1 : child;
}

static const char *read_listing(Parser *parser) {
    char *launcher = parser->java_home ? real_launcher(parser) : NULL;
    int ends[2];
    if (!launcher || pipe2(ends, O_CLOEXEC) != 0) return "";
    pid_t child = start_listing(launcher, ends[1]);
    close(ends[1]);
    Buffer text = {.outside = true};
    buffer_append(&text, "", 0);
    char chunk[BUFSIZ];
    for (ssize_t count; (count = read(ends[0], chunk, sizeof chunk)) > 0;)
        buffer_append(&text, chunk, (size_t)count);
    close(ends[0]);
    if (child > 0) waitpid(child, NULL, 0);
    list_add(&parser->owned, text.data);
    return text.data;
}

/* A row reads "     bool UseTLAB    = true   {product} {default}". */
bool hotspot_has_flag(Parser *parser, const char *name, FlagType *type) {
    if (!parser->hotspot_flags) parser->hotspot_flags = read_listing(parser);
    const char *word = parser_format(parser, " %s ", name);
    for (const char *at = parser->hotspot_flags; (at = strstr(at, word)); at++) {
        const char *rest = at + strlen(word);
        if (rest[strspn(rest, " ")] != '=') continue;
        const char *type_name = at;
        while (type_name > parser->hotspot_flags && !strchr(" \n", type_name[-1]))
            type_name--;
        *type = after_prefix(type_name, "bool")    ? FLAG_BOOLEAN
                : after_prefix(type_name, "ccstr") ? FLAG_TEXT
                                                   : FLAG_NUMBER;
        return true;
    }
    return false;
}
