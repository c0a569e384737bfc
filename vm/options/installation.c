#include "vitro/options/installation.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *folder_above(const char *file, int levels) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    char *folder = realpath(dirname(path), NULL);
    for (int level = 0; folder && level < levels; level++) {
        char *last_slash = strrchr(folder, '/');
        last_slash[last_slash == folder ? 1 : 0] = '\0';
    }
    return folder;
}

static void read_version(const char *home, char version[JDK_VERSION_SIZE]) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/release", home);
    version[0] = '\0';
    FILE *release = fopen(path, "re");
    if (!release) return;
    char line[LINE_MAX];
    while (!version[0] && fgets(line, sizeof line, release))
        sscanf(line, "JAVA_VERSION=\"%63[^\"]", version);
    fclose(release);
}

bool is_supported_jdk(const char *home, char version[JDK_VERSION_SIZE]) {
    read_version(home, version);
    size_t length = strspn(version, "0123456789");
    return length == strlen(JDK_RELEASE) && strncmp(version, JDK_RELEASE, length) == 0;
}

void report_unsupported_jdk(const char *home, const char *origin) {
    char version[JDK_VERSION_SIZE];
    read_version(home, version);
    fprintf(stderr,
            "vitro: found %s%s at %s (from %s), but needs JDK " JDK_RELEASE
            "; set JAVA_HOME to one\n",
            version[0] ? "JDK " : "no JDK", version, home, origin);
}
