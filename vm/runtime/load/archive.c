#include "archive.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "../loading.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"

typedef struct Request {
    const char *path;
    const char *name;
} Request;

static struct {
    void *(*open)(const char *path, char **error);
    void *(*find)(void *jar, const char *name, int32_t *size, int32_t *name_length);
    uint8_t (*read)(void *jar, void *entry, void *into, char *name);
    Table jars; /* the open ones, by the symbol of their path */
} zip = {.jars.outside = true};

void *jdk_function(const char *library, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/lib%s.so", options.java_home, library);
    void *handle = dlopen(path, RTLD_LAZY);
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) fatal("cannot use the JDK's library: %s", dlerror());
    return function;
}

static void *open_jar(const char *path) {
    /* An evaluation in a replay may look for a class where there is no JDK. */
    if (!options.java_home) return NULL;
    if (!zip.open) {
        zip.open = jdk_function("zip", "ZIP_Open");
        zip.find = jdk_function("zip", "ZIP_FindEntry");
        zip.read = jdk_function("zip", "ZIP_ReadEntry");
    }
    uint64_t key = key_of(symbol_of(path));
    void *jar = table_get(&zip.jars, key);
    if (jar) return jar;
    char *error = NULL;
    jar = zip.open(path, &error);
    if (jar) table_put(&zip.jars, key, jar);
    return jar;
}

static bool read_from_jar(const Request *request, Buffer *content) {
    void *jar = open_jar(request->path);
    int32_t size = 0;
    int32_t name_length = 0;
    void *entry = jar ? zip.find(jar, request->name, &size, &name_length) : NULL;
    if (!entry || size < 0) return false;
    /* libzip wants room to hand back the entry's name as well. */
    char *data = malloc((size_t)size + (size_t)name_length + 1);
    bool is_read = data && zip.read(jar, entry, data, data + size);
    if (is_read) buffer_append(content, data, (size_t)size);
    free(data);
    return is_read;
}

static bool read_from_folder(const Request *request, Buffer *content) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", request->path, request->name) >= PATH_MAX)
        return false;
    return read_whole_file(path, content);
}

static bool read_file(void *context, Buffer *content) {
    const Request *request = context;
    struct stat status;
    if (stat(request->path, &status) != 0) return false;
    if (S_ISDIR(status.st_mode)) return read_from_folder(request, content);
    return S_ISREG(status.st_mode) && read_from_jar(request, content);
}

bool archive_read(const char *path, const char *name, Buffer *content) {
    Request request = {path, name};
    return outside_bytes(read_file, &request, content);
}
