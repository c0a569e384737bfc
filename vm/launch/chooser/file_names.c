#include "run_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_STEM = 150 };

bool make_folders(const char *path) {
    char *partial = strdupa(path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(partial, ACCESSPERMS);
        *slash = '/';
    }
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST;
}

/* A test's name may hold anything. The file's must need no quotes in a shell, and must survive
 * CI's archives and any laptop's file system. So each run of other characters becomes one '_'. */
static void make_stem(const char *subject, char stem[LONGEST_STEM + 1]) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";
    size_t length = 0;
    for (subject += strspn(subject, ".-"); *subject && length < LONGEST_STEM; subject++) {
        if (strchr(plain, *subject)) {
            stem[length++] = *subject;
        } else if (length == 0 || stem[length - 1] != '_') {
            stem[length++] = '_';
        }
    }
    if (length > 1 && stem[length - 1] == '_') length--;
    if (length == 0) stem[length++] = '_';
    stem[length] = '\0';
}

char *create_recording_file(const char *folder, const char *subject) {
    char stem[LONGEST_STEM + 1];
    make_stem(subject, stem);
    if (!make_folders(folder)) return NULL;
    for (int count = 1;; count++) {
        char *path = NULL;
        int length = count == 1 ? asprintf(&path, "%s/%s.rec", folder, stem)
                                : asprintf(&path, "%s/%s-%d.rec", folder, stem, count);
        if (length < 0) return NULL;
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (file >= 0) {
            close(file);
            return path;
        }
        free(path);
        if (errno != EEXIST) return NULL;
    }
}
