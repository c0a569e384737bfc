#include "../installation.h"
#include "command.h"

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

static char *find_jdk_on_path(void) {
    const char *path = getenv("PATH");
    char *folders = path ? strdupa(path) : NULL;
    const char *first_found = NULL;
    while (folders) {
        char *home = home_of_command(strsep(&folders, ":"));
        char version[JDK_VERSION_SIZE];
        if (home && is_supported_jdk(home, version)) return home;
        if (!first_found) first_found = home;
    }
    if (!first_found)
        errx(EXIT_FAILURE,
             "found no java on PATH, and JAVA_HOME is not set; install JDK " JDK_RELEASE
             " (Debian: openjdk-" JDK_RELEASE "-jdk)");
    report_unsupported_jdk(first_found, "PATH");
    exit(EXIT_FAILURE);
}

char *find_jdk(void) {
    const char *named = getenv("JAVA_HOME");
    if (!named || !*named) return find_jdk_on_path();
    char *home = realpath(named, NULL);
    char version[JDK_VERSION_SIZE];
    if (home && is_supported_jdk(home, version)) return home;
    report_unsupported_jdk(named, "JAVA_HOME");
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
