#include "command.h"
#include "vitro/options/installation.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *join_path(const char *folder, const char *name) {
    return format_text("%s/%s", folder, name);
}

/* The home of the java command in `folder`, or NULL if the folder has none. */
static char *home_of_command(const char *folder) {
    char *command = realpath(join_path(*folder ? folder : ".", "java"), NULL);
    return command && access(command, X_OK) == 0 ? folder_above(command, 1) : NULL;
}

/* `first_found` gets the home of the first java, whether or not Vitro runs on it. */
static char *search_path(const char **first_found) {
    const char *path = getenv("PATH");
    char *folders = path ? strdupa(path) : NULL;
    while (folders) {
        char *home = home_of_command(strsep(&folders, ":"));
        char version[JDK_VERSION_SIZE];
        if (home && is_supported_jdk(home, version)) return home;
        if (!*first_found) *first_found = home;
    }
    return NULL;
}

static const char *named_home(void) {
    const char *named = getenv("JAVA_HOME");
    return named && *named ? named : NULL;
}

static char *search(const char **first_found) {
    *first_found = named_home();
    if (!named_home()) return search_path(first_found);
    char *home = realpath(named_home(), NULL);
    char version[JDK_VERSION_SIZE];
    return home && is_supported_jdk(home, version) ? home : NULL;
}

bool has_jdk(void) {
    const char *first_found;
    return search(&first_found) != NULL;
}

char *find_jdk(void) {
    const char *first_found;
    char *home = search(&first_found);
    if (home) return home;
    if (!first_found)
        errx(EXIT_FAILURE,
             "found no java on PATH, and JAVA_HOME is not set; install JDK " SUPPORTED_JDKS
             " (Debian: default-jdk)");
    report_unsupported_jdk(first_found, named_home() ? "JAVA_HOME" : "PATH");
    exit(EXIT_FAILURE);
}

/* The library is found from the command, so an installation can be moved as a whole. */
char *find_library_directory(void) {
    char *command = realpath("/proc/self/exe", NULL);
    char *prefix = command ? folder_above(command, 1) : NULL;
    if (!prefix) err(EXIT_FAILURE, "cannot read /proc/self/exe");
    char *directory = join_path(prefix, "lib/vitro");
    char *library = join_path(directory, "libjvm.so");
    if (access(library, R_OK) != 0) err(EXIT_FAILURE, "cannot read %s", library);
    return directory;
}
