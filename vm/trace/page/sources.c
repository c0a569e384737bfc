/* Finds source files: under the class path's entries and the working directory, in the usual source
 * folders of the projects that those lie in, and last in the working directory's subfolders. */
#include "page.h"
#include "vitro/options/options.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_SOURCE = 1 << 20, PARENTS_SEARCHED = 4 };

static List roots = {.outside = true};

static void add_root(const char *path) {
    static Table known = {.outside = true};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) return;
    void *root = (void *)symbol_of(path);
    if (!table_get(&known, (uintptr_t)root)) list_add(&roots, root);
    table_put(&known, (uintptr_t)root, root);
}

static void add_roots_around(const char *entry, size_t length) {
    static const char *const folders[] = {"", "/src", "/src/main/java", "/src/test/java"};
    Buffer path = {.outside = true};
    buffer_append(&path, entry, length);
    char *directory = realpath(path.data, NULL);
    for (int level = 0; directory && *directory && level <= PARENTS_SEARCHED; level++) {
        for (size_t i = 0; i < COUNT_OF(folders); i++) {
            path.length = 0;
            buffer_format(&path, "%s%s", directory, folders[i]);
            add_root(path.data);
        }
        *strrchr(directory, '/') = '\0';
    }
    free(directory);
    buffer_clear(&path);
}

static void add_roots_of_list(const char *list, const char *separators) {
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        size_t length = strcspn(list, separators);
        add_roots_around(list, length);
        list += length;
    }
}

static void find_roots(void) {
    for (uint32_t i = options.properties.count; i-- > 0;) {
        const Property *property = options.properties.items[i];
        /* `vitro path/Demo.java` has the file among the command's words. */
        if (!strcmp(property->name, "sun.java.command")) add_roots_of_list(property->value, " ");
        if (!strcmp(property->name, "java.class.path") ||
            !strcmp(property->name, "jdk.module.path")) {
            add_roots_of_list(property->value, ":");
        }
    }
    add_roots_around(".", 1);
    glob_t subfolders;
    if (glob("*/", 0, NULL, &subfolders) != 0) return;
    for (size_t i = 0; i < subfolders.gl_pathc; i++) {
        add_root(subfolders.gl_pathv[i]);
    }
    globfree(&subfolders);
}

static bool record_file(const char *path, const Symbol *name) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    FILE *file = status.st_size <= LARGEST_SOURCE ? fopen(path, "re") : NULL;
    if (!file) return false;
    static char text[LARGEST_SOURCE + 1];
    text[fread(text, 1, LARGEST_SOURCE, file)] = '\0';
    fclose(file);
    Buffer fields = {.outside = true};
    append_json_string(&fields, name->text);
    buffer_format(&fields, ",");
    append_json_string(&fields, text);
    record_add("\"source\",%s", fields.data);
    buffer_clear(&fields);
    return true;
}

static bool search(const Symbol *relative_path) {
    if (roots.count == 0) find_roots();
    Buffer path = {.outside = true};
    bool is_found = false;
    for (uint32_t i = 0; i < roots.count && !is_found; i++) {
        path.length = 0;
        buffer_format(&path, "%s/%s", ((const Symbol *)roots.items[i])->text, relative_path->text);
        is_found = record_file(path.data, relative_path);
    }
    buffer_clear(&path);
    return is_found;
}

/* A class file may name anything as its source, and the page is made to be passed on. */
static bool is_source_name(const Symbol *name) {
    static const char *const extensions[] = {".java", ".kt", ".scala", ".groovy", ".clj"};
    const char *extension = strrchr(name->text, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++) {
        if (strcmp(extension, extensions[i]) == 0) return !strchr(name->text, '/');
    }
    return false;
}

uint32_t record_source(const ClassFile *file) {
    static Table numbers = {.outside = true}; /* one more than the answer, by relative path */
    static uint32_t count;
    const Symbol *name = classfile_source_file(file);
    if (!name || !is_source_name(name) || strchr(file->name->text, '.')) return 0;
    const char *last_slash = strrchr(file->name->text, '/');
    Buffer path = {.outside = true};
    buffer_append(&path, file->name->text, last_slash ? last_slash + 1 - file->name->text : 0);
    buffer_format(&path, "%s", name->text);
    const Symbol *relative_path = symbol_of(path.data);
    buffer_clear(&path);

    uintptr_t known = (uintptr_t)table_get(&numbers, (uintptr_t)relative_path);
    if (!known) {
        known = 1 + (search(relative_path) ? ++count : 0);
        table_put(&numbers, (uintptr_t)relative_path, (void *)known);
    }
    return (uint32_t)known - 1;
}
