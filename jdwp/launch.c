#include "launch.h"

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "packet.h"

static const char BLANKS[] = " \t";

/* Cuts a command in place at blanks, but for those inside quotes, and adds each word. */
static void split_words(char *command, List *words) {
    for (char *at = command + strspn(command, BLANKS); *at; at += strspn(at, BLANKS)) {
        char quote[] = {*at, '\0'};
        bool is_quoted = *at == '"' || *at == '\'';
        if (is_quoted) at++;
        list_add(words, at);
        at += strcspn(at, is_quoted ? quote : BLANKS);
        if (*at) *at++ = '\0';
    }
}

bool launch_command(const AgentSettings *settings, int port) {
    SCOPED_BUFFER(command);
    buffer_format(&command, "%s", settings->launch);
    SCOPED_BUFFER(address);
    if (settings->host && !settings->is_server) buffer_format(&address, "%s:", settings->host);
    buffer_format(&address, "%d", port);

    SCOPED_LIST(words);
    split_words(command.data, &words);
    list_add(&words, (void *)settings->transport);
    list_add(&words, address.data);
    list_add(&words, NULL);
    pid_t child;
    int failure = posix_spawnp(&child, words.items[0], NULL, NULL, (char **)words.items, environ);
    if (failure) {
        fprintf(stderr, "ERROR: JDWP cannot launch %s: %s\n", settings->launch, strerror(failure));
    }
    return failure == 0;
}
