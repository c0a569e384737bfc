/* An entry is three texts, each with its NUL: the treatment's letter and the process's id, the
 * program, and the detail. */
#include "run_log.h"

#include <stdlib.h>
#include <unistd.h>

enum { TEXTS_PER_ENTRY = 3, DECIMAL = 10 };

/* It takes one write, so that the entries of several processes do not mingle. */
bool log_append(int log, LogEntry entry) {
    char *text = NULL;
    int length = asprintf(&text, "%c%d%c%s%c%s%c", entry.treatment, (int)entry.process, '\0',
                          entry.program, '\0', entry.detail, '\0');
    if (length < 0) return false;
    bool is_written = write(log, text, (size_t)length) == length;
    free(text);
    return is_written;
}

bool log_read(FILE *log, LogEntry *entry) {
    long start = ftell(log);
    char *texts[TEXTS_PER_ENTRY] = {0};
    bool is_whole = true;
    for (int i = 0; i < TEXTS_PER_ENTRY && is_whole; i++) {
        ssize_t length = getdelim(&texts[i], &(size_t){0}, '\0', log);
        is_whole = length > 0 && texts[i][length - 1] == '\0';
    }
    if (is_whole && texts[0][0]) {
        pid_t process = (pid_t)strtol(texts[0] + 1, NULL, DECIMAL);
        *entry = (LogEntry){(Treatment)texts[0][0], process, texts[1], texts[2]};
        free(texts[0]);
        return true;
    }
    for (int i = 0; i < TEXTS_PER_ENTRY; i++)
        free(texts[i]);
    fseek(log, start, SEEK_SET);
    return false;
}
