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

/* Finds the first line of a JDK's file that fits `format`, which takes one word. */
static bool scan_file(const char *home, const char *name, const char *format,
                      char word[JDK_VERSION_SIZE]) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", home, name);
    word[0] = '\0';
    FILE *file = fopen(path, "re");
    if (!file) return false;
    char line[LINE_MAX];
    while (!word[0] && fgets(line, sizeof line, file))
        sscanf(line, format, word);
    fclose(file);
    return word[0];
}

static int leading_number(const char *text) {
    enum { DECIMAL = 10 };
    return (int)strtol(text, NULL, DECIMAL);
}

/* Some builds of the JDK have no `release` file. Their headers still tell the release. */
int installed_release(const char *home, char version[JDK_VERSION_SIZE]) {
    if (!scan_file(home, "release", "JAVA_VERSION=\"%63[^\"]", version) &&
        scan_file(home, "include/classfile_constants.h", "#define JVM_CLASSFILE_MAJOR_VERSION %63s",
                  version)) {
        snprintf(version, JDK_VERSION_SIZE, "%d",
                 leading_number(version) - CLASS_FILE_VERSION_OFFSET);
    }
    return leading_number(version);
}

bool is_supported_jdk(const char *home, char version[JDK_VERSION_SIZE]) {
    return jdk_release_is_supported(installed_release(home, version));
}

bool is_made_jdk(const char *home) {
    char vendor[JDK_VERSION_SIZE];
    scan_file(home, "release", "IMPLEMENTOR=\"%63[^\"]", vendor);
    return strcmp(vendor, MADE_JDK_VENDOR) == 0;
}

void report_unsupported_jdk(const char *home, const char *origin) {
    char version[JDK_VERSION_SIZE];
    installed_release(home, version);
    fprintf(stderr,
            "vitro: found %s%s at %s (from %s), but needs JDK " SUPPORTED_JDKS
            "; set JAVA_HOME to one\n",
            version[0] ? "JDK " : "no JDK", version, home, origin);
}
