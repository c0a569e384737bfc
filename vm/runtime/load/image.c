#include "image.h"

#include "../loading.h"
#include "archive.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/outside/recorder.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* The image never changes, so none of this is part of the world. */
static struct {
    void *file;
    int64_t (*find)(void *file, const char *module, const char *version, const char *name,
                    int64_t *size);
    int64_t (*read)(void *file, int64_t location, void *into, int64_t size);
    Table parsed; /* ClassFiles by name */
} image = {.parsed.outside = true};

static void open_image(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/modules", options.java_home);
    void *(*open)(const char *path, int32_t *error) = jdk_function("jimage", "JIMAGE_Open");
    image.find = jdk_function("jimage", "JIMAGE_FindResource");
    image.read = jdk_function("jimage", "JIMAGE_GetResource");
    int32_t error = 0;
    image.file = open(path, &error);
    if (!image.file) fatal("cannot open the JDK's classes in %s", path);
}

/* `path` is as "java.base/java/lang/String.class". libjimage ignores the version. */
static Bytes read_installed(const char *path) {
    if (!image.file) open_image();
    size_t module_length = strcspn(path, "/");
    int64_t size = 0;
    int64_t location = image.find(image.file, symbol_intern(path, module_length)->text, "",
                                  path + module_length + 1, &size);
    if (!location) return (Bytes){0};
    uint8_t *data = store_allocate((size_t)size);
    image.read(image.file, location, data, size);
    return (Bytes){data, (size_t)size};
}

const ClassFile *image_find_class(const Symbol *module, const Symbol *name) {
    const ClassFile *file = table_get(&image.parsed, key_of(name));
    if (file) return file;
    WORLD_SCOPED char *path = world_format("%s/%s.class", module->text, name->text);
    Bytes bytes = outside_resource(path, read_installed);
    if (!bytes.data) return NULL;
    ClassProblem problem;
    file = classfile_parse(bytes, name->text, PARSE_TRUSTED | PARSE_IN_PLACE, &problem);
    if (!file) fatal("the JDK's %s is damaged: %s", path, problem.message);
    table_put(&image.parsed, key_of(name), (void *)file);
    return file;
}
