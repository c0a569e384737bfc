#include "vitro/outside/log.h"

#include "system.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct Log {
    const LogOutput *output;
    Buffer path; /* empty for standard error */
    int fd;
    size_t written;
    size_t next_archive;
} Log;

static List logs = {.outside = true};
static int64_t start_time;

static void append_time(Buffer *text, const char *format, time_t seconds, bool is_utc) {
    char formatted[sizeof "2000-01-01T00:00:00 and room to spare"];
    struct tm parts;
    (is_utc ? gmtime_r : localtime_r)(&seconds, &parts);
    buffer_append(text, formatted, strftime(formatted, sizeof formatted, format, &parts));
}

void append_expanded_name(Buffer *text, const char *name) {
    buffer_append(text, "", 0);
    for (; *name; name++) {
        bool is_escape = name[0] == '%' && name[1] && strchr("pt%", name[1]);
        if (is_escape && *++name == 'p') {
            buffer_format(text, "%d", getpid());
        } else if (is_escape && *name == 't') {
            append_time(text, "%F_%H-%M-%S", time(NULL), false);
        } else {
            buffer_append(text, name, 1);
        }
    }
}

/* ---- Decorations ---- */

static bool has_decorator(const char *list, const char *name, const char *short_name) {
    for (const char *word = list; *word; word += strspn(word, ",")) {
        size_t length = strcspn(word, ",");
        if (length == strlen(name) && strncmp(word, name, length) == 0) return true;
        if (length == strlen(short_name) && strncmp(word, short_name, length) == 0) return true;
        word += length;
    }
    return false;
}

static void append_date(Buffer *line, int64_t now, bool is_utc) {
    time_t seconds = (time_t)(now / NANOSECONDS_PER_SECOND);
    append_time(line, "[%FT%T", seconds, is_utc);
    buffer_format(line, ".%03d", (int)(now % NANOSECONDS_PER_SECOND / NANOSECONDS_PER_MILLISECOND));
    append_time(line, "%z]", seconds, is_utc);
}

/* HotSpot has them in this order, whatever the option's is. */
static void decorate(Buffer *line, const char *list, LogTopic topic, int64_t uptime) {
    size_t start = line->length;
    int64_t now = clock_read(CLOCK_REALTIME);
    if (has_decorator(list, "time", "t")) append_date(line, now, false);
    if (has_decorator(list, "utctime", "utc")) append_date(line, now, true);
    if (has_decorator(list, "uptime", "u")) {
        buffer_format(line, "[%.3fs]", (double)uptime / NANOSECONDS_PER_SECOND);
    }
    const struct {
        const char *name, *short_name, *unit;
        int64_t value;
    } numbers[] = {
        {"timemillis", "tm", "ms", now / NANOSECONDS_PER_MILLISECOND},
        {"uptimemillis", "um", "ms", uptime / NANOSECONDS_PER_MILLISECOND},
        {"timenanos", "tn", "ns", clock_read(CLOCK_MONOTONIC)},
        {"uptimenanos", "un", "ns", uptime},
        {"pid", "p", "", getpid()},
        {"tid", "ti", "", gettid()},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!has_decorator(list, numbers[i].name, numbers[i].short_name)) continue;
        buffer_format(line, "[%" PRId64 "%s]", numbers[i].value, numbers[i].unit);
    }
    if (has_decorator(list, "level", "l")) buffer_format(line, "[info]");
    if (has_decorator(list, "tags", "tg")) {
        buffer_format(line, topic == LOG_COLLECTIONS ? "[gc]" : "[class,load]");
    }
    buffer_format(line, "%s", line->length > start ? " " : "");
}

void log_append_decorations(Buffer *line, LogTopic topic, int64_t uptime) {
    decorate(line, options.log_decorators ?: "uptime,level,tags", topic, uptime);
}

/* ---- Files ---- */

/* A plain file that is there already becomes NAME.0, then NAME.1, and so on in a ring. */
static bool start_file(Log *log) {
    struct stat status;
    if (log->output->file_count > 0 && stat(log->path.data, &status) == 0 &&
        S_ISREG(status.st_mode)) {
        Buffer archive = {.outside = true};
        buffer_format(&archive, "%s.%zu", log->path.data,
                      log->next_archive++ % log->output->file_count);
        (void)rename(log->path.data, archive.data);
        buffer_clear(&archive);
    }
    log->written = 0;
    log->fd = open(log->path.data, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    return log->fd >= 0;
}

bool log_create(void) {
    start_time = clock_read(CLOCK_MONOTONIC);
    for (uint32_t i = 0; journal_is_live() && i < options.log_outputs.count; i++) {
        Log *log = store_allocate(sizeof *log);
        *log = (Log){options.log_outputs.items[i], .path.outside = true, .fd = STDERR_FILENO};
        list_add(&logs, log);
        if (strcmp(log->output->name, "stderr") == 0) continue;
        append_expanded_name(&log->path, log->output->name);
        if (start_file(log)) continue;
        printf("Error opening log file '%s': %s\n", log->path.data, strerror(errno));
        return false;
    }
    log_write(LOG_COLLECTIONS, "Using Serial");
    return true;
}

bool log_has_output(LogTopic topic) {
    for (uint32_t i = 0; journal_is_live() && i < logs.count; i++) {
        if (((const Log *)logs.items[i])->output->topics[topic]) return true;
    }
    return false;
}

static bool is_full(const Log *log) {
    const LogOutput *output = log->output;
    return log->path.length > 0 && output->file_count > 0 && output->file_size > 0 &&
           log->written >= output->file_size;
}

void log_write(LogTopic topic, const char *message) {
    for (uint32_t i = 0; journal_is_live() && i < logs.count; i++) {
        Log *log = logs.items[i];
        if (!log->output->topics[topic]) continue;
        Buffer line = {.outside = true};
        decorate(&line, log->output->decorators, topic, clock_read(CLOCK_MONOTONIC) - start_time);
        buffer_format(&line, "%s\n", message);
        write_fully(log->fd, buffer_bytes(&line));
        log->written += line.length;
        buffer_clear(&line);
        if (is_full(log) && close(log->fd) == 0) start_file(log);
    }
}

/* ---- Commands ---- */

void run_commands_of_option(const char *option, const char *commands) {
    dprintf(STDOUT_FILENO, "# -XX:%s=\"%s\"\n", option, commands);
    Buffer expanded = {.outside = true};
    append_expanded_name(&expanded, commands);
    for (char *rest = expanded.data, *command; (command = strsep(&rest, ";\n"));) {
        command += strspn(command, " ");
        if (!*command) continue;
        dprintf(STDOUT_FILENO, "#   Executing /bin/sh -c \"%s\"...\n", command);
        pid_t child;
        char *arguments[] = {"sh", "-c", command, NULL};
        if (posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ) != 0) continue;
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    buffer_clear(&expanded);
}
