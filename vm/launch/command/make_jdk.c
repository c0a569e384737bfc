/* A JDK made of links to the real one, with Vitro where HotSpot would be. bin/java is a copy, since
 * the launcher takes its home from its own real path. So java.home is the new folder, and the
 * processes that a build forks from there run on Vitro too. */
#include "command.h"
#include "vitro/base/files.h"
#include "vitro/options/installation.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Before the umask. */
#define EXECUTABLE_MODE 0777

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static void make_folder(const char *path) {
    if (mkdir(path, EXECUTABLE_MODE) != 0 && errno != EEXIST)
        err(EXIT_FAILURE, "cannot create %s", path);
}

static void make_parents(const char *path) {
    char *partial = join_path(path, "");
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(partial);
        *slash = '/';
    }
}

static void make_link(const char *original, const char *link) {
    if (symlink(original, link) != 0) err(EXIT_FAILURE, "cannot create %s", link);
}

/* Links each entry of `from` that `to` does not have yet. */
static void link_entries(const char *from, const char *to) {
    struct dirent **entries = NULL;
    int count = scandir(from, &entries, is_visible, NULL);
    if (count < 0) err(EXIT_FAILURE, "cannot read %s", from);
    for (int i = 0; i < count; i++) {
        char *link = join_path(to, entries[i]->d_name);
        if (access(link, F_OK) != 0) make_link(join_path(from, entries[i]->d_name), link);
    }
}

static void copy_program(const char *from, const char *to) {
    struct stat status;
    int input = open(from, O_RDONLY);
    if (input < 0 || fstat(input, &status) != 0) err(EXIT_FAILURE, "cannot read %s", from);
    int output = open(to, O_WRONLY | O_CREAT | O_EXCL, EXECUTABLE_MODE);
    if (output < 0 || sendfile(output, input, NULL, status.st_size) != status.st_size ||
        close(output) != 0)
        err(EXIT_FAILURE, "cannot write %s", to);
    close(input);
}

/* The release file names Vitro as the vendor, by which tools tell the two JDKs apart. */
static void write_release_file(const char *target, const char *java_home) {
    Buffer original = {.outside = true};
    if (!read_whole_file(join_path(java_home, "release"), &original)) {
        char version[JDK_VERSION_SIZE];
        installed_release(java_home, version);
        buffer_format(&original, "JAVA_VERSION=\"%s\"", version);
    }
    const char *path = join_path(target, "release");
    FILE *file = fopen(path, "wx");
    if (!file) err(EXIT_FAILURE, "cannot create %s", path);
    fputs("IMPLEMENTOR=\"" MADE_JDK_VENDOR "\"\n", file);
    for (const char *line; (line = strsep(&original.data, "\n"));) {
        if (*line && !starts_with(line, "IMPLEMENTOR")) fprintf(file, "%s\n", line);
    }
    if (fclose(file) != 0) err(EXIT_FAILURE, "cannot write %s", path);
}

static void require_empty(const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, NULL);
    if (count < 0) err(EXIT_FAILURE, "cannot read %s", folder);
    if (count > 0) errx(EXIT_FAILURE, "%s is not empty; name a new folder", folder);
}

void make_jdk(const char *target, const char *java_home, const char *library_directory) {
    make_parents(target);
    require_empty(target);
    make_folder(join_path(target, "bin"));
    make_parents(join_path(target, "lib/server"));
    copy_program(join_path(java_home, "bin/java"), join_path(target, "bin/java"));
    make_link(join_path(library_directory, "libjvm.so"), join_path(target, "lib/server/libjvm.so"));
    link_entries(join_path(java_home, "bin"), join_path(target, "bin"));
    link_entries(join_path(java_home, "lib"), join_path(target, "lib"));
    write_release_file(target, java_home);
    link_entries(java_home, target);
    printf("%s is now a JDK whose bin/java is Vitro.\n", target);
}
